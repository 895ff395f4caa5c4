/** Tells the referee when the system has applied an attack's damage, which may cleave on. */

import { guarded } from "../notices.mjs";
import { findActor, report } from "../seats.mjs";
import { figuresOf } from "../world/figures.mjs";
import { damageIn } from "./rolls.mjs";
import { valuesOf } from "./sheet.mjs";

/** @import { Change, Data } from "../../scripts/types.js" */
/** @import { Message5e } from "../foundry.js" */

const HIT_POINTS = /** @type {const} */ (["hp", "temp_hp"]);

/**
 * The system passes one object of options for several targets at once.
 * @type {WeakMap<Actor, ReturnType<typeof valuesOf>>}
 */
const unhurt = new WeakMap();
/**
 * dnd5e 5.2 does not say which message damage comes from, so the user's last click has to.
 * @type {ChatMessage | undefined}
 */
let inUse;

/** @param {Event} event */
function noteTray({ target }) {
  const tray = target instanceof Element ? target.closest("damage-application") : null;
  const id = tray?.closest("[data-message-id]")?.getAttribute("data-message-id");
  inUse = game.messages.get(id ?? "");
}

/**
 * @param {Actor} actor
 * @param {number} amount
 * @param {Data} options
 */
function tellOfDamage(actor, amount, options) {
  /** @type {Message5e | undefined} */
  const message = options.originatingMessage ?? (options.isDelta ? inUse : undefined);
  const [was, activity] = [unhurt.get(actor), message?.getAssociatedActivity()];
  if (!message || !was || amount <= 0 || activity?.type !== "attack") return undefined;
  const scene = game.scenes.get(message.speaker.scene ?? "");
  const attacker = scene?.tokens.get(message.speaker.token ?? "");
  const struck = scene && figuresOf(scene).find((each) => each.actor === actor && !each.away);
  const whose = struck && findActor(actor, struck.token);
  if (!whose || !attacker || attacker.id === whose.token) return undefined;
  const now = valuesOf(actor);
  /** @type {Change[]} */
  const prior = HIT_POINTS.filter((key) => was[key] !== now[key]).map((key) => ({
    kind: "sheet",
    token: whose.token,
    key,
    before: was[key],
    after: now[key],
  }));
  const blow = { attacker: attacker.id, damage: damageIn(message.rolls), amount };
  return report(whose, "dnd5e.damaged", { ...blow, hp: was.hp, temp_hp: was.temp_hp }, prior);
}

/** @type {import("../foundry.js").Feature} */
export const DAMAGE = {
  id: "damage",
  needs: [
    "CONFIG.Actor.documentClass.prototype.applyDamage",
    "CONFIG.ChatMessage.documentClass.prototype.getAssociatedActivity",
  ],
  start() {
    for (const type of ["click", "keydown"]) addEventListener(type, noteTray, { capture: true });
    Hooks.on(
      "dnd5e.preApplyDamage",
      guarded((actor) => void unhurt.set(actor, valuesOf(actor))),
    );
    Hooks.on("dnd5e.applyDamage", guarded(tellOfDamage));
  },
};
