/** Renders the system's own templates, so that its prompts and cards are the real ones. */

import { element } from "../../stand-in/browser/apps/dom.mjs";
import { parseHTML } from "./utils.mjs";

const { Handlebars } = globalThis;
const ANY_MEMBER = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };
const compiled = new Map();

function templateAt(path) {
  const fetched = async () => Handlebars.compile(await (await fetch(path)).text());
  if (!compiled.has(path)) compiled.set(path, fetched());
  return compiled.get(path);
}

export const renderTemplate = async (path, data) => (await templateAt(path))(data, ANY_MEMBER);

/** Only the partials of chat cards and prompts are ever drawn here. */
export async function loadTemplates(paths) {
  for (const [name, path] of Object.entries(paths))
    if (/\/(chat|dice)\//.test(path)) Handlebars.registerPartial(name, await templateAt(path));
}

function formField({ label }, { hash: { name, value, options = [] } }) {
  const choices = options.map((each) =>
    element("option", { value: each.value, defaultSelected: each.value === value }, each.label),
  );
  return new Handlebars.SafeString(
    element("label", {}, label, element("select", { name }, choices)).outerHTML,
  );
}

Handlebars.registerHelper({
  formField,
  localize: (key, { hash }) => game.i18n.format(String(key), hash),
  concat: (...parts) => parts.slice(0, -1).join(""),
  and: (...values) => values.slice(0, -1).every(Boolean),
  or: (...values) => values.slice(0, -1).some(Boolean),
  not: (value) => !value,
  eq: (a, b) => a === b,
  helperMissing: () => "",
});

export const HandlebarsApplicationMixin = (Base) =>
  class HandlebarsApplication extends Base {
    async _preparePartContext(_part, context) {
      return context;
    }

    async _renderHTML(context, options) {
      const parts = {};
      for (const name of options.parts ?? Object.keys(this.constructor.PARTS)) {
        const data = await this._preparePartContext(name, context, options);
        parts[name] = parseHTML(await renderTemplate(this.constructor.PARTS[name].template, data));
      }
      return parts;
    }

    _replaceHTML(parts, content) {
      foundry.applications.api.DocumentSheetV2.prototype._replaceHTML(parts, content);
      this.element.open = true;
    }
  };
