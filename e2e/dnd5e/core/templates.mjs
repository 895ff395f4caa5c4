/** Renders the system's own templates, so that its prompts and cards are the real ones. */

import { element } from "../../stand-in/browser/apps/dom.mjs";
import { parseHTML } from "./utils.mjs";

const { Handlebars } = globalThis;
const ANY_MEMBER = { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true };
const FOOTER = `<footer class="form-footer">{{#each buttons}}
  <button type="{{#if type}}{{type}}{{else}}submit{{/if}}" name="{{name}}" data-action="{{action}}">
    {{localize label}}
  </button>{{/each}}</footer>`;
const compiled = new Map([["templates/generic/form-footer.hbs", Handlebars.compile(FOOTER)]]);

let loading;

function templateAt(path) {
  const fetched = async () => Handlebars.compile(await (await fetch(path)).text());
  if (!compiled.has(path)) compiled.set(path, fetched());
  return compiled.get(path);
}

export async function renderTemplate(path, data) {
  const [template] = await Promise.all([templateAt(path), loading]);
  try {
    return template(data, ANY_MEMBER);
  } catch (cause) {
    throw new Error(`${path}: ${cause.message}`, { cause });
  }
}

/** Takes paths, or paths by name. The system's sheets are never drawn here. */
export function loadTemplates(paths) {
  const named = Array.isArray(paths) ? paths.map((path) => [path, path]) : Object.entries(paths);
  const wanted = named.filter(
    ([name, path]) => !name.endsWith(".html") && !/items|tabs/.test(path),
  );
  const register = async ([name, path]) => Handlebars.registerPartial(name, await templateAt(path));
  return (loading = Promise.all([loading, ...wanted.map(register)]));
}

/** Only a field with options is drawn. */
function formField(field, { hash: { name, value, options } }) {
  if (!options) return "";
  const choices = options.map((each) =>
    element("option", { value: each.value, defaultSelected: each.value === value }, each.label),
  );
  return new Handlebars.SafeString(
    element("label", {}, field.label, element("select", { name }, choices)).outerHTML,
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
    /** The system opens a prompt by the pointer, and counts on core to keep it on the screen. */
    setPosition() {
      return super.setPosition({ top: 40, left: 700 });
    }

    _configureRenderParts() {
      return foundry.utils.deepClone(this.constructor.PARTS);
    }

    async _preparePartContext(_part, context) {
      return context;
    }

    async _renderHTML(context, options) {
      const [all, parts] = [this._configureRenderParts(options), {}];
      for (const name of options.parts ?? Object.keys(all)) {
        const data = await this._preparePartContext(name, context, options);
        await loadTemplates(all[name].templates ?? []);
        const part = parseHTML(`<div>${await renderTemplate(all[name].template, data)}</div>`);
        parts[name] = part.children.length === 1 ? part.firstElementChild : part;
      }
      return parts;
    }

    _replaceHTML(parts, content) {
      foundry.applications.api.DocumentSheetV2.prototype._replaceHTML(parts, content);
      this.element.open = true;
    }
  };
