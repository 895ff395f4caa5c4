import { fault, guard } from "../../common/strict.mjs";
import { deepClone, mergeObject } from "../../common/utils.mjs";
import { fire } from "../hooks.mjs";
import { element } from "./dom.mjs";

export const instances = new Map();
let lastId = 0;
let topmost = 100;

export class FormDataExtended extends FormData {
  constructor(form) {
    super(form);
    this.object = {};
    for (const field of form.elements) {
      if (
        !field.name ||
        field.disabled ||
        field.tagName === "BUTTON" ||
        (field.type === "radio" && !field.checked)
      )
        continue;
      const numeric = ["number", "range"].includes(field.type) || field.dataset.dtype === "Number";
      const value = numeric ? (field.value === "" ? null : Number(field.value)) : field.value;
      this.object[field.name] = field.type === "checkbox" ? field.checked : value;
    }
  }
}

const lineOf = (Class) =>
  Class === ApplicationV2 ? [Class] : [Class, ...lineOf(Object.getPrototypeOf(Class))];

export class ApplicationV2 extends EventTarget {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    actions: {},
    window: { frame: true, title: "", contentTag: "section", contentClasses: [] },
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  #element = null;
  #content = null;
  #queue = Promise.resolve();

  constructor(options = {}) {
    super();
    const layers = [
      ...lineOf(this.constructor)
        .reverse()
        .map((Class) => Class.DEFAULT_OPTIONS),
      options,
    ];
    this.options = layers.reduce((merged, layer) => mergeObject(merged, deepClone(layer)), {});
    this.options.classes = [...new Set(layers.flatMap(({ classes = [] }) => classes))];
    this.position = { ...this.options.position };
    this.$id = this.options.id.replace("{id}", ++lastId);
  }

  get id() {
    return this.$id;
  }
  get element() {
    return this.#element;
  }
  get rendered() {
    return this.#element !== null;
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get form() {
    return this.#element?.matches("form") ? this.#element : this.#content?.closest("form");
  }
  get window() {
    return {
      content: this.#content,
      header: this.#element?.querySelector(".window-header"),
      title: this.#element?.querySelector(".window-title"),
    };
  }

  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done.then(() => this);
  }

  #announce(event, ...args) {
    this.dispatchEvent(new Event(event));
    for (const { name } of lineOf(this.constructor)) fire(event + name, [this, ...args]);
  }

  render(options = {}) {
    return this.#inTurn(async () => {
      const settings = {
        ...(options === true ? { force: true } : options),
        isFirstRender: !this.rendered,
      };
      if (!this.rendered && !settings.force) return;
      const context = await this._prepareContext(settings);
      const result = await this._renderHTML(context, settings);
      if (settings.isFirstRender) this.#frame();
      this._replaceHTML(result, this.#content, settings);
      if (settings.isFirstRender) {
        this._insertElement(this.#element);
        instances.set(this.id, this);
        await this._onFirstRender(context, settings);
      }
      if (settings.force && this.options.window.frame) this.bringToFront();
      await this._onRender(context, settings);
      this.#announce("render", this.#element, context, settings);
    });
  }

  close(options = {}) {
    return this.#inTurn(() => {
      if (!this.rendered) return;
      this.#element.remove();
      this.#element = null;
      instances.delete(this.id);
      this._onClose(options);
      this.#announce("close");
    });
  }

  #frame() {
    const { tag, classes, window: frame, form } = this.options;
    this.#element = this.#content = element([tag, ...classes].join("."), { id: this.id });
    if (frame.frame) {
      this.#content = element(
        [frame.contentTag, "window-content", ...frame.contentClasses].join("."),
      );
      const close = element(
        "button.header-control",
        { type: "button", "data-action": "close", "aria-label": "Close Window" },
        "✕",
      );
      const header = element(
        "header.window-header",
        { onpointerdown: (event) => this.#follow(event) },
        element("h1.window-title", {}, this.title),
        close,
      );
      this.#element.classList.add("application");
      this.#element.append(header, this.#content);
      this.setPosition();
    }
    this.#element.addEventListener("click", (event) => this.#onClick(event));
    this.#element.addEventListener("submit", (event) => this._onSubmitForm(form, event));
    this.#element.addEventListener("change", (event) => this._onChangeForm(form, event));
  }

  #follow({ target, currentTarget, pointerId, clientX, clientY }) {
    if (target.closest("button")) return;
    const { left, top } = this.#element.getBoundingClientRect();
    currentTarget.setPointerCapture(pointerId);
    currentTarget.onpointermove = (event) =>
      this.setPosition({
        left: left + event.clientX - clientX,
        top: top + event.clientY - clientY,
      });
    currentTarget.onpointerup = () => (currentTarget.onpointermove = null);
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const action = this.options.actions[target.dataset.action];
    if (target.dataset.action === "close") this.close();
    else if (action) (action.handler ?? action).call(this, event, target);
    else this._onClickAction(event, target);
  }

  setPosition(position = {}) {
    Object.assign(this.position, position);
    for (const side of ["left", "top", "width", "height"]) {
      if (typeof this.position[side] === "number")
        this.#element.style[side] = `${this.position[side]}px`;
    }
    const centred = (side) => (typeof this.position[side] === "number" ? "0" : "-50%");
    if (this.options.window.frame)
      this.#element.style.translate = `${centred("left")} ${centred("top")}`;
    return this.position;
  }

  bringToFront() {
    this.#element.style.zIndex = ++topmost;
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    await handler?.call(this, event, this.form, new FormDataExtended(this.form));
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  _onChangeForm(config, event) {
    if (config.submitOnChange) this._onSubmitForm(config, event);
  }

  async _prepareContext() {
    return {};
  }
  async _renderHTML() {
    fault(`${this.constructor.name} must implement _renderHTML`);
  }
  _replaceHTML() {
    fault(`${this.constructor.name} must implement _replaceHTML`);
  }
  _insertElement(node) {
    document.getElementById(node.id)?.remove();
    document.body.append(node);
  }
  _onFirstRender() {}
  _onRender() {}
  _onClose() {}
  _onClickAction() {}
}

Object.setPrototypeOf(ApplicationV2.prototype, guard(EventTarget.prototype));

/** The `_replaceHTML` of every application whose `_renderHTML` gives a list of nodes. */
export const showNodes = (nodes, content) => content.replaceChildren(...nodes.filter(Boolean));
