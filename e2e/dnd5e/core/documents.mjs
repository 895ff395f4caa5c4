/** The stand-in's documents, given what the system builds on: data models, effects, life cycles. */

import * as plain from "../../stand-in/browser/documents/actor.mjs";
import { Collection } from "../../stand-in/browser/collection.mjs";
import { ChatMessage as PlainMessage } from "../../stand-in/browser/documents/chat-message.mjs";
import { TokenDocument as PlainToken } from "../../stand-in/browser/documents/token.mjs";
import { EMBEDDED } from "../../stand-in/common/schema.mjs";
import { deepClone, getProperty, setProperty } from "../../stand-in/common/utils.mjs";
import * as fields from "./fields.mjs";
import { Roll } from "./roll.mjs";
import { mergeObject, parseHTML } from "./utils.mjs";

const COLLECTIONS = { Actor: "actors", Item: "items", ActiveEffect: "effects" };

/** Calls the methods by which the system takes part in a change, as core does. */
const withLifeCycle = (Base) =>
  class extends Base {
    async $preCreate(options, data) {
      super.$preCreate?.(options);
      return this._preCreate(data, options, game.user);
    }
    $preUpdate(changes, options) {
      return this._preUpdate(changes, options, game.user);
    }
    $onCreate(options, userId) {
      super.$onCreate?.(options, userId);
      this._onCreate(this._source, options, userId);
      this.$tellParent("Create", [this._source], options, userId);
    }
    $onUpdate(changes, options, userId) {
      super.$onUpdate?.(changes, options, userId);
      this._onUpdate(changes, options, userId);
      this.$tellParent("Update", [changes], options, userId);
    }
    $onDelete(options, userId) {
      super.$onDelete?.(options, userId);
      this._onDelete(options, userId);
      this.$tellParent("Delete", [this.id], options, userId);
    }
    $tellParent(verb, ...about) {
      const collection = COLLECTIONS[this.documentName];
      this.parent?.[`_on${verb}DescendantDocuments`]?.(this.parent, collection, [this], ...about);
    }

    async _preCreate(...about) {
      return this.system?._preCreate?.(...about);
    }
    async _preUpdate(...about) {
      return this.system?._preUpdate?.(...about);
    }
    _onCreate(...about) {
      this.system?._onCreate?.(...about);
    }
    _onUpdate(...about) {
      this.system?._onUpdate?.(...about);
    }
    _onDelete(...about) {
      this.system?._onDelete?.(...about);
    }
    _onCreateDescendantDocuments() {}
    _onUpdateDescendantDocuments() {}
    _onDeleteDescendantDocuments() {}
  };

/** All of a document is made afresh from its source, and only then prepared, from the top down. */
const withDataModel = (Base) =>
  class extends withLifeCycle(Base) {
    static LOCALIZATION_PREFIXES = [];

    static get metadata() {
      return { name: this.documentName, collection: COLLECTIONS[this.documentName] };
    }
    static get TYPES() {
      return ["base", ...Object.keys(CONFIG[this.documentName].dataModels)];
    }
    static getDefaultArtwork() {
      return { img: "", texture: { src: "" } };
    }
    static migrateData(source) {
      return source;
    }

    _initializeSource(source) {
      source._stats ??= { compendiumSource: null };
      return this.constructor.migrateData(source);
    }

    $adopt(source) {
      if (!this._source) this._initializeSource(source, {});
      Object.assign(this, { _source: source, $adopting: true });
      const embedded = Object.entries(EMBEDDED[this.documentName] ?? {});
      for (const [field, value] of Object.entries(source))
        if (field !== "system" && !embedded.some(([, name]) => name === field))
          this[field] = deepClone(value);
      for (const [type, field] of embedded) this.$adoptAll(type, field);
      const Model = CONFIG[this.documentName].dataModels[source.type];
      this.system = Model ? new Model(source.system, { parent: this }) : deepClone(source.system);
      this.$initialize?.();
      this.$adopting = false;
      if (!this.parent?.$adopting) this.prepareData();
    }

    $adoptAll(type, field) {
      const before = new Map((this[field] ??= new Collection()).entries());
      this[field].clear();
      for (const source of this._source[field]) {
        const kept = before.get(source._id);
        kept?.$adopt(source);
        const context = { parent: this, $stored: true };
        this[field].set(source._id, kept ?? new CONFIG[type].documentClass(source, context));
      }
    }

    $refresh() {
      this.reset();
    }
    reset() {
      this.$adopt(this._source);
    }

    prepareData() {
      this.system.prepareBaseData?.();
      this.prepareBaseData();
      this.prepareEmbeddedDocuments();
      this.system.prepareDerivedData?.();
      this.prepareDerivedData();
    }
    prepareBaseData() {}
    prepareDerivedData() {}
    prepareEmbeddedDocuments() {
      for (const field of Object.values(EMBEDDED[this.documentName] ?? {}))
        for (const child of this[field]) child.prepareData();
    }

    getEmbeddedCollection(name) {
      const collection = this[EMBEDDED[this.documentName][name] ?? name];
      if (!collection) throw new Error(`${this.documentName} embeds no ${name}`);
      return collection;
    }
    getRelativeUUID(other) {
      return this.uuid.replace(other.uuid, "");
    }
    getRollData() {
      return this.system;
    }
  };

export class ActiveEffect extends withDataModel(plain.ActiveEffect) {
  static async fromStatusEffect(statusId, options) {
    const status = CONFIG.statusEffects.find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}"`);
    const { id, name, statuses = [], ...data } = deepClone(status);
    Object.assign(data, { name: game.i18n.localize(name), statuses: [id, ...statuses] });
    return this.implementation._fromStatusEffect(id, data, options);
  }

  static applyField(model, change, field) {
    const value = field.applyChange(getProperty(model, change.key), model, change);
    setProperty(model, change.key, value);
    return value;
  }

  get isSuppressed() {
    return false;
  }
  get active() {
    return !this.disabled && !this.isSuppressed;
  }
  get target() {
    return this.parent instanceof Item && this.transfer ? this.parent.parent : this.parent;
  }
  get modifiesActor() {
    return this.active && this.target instanceof Actor;
  }

  $initialize() {
    this.statuses = new Set(this._source.statuses);
  }
  _displayScrollingStatus() {}
  updateDuration() {}

  apply(model, change) {
    const inSchema = change.key.startsWith("system.")
      ? model.system.schema.getField(change.key.slice("system.".length))
      : model.schema?.getField(change.key);
    const kinds = { number: fields.NumberField, boolean: fields.BooleanField };
    const Guessed = kinds[typeof getProperty(model, change.key)] ?? fields.DataField;
    return { [change.key]: this.constructor.applyField(model, change, inSchema ?? new Guessed()) };
  }
}

export class Item extends withDataModel(plain.Item) {
  get sheet() {
    return { rendered: false, render() {} };
  }
  get isOwned() {
    return this.isEmbedded;
  }
  get transferredEffects() {
    return this.effects.filter(({ transfer }) => transfer);
  }
}

export class Actor extends withDataModel(plain.Actor) {
  get itemTypes() {
    const none = Item.TYPES.map((type) => [type, []]);
    return { ...Object.fromEntries(none), ...Object.groupBy(this.items, ({ type }) => type) };
  }
  get appliedEffects() {
    return [...this.allApplicableEffects()].filter(({ active }) => active);
  }

  $initialize() {
    this.statuses = new Set();
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.transferredEffects;
  }

  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects();
  }

  applyActiveEffects() {
    const effects = this.appliedEffects;
    this.statuses = new Set(effects.flatMap(({ statuses }) => [...statuses]));
    const changes = effects
      .flatMap((effect) => effect.changes.map((change) => ({ ...change, effect })))
      .filter(({ key }) => key);
    const priority = (change) => change.priority ?? change.mode * 10;
    this.overrides = {};
    for (const change of changes.sort((a, b) => priority(a) - priority(b)))
      mergeObject(this.overrides, change.effect.apply(this, change));
  }

  async toggleStatusEffect(id, { active } = {}) {
    const effect = await ActiveEffect.fromStatusEffect(id);
    const present = this.effects.find((other) =>
      effect.id ? other.id === effect.id : other.statuses.size === 1 && other.statuses.has(id),
    );
    if (present) return active || void (await present.delete());
    return active === false
      ? undefined
      : ActiveEffect.create(effect, { parent: this, keepId: true });
  }
}

export class ChatMessage extends withDataModel(PlainMessage) {
  $initialize() {
    this.author = game.users.get((this._source.author ??= game.userId)) ?? null;
    this.rolls = this._source.rolls.map((json) => Roll.fromData(JSON.parse(json)));
  }

  applyRollMode(mode) {
    PlainMessage.applyRollMode(this._source, mode);
    this.reset();
  }

  async renderHTML() {
    const html = await super.renderHTML();
    html.querySelector(".message-header").append(parseHTML('<span class="message-metadata">'));
    return html;
  }
}

export class TokenDocument extends withLifeCycle(PlainToken) {
  get ring() {
    return { enabled: false };
  }

  prepareData() {
    super.prepareData();
    const updateSource = (delta) => this.updateSource({ delta });
    Object.defineProperty(this.delta, "updateSource", { value: updateSource });
  }
}
