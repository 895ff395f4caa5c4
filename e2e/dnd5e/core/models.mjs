/** Data models, on which the system builds the `system` of each actor and item. */

import { deepClone, diffObject, expandObject } from "../../stand-in/common/utils.mjs";
import { SchemaField } from "./fields.mjs";
import { mergeObject } from "./utils.mjs";

export class DataModel {
  static LOCALIZATION_PREFIXES = [];

  constructor(data = {}, { parent = null, ...options } = {}) {
    Object.defineProperty(this, "parent", { value: parent });
    Object.defineProperty(this, "_source", { value: this._initializeSource(data, options) });
    this._configure(options);
    this._initialize(options);
  }

  static defineSchema() {
    return {};
  }

  static get schema() {
    if (!Object.hasOwn(this, "_schema"))
      Object.defineProperty(this, "_schema", { value: new SchemaField(this.defineSchema()) });
    return this._schema;
  }

  static cleanData(source = {}, options) {
    return this.schema.clean(source, options);
  }
  static migrateData(source) {
    this.schema.migrateSource(source, source);
    return source;
  }
  static migrateDataSafe(source) {
    return this.migrateData(source) ?? source;
  }
  static shimData(source) {
    return source;
  }
  static fromSource(source, options) {
    return new this(source, options);
  }

  get schema() {
    return this.constructor.schema;
  }

  _initializeSource(data) {
    const source = data instanceof DataModel ? data.toObject() : data;
    return this.constructor.cleanData(this.constructor.migrateDataSafe(source));
  }

  _configure() {}
  _initialize(options) {
    this.schema.initializeOn(this, this._source, this, options);
  }
  reset() {
    this._initialize();
  }
  validate() {
    return true;
  }

  updateSource(changes = {}, { dryRun = false } = {}) {
    const diff = diffObject(this._source, expandObject(changes));
    if (dryRun) return diff;
    this.constructor.cleanData(mergeObject(this._source, diff, { performDeletions: true }));
    this._initialize();
    return diff;
  }

  clone(changes = {}, context = {}) {
    const source = mergeObject(this.toObject(), changes);
    return new this.constructor(source, { parent: this.parent, ...context });
  }

  toObject(source = true) {
    return source ? deepClone(this._source) : this.schema.toObject(this);
  }
  toJSON() {
    return this.toObject();
  }
}

export class TypeDataModel extends DataModel {
  get modelProvider() {
    return game.system;
  }

  prepareBaseData() {}
  prepareDerivedData() {}
  async _preCreate() {}
  async _preUpdate() {}
  _onCreate() {}
  _onUpdate() {}
  _onDelete() {}
}
