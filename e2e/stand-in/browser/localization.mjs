import { Strict } from "../common/strict.mjs";
import { expandObject, getProperty, mergeObject } from "../common/utils.mjs";

async function load(lang) {
  const strings = {};
  for (const { id, languages } of game.modules.filter((module) => module.active)) {
    for (const { path } of [...languages].filter((entry) => entry.lang === lang)) {
      const response = await fetch(`modules/${id}/${path}`);
      if (!response.ok) throw new Error(`${id} lacks its language file ${path}`);
      mergeObject(strings, expandObject(await response.json()));
    }
  }
  return strings;
}

/** Holds no strings until after the `init` hook. */
export class Localization extends Strict {
  lang = "en";
  translations = {};
  _fallback = {};

  async initialize() {
    this.lang = game.settings.get("core", "language");
    document.documentElement.lang = this.lang;
    this.translations = await load(this.lang);
    if (this.lang !== "en") this._fallback = await load("en");
    Hooks.callAll("i18nInit");
  }

  #find(key, fallback) {
    const tables = fallback ? [this.translations, this._fallback] : [this.translations];
    return tables.map((table) => getProperty(table, key)).find((text) => typeof text === "string");
  }

  has(key, fallback = true) {
    return this.#find(key, fallback) !== undefined;
  }
  localize(key) {
    return this.#find(key, true) ?? key;
  }
  format(key, data = {}) {
    return this.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]);
  }

  getListFormatter({ style = "long", type = "conjunction" } = {}) {
    return new Intl.ListFormat(this.lang, { style, type });
  }
}
