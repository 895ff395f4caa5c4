/** Data fields: they fill in, cast and initialise values, and apply effects. None validates. */

import { deepClone, isPlain } from "../../stand-in/common/utils.mjs";

const CHANGES = ["Custom", "Multiply", "Add", "Downgrade", "Upgrade", "Override"];

export class DataField {
  static get _defaults() {
    return { required: false, nullable: false, initial: undefined, label: "", hint: "" };
  }

  constructor(options = {}, { name, parent } = {}) {
    Object.assign(this, { options, name, parent });
    for (const [key, usual] of Object.entries(this.constructor._defaults))
      this[key] = key in options ? options[key] : usual;
  }

  get fieldPath() {
    return [this.parent?.fieldPath, this.name].filter(Boolean).join(".");
  }

  getInitialValue(data) {
    if (typeof this.initial === "function") return this.initial(data);
    if (this.initial !== undefined || !this.required) return deepClone(this.initial);
    return this.nullable ? null : this._empty();
  }

  clean(value, options = {}) {
    if (value === null && this.nullable) return null;
    return value == null
      ? this.getInitialValue(options.source)
      : this._cleanType(this._cast(value), options);
  }

  _empty() {}
  _cast(value) {
    return value;
  }
  _cleanType(value) {
    return value;
  }
  validate() {}
  initialize(value) {
    return value;
  }
  toObject(value) {
    return value;
  }
  _getField(path) {
    return path.length ? undefined : this;
  }

  applyChange(value, model, change) {
    const delta = this._castChangeDelta(change.value);
    return this[`_applyChange${CHANGES[change.mode]}`](value, delta, model, change);
  }

  _castChangeDelta(delta) {
    return this._cast(delta);
  }
  _applyChangeCustom(value) {
    return value;
  }
  _applyChangeMultiply(value, delta) {
    return value * delta;
  }
  _applyChangeAdd(value, delta) {
    return value == null ? delta : value + delta;
  }
  _applyChangeDowngrade(value, delta) {
    return delta < value ? delta : value;
  }
  _applyChangeUpgrade(value, delta) {
    return delta > value ? delta : value;
  }
  _applyChangeOverride(_value, delta) {
    return delta;
  }
}

/** A kind of field that differs from another only in its default options. */
const variant = (Base, defaults) =>
  class extends Base {
    static get _defaults() {
      return { ...super._defaults, ...defaults };
    }
  };

export class BooleanField extends variant(DataField, { required: true, initial: false }) {
  _cast(value) {
    return typeof value === "string" ? value === "true" : Boolean(value);
  }
  _applyChangeAdd(value, delta) {
    return value || delta;
  }
}

const NUMBER = { nullable: true, min: undefined, max: undefined, integer: false };

export class NumberField extends variant(DataField, NUMBER) {
  _cast(value) {
    return value === "" && this.nullable ? null : Number(value);
  }
  _cleanType(value) {
    if (value === null) return null;
    const number = this.integer ? Math.round(value) : value;
    return Math.min(this.max ?? Infinity, Math.max(this.min ?? -Infinity, number));
  }
}

export class StringField extends variant(DataField, { blank: true, choices: undefined }) {
  getInitialValue(data) {
    const isBlank = this.initial === undefined && this.required && this.blank;
    return isBlank ? "" : super.getInitialValue(data);
  }
  _cast(value) {
    return String(value).trim();
  }
}

export class ObjectField extends variant(DataField, { required: true }) {
  _empty() {
    return {};
  }
  _cast(value) {
    return isPlain(value) ? value : (value.toObject?.() ?? {});
  }
  initialize(value) {
    return deepClone(value);
  }
  toObject(value) {
    return deepClone(value);
  }
}

export class TypedObjectField extends ObjectField {
  constructor(element, options, context) {
    super(options, context);
    this.element = Object.assign(element, { parent: this });
  }

  #mapped(object, change) {
    return Object.fromEntries(Object.entries(object).map(([key, each]) => [key, change(each)]));
  }
  _cleanType(value, options) {
    return Object.assign(
      value,
      this.#mapped(value, (each) => this.element.clean(each, options)),
    );
  }
  initialize(value, model, options) {
    return value && this.#mapped(value, (each) => this.element.initialize(each, model, options));
  }
  migrateSource(source, value) {
    for (const each of Object.values(value)) this.element.migrateSource?.(source, each);
  }
  _getField(path) {
    return path.length ? this.element._getField(path.slice(1)) : this;
  }
}

export class SchemaField extends variant(DataField, { required: true }) {
  constructor(fields, options, context) {
    super(options, context);
    this.fields = fields;
    for (const [name, field] of this.entries()) Object.assign(field, { name, parent: this });
  }

  [Symbol.iterator]() {
    return this.values().values();
  }
  keys() {
    return Object.keys(this.fields);
  }
  values() {
    return Object.values(this.fields);
  }
  entries() {
    return Object.entries(this.fields);
  }
  has(name) {
    return name in this.fields;
  }
  get(name) {
    return this.fields[name];
  }
  getField(path) {
    return this._getField(typeof path === "string" ? path.split(".") : [...path]);
  }
  _getField(path) {
    return path.length ? this.get(path[0])?._getField(path.slice(1)) : this;
  }

  _empty() {
    return this.clean({});
  }
  _cast(value) {
    return isPlain(value) ? value : (value.toObject?.() ?? {});
  }

  _cleanType(data, options = {}) {
    const inner = { source: data, ...options };
    for (const [name, field] of this.entries())
      if (!options.partial || name in data) data[name] = field.clean(data[name], inner);
    for (const name of Object.keys(data)) if (!this.has(name)) delete data[name];
    return data;
  }

  initialize(value, model, options) {
    return value && this.initializeOn({}, value, model, options);
  }

  /** A field may initialise as a function, which becomes a getter. */
  initializeOn(target, source, model, options) {
    for (const [name, field] of this.entries()) {
      const value = field.initialize(source[name], model, options);
      const slot = typeof value === "function" ? { get: value, set() {} } : { value };
      const writable = "value" in slot && { writable: true, enumerable: true };
      Object.defineProperty(target, name, { ...slot, ...writable, configurable: true });
    }
    return target;
  }

  toObject(value) {
    const plain = ([name, field]) => [name, field.toObject(value[name])];
    return value && Object.fromEntries(this.entries().map(plain));
  }

  migrateSource(source, value) {
    for (const [name, field] of this.entries())
      if (value[name] && typeof value[name] === "object")
        field.migrateSource?.(source, value[name]);
  }
}

export class EmbeddedDataField extends SchemaField {
  constructor(model, options, context) {
    super(model.defineSchema(), options, context);
    this.model = model;
  }

  initialize(value, parent, options) {
    return value && new this.model(value, { ...options, parent });
  }
  migrateSource(_source, value) {
    this.model.migrateDataSafe(value);
  }
}

export class ArrayField extends variant(DataField, { required: true }) {
  constructor(element, options, context) {
    super(options, context);
    this.element = Object.assign(element, { parent: this });
  }

  _empty() {
    return [];
  }
  _cast(value) {
    if (isPlain(value)) return Object.values(value);
    return value instanceof Set || Array.isArray(value) ? [...value] : [value];
  }
  _cleanType(value, options) {
    return value.map((each) => this.element.clean(each, { ...options, partial: false }));
  }
  initialize(value, model, options) {
    return value?.map((each) => this.element.initialize(each, model, options)) ?? value;
  }
  toObject(value) {
    return value && Array.from(value, (each) => this.element.toObject(each));
  }
  migrateSource(source, value) {
    for (const each of Object.values(value)) this.element.migrateSource?.(source, each);
  }
  _applyChangeAdd(value, delta) {
    return [...value, ...delta];
  }
}

export class SetField extends ArrayField {
  initialize(value, model, options) {
    return value && new Set(super.initialize(value, model, options));
  }
  _applyChangeAdd(value, delta) {
    return new Set([...value, ...delta]);
  }
  _applyChangeOverride(_value, delta) {
    return new Set(delta);
  }
}

const REFERENCE = { required: true, blank: false, nullable: true, initial: null };

export const DocumentIdField = variant(StringField, REFERENCE);
export const DocumentUUIDField = variant(StringField, REFERENCE);
export const FilePathField = variant(StringField, REFERENCE);
export const ColorField = variant(StringField, REFERENCE);
export const HTMLField = variant(StringField, { required: true });
export const IntegerSortField = variant(NumberField, { nullable: false, initial: 0 });
export const AngleField = variant(NumberField, { nullable: false, initial: 0 });
export const DocumentFlagsField = ObjectField;

export class ForeignDocumentField extends variant(DocumentIdField, { idOnly: false }) {
  constructor(model, options, context) {
    super(options, context);
    this.model = model;
  }

  initialize(id) {
    return this.idOnly ? id : () => game[this.model.metadata.collection].get(id) ?? null;
  }
}
