import { deprecated, fault } from "../../common/strict.mjs";
import { cleanHTML, element } from "../apps/dom.mjs";
import { Roll } from "../dice/roll.mjs";
import { Document } from "./document.mjs";

const MODES = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };
const idOf = (reference) => reference?.id ?? reference;

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  static $clean({ ...data }) {
    if (data.author) data.author = idOf(data.author);
    if (data.whisper) data.whisper = data.whisper.map(idOf);
    if (data.rolls)
      data.rolls = data.rolls.map((roll) =>
        typeof roll === "string" ? roll : JSON.stringify(roll),
      );
    return data;
  }

  static getSpeaker({ scene, actor, token, alias } = {}) {
    token ??= actor ? (actor.token ?? actor.getActiveTokens()[0]) : canvas.tokens.controlled[0];
    if (token && "document" in token) token = token.document;
    actor ??= token ? token.actor : game.user.character;
    scene = token?.parent ?? scene ?? canvas.scene;
    return {
      scene: scene?.id ?? null,
      actor: actor?.id ?? null,
      token: token?.id ?? null,
      alias: alias ?? token?.name ?? actor?.name ?? game.user.name,
    };
  }

  static getSpeakerActor({ scene, token, actor }) {
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor) ?? null;
  }

  static getWhisperRecipients(name) {
    if (/^(gm|dm)$/i.test(name)) return game.users.filter((user) => user.isGM);
    return name === "players"
      ? game.users.players
      : game.users.filter((user) => user.name === name);
  }

  static $currentMode() {
    return game.release.generation >= 14
      ? game.settings.get("core", "messageMode")
      : MODES[game.settings.get("core", "rollMode")];
  }

  static $applyMode(data, mode = this.$currentMode()) {
    const gms = this.getWhisperRecipients("GM").map(idOf);
    const whisper =
      { public: [], ic: [], gm: gms, blind: gms, self: [game.userId] }[mode] ??
      fault(`unknown message mode ${mode}`);
    const kept = whisper === gms && data.whisper?.length;
    return Object.assign(data, { whisper: kept ? data.whisper : whisper, blind: mode === "blind" });
  }

  static applyRollMode(data, mode) {
    if (game.release.generation >= 14) deprecated("rollMode");
    return this.$applyMode(
      data,
      mode === "roll" ? undefined : (MODES[mode] ?? fault(`unknown roll mode ${mode}`)),
    );
  }

  static get $absent() {
    return ["applyMode"];
  }

  get alias() {
    return this.speaker.alias || (this.author?.name ?? "");
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get isRoll() {
    return this.rolls.length > 0;
  }
  get speakerActor() {
    return ChatMessage.getSpeakerActor(this.speaker);
  }

  /** Every client holds every message; a whisper is only left undrawn. */
  get visible() {
    return (
      this.isRoll || this.isAuthor || !this.whisper.length || this.whisper.includes(game.userId)
    );
  }

  get isContentVisible() {
    return (
      !this.whisper.length || this.whisper.includes(game.userId) || (this.isAuthor && !this.blind)
    );
  }

  prepareData() {
    this._source.author ??= game.userId;
    super.prepareData();
    this.author = game.users.get(this._source.author) ?? null;
    this.rolls = this._source.rolls.map((json) => Roll.fromJSON(json));
  }

  getUserLevel(user) {
    return user === this.author ? 3 : 0;
  }

  async renderHTML() {
    const shown = this.isContentVisible;
    const content = element("div.message-content");
    const rolls = await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate: !shown })));
    const ownMarkup = shown && (!this.isRoll || this.content.includes("<"));
    content.innerHTML = ownMarkup ? cleanHTML(this.content) : rolls.join("");
    const flavor = element("span.flavor-text", { innerHTML: shown ? cleanHTML(this.flavor) : "" });
    const header = element(
      "header.message-header",
      {},
      element("h4.message-sender", {}, this.alias),
      flavor,
    );
    const html = element(
      "li.chat-message.message",
      { "data-message-id": this.id },
      header,
      content,
    );
    html.classList.toggle("whisper", this.whisper.length > 0);
    Hooks.callAll("renderChatMessageHTML", this, html, {
      message: this.toObject(),
      author: this.author,
      alias: this.alias,
    });
    return html;
  }

  $preCreate({ rollMode, messageMode, $mode }) {
    const mode = (game.release.generation >= 14 && messageMode) || $mode;
    if (rollMode) ChatMessage.applyRollMode(this._source, rollMode);
    else if (mode) ChatMessage.$applyMode(this._source, mode);
    this.prepareData();
  }

  $changedWithin() {
    ui.chat.updateMessage(this);
  }
}
