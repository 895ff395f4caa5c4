import { fault } from "../../common/strict.mjs";
import { ApplicationV2, FormDataExtended, showNodes } from "./application.mjs";
import { cleanHTML, element } from "./dom.mjs";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    content: "",
    form: { closeOnSubmit: true },
  };

  constructor(options) {
    super(options);
    const { buttons, content } = this.options;
    if (!buttons?.length) fault("You must define at least one entry in config.buttons");
    const isElement = content instanceof HTMLElement;
    if (isElement && (content.tagName !== "DIV" || content.attributes.length))
      fault("config.content must be a <div> with no attributes");
    // An element is turned into markup, and so loses its listeners.
    this.options.content = isElement ? content.innerHTML : cleanHTML(content);
  }

  async _renderHTML() {
    const { buttons, content } = this.options;
    const preferred = buttons.find((entry) => entry.default) ?? buttons[0];
    const footer = buttons.map((entry) =>
      element(
        "button",
        {
          type: entry.type ?? "submit",
          "data-action": entry.action,
          autofocus: entry === preferred,
          disabled: Boolean(entry.disabled),
        },
        game.i18n.localize(entry.label),
      ),
    );
    return [
      element(
        "form.dialog-form.standard-form",
        {},
        element("div.dialog-content.standard-form", { innerHTML: content }),
        element("footer.form-footer", {}, footer),
      ),
    ];
  }

  _replaceHTML(nodes, content) {
    showNodes(nodes, content);
  }

  _onFirstRender() {
    this.element[this.options.modal ? "showModal" : "show"]();
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.close();
    });
  }

  _onClickAction(event, target) {
    if (target.type === "button" && target.closest(".form-footer")) this.#choose(event, target);
  }

  async _onSubmitForm(_config, event) {
    event.preventDefault();
    await this.#choose(event, event.submitter);
  }

  async #choose(event, target) {
    const chosen = this.options.buttons.find(({ action }) => action === target?.dataset.action);
    const result = (await chosen?.callback?.(event, target, this)) ?? chosen?.action;
    await this.options.submit?.(result, this);
    if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
  }

  static wait({ rejectClose = false, close, render, ...config } = {}) {
    return new Promise((resolve, reject) => {
      const submit = async (result, dialog) => {
        await config.submit?.(result, dialog);
        resolve(result);
      };
      const dialog = new this({ ...config, submit });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      });
      dialog.render({ force: true });
    });
  }

  static confirm({ yes, no, buttons = [], ...config } = {}) {
    const answers = [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", default: true, callback: () => false, ...no },
    ];
    return this.wait({ ...config, buttons: [...answers, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...config } = {}) {
    return this.wait({
      ...config,
      buttons: [{ action: "ok", label: "Confirm", default: true, ...ok }, ...buttons],
    });
  }

  static input({ ok, ...config } = {}) {
    return this.prompt({
      ...config,
      ok: { callback: (_event, target) => new FormDataExtended(target.form).object, ...ok },
    });
  }

  static query(user, type, config = {}) {
    return user.isSelf ? this[type](config) : user.query("dialog", { type, config });
  }
}
