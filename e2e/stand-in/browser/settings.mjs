import { deprecated, fault, Strict } from "../common/strict.mjs";
import { duplicate } from "../common/utils.mjs";
import { request, userId } from "./connection.mjs";

export class ClientSettings extends Strict {
  settings = new Map();
  menus = new Map();

  register(namespace, key, config) {
    const id = `${namespace}.${key}`;
    const scope = ["world", "user"].includes(config.scope) ? config.scope : "client";
    this.settings.set(id, {
      ...config,
      id,
      namespace,
      key,
      scope,
      default: config.default ?? null,
    });
  }

  registerMenu(namespace, key, config) {
    if (!(config.type?.prototype instanceof foundry.applications.api.ApplicationV2))
      fault(`the type of the menu ${namespace}.${key} must extend ApplicationV2`);
    this.menus.set(`${namespace}.${key}`, { ...config, namespace, key: `${namespace}.${key}` });
  }

  #config(namespace, key) {
    const id = `${namespace}.${key}`;
    if (id === "core.rollMode" && game.release.generation >= 14) deprecated(id);
    return this.settings.get(id) ?? fault(`"${id}" is not a registered game setting`);
  }

  #stored({ id, scope }) {
    if (scope === "client")
      return id in localStorage ? JSON.parse(localStorage.getItem(id)) : undefined;
    return game.$world.settings[scope === "user" ? `${userId}:${id}` : id];
  }

  get(namespace, key) {
    const config = this.#config(namespace, key);
    const stored = this.#stored(config);
    const value = duplicate(stored === undefined ? config.default : stored);
    return value !== null && [String, Number, Boolean].includes(config.type)
      ? config.type(value)
      : value;
  }

  async set(namespace, key, value) {
    const config = this.#config(namespace, key);
    const { id, scope } = config;
    if (JSON.stringify(value) === JSON.stringify(this.#stored(config))) return value;
    if (scope === "client") {
      localStorage.setItem(id, JSON.stringify(value));
      config.onChange?.(value, {});
      Hooks.callAll("clientSettingChanged", id, value, {});
    } else if (!game.ready) fault(`${id} was set before the game was ready`);
    else await request({ kind: "setting", key: id, scope, value });
    return value;
  }

  $receive({ key, value, scope, userId: author }) {
    const slot = scope === "user" ? `${author}:${key}` : key;
    const existed = slot in game.$world.settings;
    game.$world.settings[slot] = value;
    if (scope === "world" || author === userId)
      this.settings.get(key)?.onChange?.(duplicate(value), {}, author);
    if (existed)
      Hooks.callAll("updateSetting", { key, value }, { value: JSON.stringify(value) }, {}, author);
    else Hooks.callAll("createSetting", { key, value }, {}, author);
  }
}
