import { ApplicationV2, showNodes } from "./application.mjs";
import { button, element } from "./dom.mjs";

const say = (key = "") => game.i18n.localize(key);
const listed = () =>
  [...game.settings.settings.values()].filter(
    ({ config, scope }) => config && (scope !== "world" || game.user.isGM),
  );

function field({ id, namespace, key, type, choices, range }) {
  const value = game.settings.get(namespace, key);
  const named = { name: id, id: `settings-config-${id}` };
  if (choices) {
    const options = Object.entries(choices).map(([choice, label]) =>
      element("option", { value: choice, selected: choice === String(value) }, say(label)),
    );
    return element("select", { ...named, "data-dtype": type?.name }, options);
  }
  if (type === Boolean) return element("input", { ...named, type: "checkbox", checked: value });
  return element("input", {
    ...named,
    type: type === Number ? "number" : "text",
    step: "any",
    ...range,
    value,
  });
}

const row = ({ name, hint }, control) =>
  element(
    "div.form-group",
    {},
    element("label", { htmlFor: control.id }, say(name)),
    element("div.form-fields", {}, control),
    element("p.hint", {}, say(hint)),
  );

async function save(_event, _form, { object }) {
  for (const { id, namespace, key } of listed()) {
    if (object[id] !== game.settings.get(namespace, key))
      await game.settings.set(namespace, key, object[id]);
  }
}

export class SettingsConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Game Settings" },
    position: { width: 720 },
    form: { handler: save, closeOnSubmit: true },
  };

  async _renderHTML() {
    const menus = [...game.settings.menus.values()].filter(
      ({ restricted }) => !restricted || game.user.isGM,
    );
    const opener = (menu) => {
      const control = button(say(menu.label), "openSubmenu", () =>
        new menu.type().render({ force: true }),
      );
      control.dataset.key = menu.key;
      return control;
    };
    const groups = Object.groupBy([...menus, ...listed()], ({ namespace }) => namespace);
    const sections = Object.entries(groups).map(([namespace, entries]) =>
      element(
        "section.tab",
        { "data-category": namespace },
        element("h2", {}, game.modules.get(namespace)?.title ?? namespace),
        entries.map((entry) => row(entry, menus.includes(entry) ? opener(entry) : field(entry))),
      ),
    );
    return [
      ...sections,
      element("footer.form-footer", {}, element("button", { type: "submit" }, "Save Changes")),
    ];
  }

  _replaceHTML(nodes, content) {
    showNodes(nodes, content);
  }
}
