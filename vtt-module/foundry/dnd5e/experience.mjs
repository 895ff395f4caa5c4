/**
 * The system's own XP award, with each character's Resolve. An award has no hook, so it is wrapped:
 * the system divides it as ever, and each share is caught on its way to the sheet.
 */

import { t } from "../../scripts/text.mjs";
import { guarded, notify } from "../notices.mjs";
import { isRunning } from "../rules.mjs";
import { findActor, clientFor } from "../clients.mjs";
import { dataOf, isCharacter } from "./reading.mjs";
import { WRITERS } from "./sheet.mjs";

/** @import { Data } from "../../scripts/types.js" */

const XP = "system.details.xp.value";

/** @param {Actor} actor */
const xpOf = (actor) => dataOf(actor).details.xp.value;

/** @param {Actor} actor  Whether the referee can give it XP. The rest get theirs from the system. */
const earns = (actor) => isCharacter(actor) && !actor.statuses.has("dead") && findActor(actor);

/**
 * @param {Actor[]} characters
 * @param {() => Promise<void>} award
 */
async function catchShares(characters, award) {
  /** @type {Map<Actor, number>} */
  const shares = new Map();
  const hook = Hooks.on("preUpdateActor", (actor, changes) => {
    const total = foundry.utils.getProperty(changes, XP);
    if (typeof total !== "number" || !characters.includes(actor)) return true;
    if (total <= xpOf(actor)) return true;
    shares.set(actor, total - xpOf(actor));
    return false;
  });
  await award().finally(() => Hooks.off("preUpdateActor", hook));
  return shares;
}

/**
 * A share that the referee does not give is given plain, so that no XP is lost.
 * @param {Map<Actor, number>} shares
 * @param {Map<Actor, Data>} [results]  What the system will announce.
 */
async function give(shares, results) {
  const earners = [...shares].flatMap(([actor, amount]) => {
    const whose = findActor(actor);
    return whose ? [{ ...whose, actor, amount, before: xpOf(actor) }] : [];
  });
  const groups = Map.groupBy(earners, ({ scene, amount }) => `${scene.id} ${amount}`);
  for (const alike of groups.values()) {
    const [{ scene, amount }] = alike;
    const characters = alike.map(({ token }) => token);
    const params = { characters, amount, shared: false, defeated: [] };
    const { done } = await clientFor(scene).send({ type: "play", action: "dnd5e.give_xp", params });
    for (const { actor, before } of alike) {
      if (!done && xpOf(actor) === before) await WRITERS.xp(actor, before + amount);
      Object.assign(results?.get(actor) ?? {}, { xp: xpOf(actor) - before });
    }
  }
}

/** @type {import("../foundry.js").Feature} */
export const EXPERIENCE = {
  id: "experience",
  needs: ["dnd5e.applications.Award.awardXP"],
  start() {
    const { Award } = dnd5e.applications;
    const { awardXP } = Award;
    Award.awardXP = async function (amount, destinations, options) {
      const award = () => awardXP.call(this, amount, destinations, options);
      if (!amount) return award();
      if (!isRunning() || !game.user.isGM) {
        notify(t("foundry.plain_award"), "warn");
        return award();
      }
      return give(await catchShares(destinations.filter(guarded(earns)), award), options?.results);
    };
  },
};
