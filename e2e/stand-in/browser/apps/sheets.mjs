import { ApplicationV2, showNodes } from "./application.mjs";
import { cleanHTML, element } from "./dom.mjs";

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "form", classes: ["sheet"], position: { width: 640 } };

  get document() {
    return this.options.document;
  }
  get title() {
    return this.document.name;
  }
  get isEditable() {
    return this.document.isOwner;
  }

  async _prepareContext() {
    return { document: this.document, editable: this.isEditable };
  }
  _onFirstRender() {
    this.document.apps[this.id] = this;
  }
  _onClose() {
    delete this.document.apps[this.id];
  }

  /** Only the sheet's own parts are replaced: what a module put beside them is still there. */
  _replaceHTML(parts, content) {
    for (const [name, part] of Object.entries(parts)) {
      part.dataset.applicationPart = name;
      const old = content.querySelector(`[data-application-part="${name}"]`);
      if (old) old.replaceWith(part);
      else content.append(part);
    }
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["actor"] };

  get actor() {
    return this.document;
  }
  get token() {
    return this.actor.token;
  }

  async _renderHTML() {
    return {
      header: element(
        "header.sheet-header",
        {},
        element("div.left", {}, element("div.document-name", {}, this.actor.name)),
        element("div.right"),
      ),
    };
  }
}

export class JournalEntrySheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["journal-sheet"] };

  async _renderHTML() {
    return this.document.pages.map(({ id, name, text }) =>
      element(
        "article.journal-entry-page",
        { "data-page-id": id },
        element("h1", {}, name),
        element("section.journal-page-content", { innerHTML: cleanHTML(text.content) }),
      ),
    );
  }

  _replaceHTML(nodes, content) {
    showNodes(nodes, content);
  }
}
