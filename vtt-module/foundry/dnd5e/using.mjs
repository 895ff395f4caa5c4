/** The system's own activities and rests. */

import { findActor } from "../clients.mjs";
import { sourceOf } from "../world/flags.mjs";
import { whole } from "../world/numbers.mjs";
import { gearOf } from "../world/sheets.mjs";
import { Advice, targetsOf } from "./advice.mjs";
import { showInPrompt } from "./notes.mjs";
import { dataOf, factsOf } from "./reading.mjs";

/** @import { Change, Data } from "../../scripts/types.js" */
/** @import { Activity, Actor5e } from "../foundry.js" */
/** @import { Whose } from "../clients.mjs" */

/**
 * By a use's configuration, or a rest's result.
 * @type {WeakMap<object, {advice: Advice, item?: ReturnType<typeof watchItem>, withheld?: number}>}
 */
const underWay = new WeakMap();

/** @param {Activity} activity */
export const userOf = (activity) => findActor(activity.actor, activity.getUsageToken());

/**
 * Gives a function that says what the system has done to an item since: `prior` for a card's
 * Undo, and the item as it was if one of it has been `spent`.
 * @param {Item} item
 * @param {Whose} whose
 */
export function watchItem(item, { token }) {
  const [before, native, actor] = [gearOf(item), sourceOf(item), item.actor];
  const slot = { token, item: String(item.id) };
  return () => {
    const now = actor?.items.get(slot.item);
    const after = now && gearOf(now);
    /** @type {(key: string) => Change} */
    const change = (key) => ({
      kind: "gear",
      ...slot,
      key,
      before: before?.[key],
      after: after?.[key],
    });
    /** @type {Change[]} */
    const prior = now
      ? ["quantity", "uses"].filter((key) => before?.[key] !== after?.[key]).map(change)
      : [{ kind: "item", ...slot, before: { native }, after: null }];
    const fewer = before && before.quantity > (after?.quantity ?? 0);
    return { prior, spent: fewer ? { ...before, source: JSON.stringify(native) } : null };
  };
}

/** @param {Activity} activity */
function adviceOnUse(activity) {
  const [whose, { id, type, item, activation }] = [userOf(activity), activity];
  const described = {
    name: item.name.slice(0, 500),
    identifier: factsOf(item).identifier,
    item_type: item.type,
    type,
    activation: activation.type ?? "",
    first: dataOf(item).activities.contents[0].id === id,
    gear: gearOf(item),
  };
  return (
    whose && new Advice(whose, { kind: "use", activity: described, targets: targetsOf(whose) })
  );
}

/** @type {(activity: Activity, usage: Data, dialog: Data, message: Data) => boolean} */
function prepareUse(activity, usage, dialog, message) {
  const advice = adviceOnUse(activity);
  if (!advice) return true;
  // The hook is given a copy of the item, which does not change as the real one is used up.
  const item = activity.actor?.items.get(String(activity.item.id));
  underWay.set(usage, {
    advice,
    item: item && gearOf(item) ? watchItem(item, advice.whose) : undefined,
  });
  return advice.permits(usage, (allowed) =>
    activity.use({ ...usage, ...allowed }, dialog, message),
  );
}

/** @type {(activity: Activity, usage: Data) => unknown} */
function reportUse(_activity, usage) {
  const { advice, item } = underWay.get(usage) ?? {};
  const { prior, spent = null } = item?.() ?? {};
  return advice?.report({ spent }, prior);
}

/** @type {(actor: Actor, config: Data) => Advice | undefined} */
function adviceOnRest(actor, { type }) {
  const whose = findActor(actor);
  return whose && new Advice(whose, { kind: "rest", long: type === "long" });
}

/** @type {(actor: Actor5e, config: Data) => boolean} */
function prepareRest(actor, config) {
  const advice = adviceOnRest(actor, config);
  if (advice?.said.all_hit_dice) config.fraction = 1;
  const method = config.type === "long" ? "longRest" : "shortRest";
  return !advice || advice.permits(config, (allowed) => actor[method]({ ...config, ...allowed }));
}

/** @type {(actor: Actor, result: Data, config: Data) => void} */
function modifyRest(actor, result, config) {
  const advice = adviceOnRest(actor, config);
  if (!advice) return;
  const withheld = advice.said.no_hit_points ? whole(result.deltas.hitPoints) : 0;
  underWay.set(result, { advice, withheld });
  if (!withheld) return;
  result.updateData = foundry.utils.expandObject(result.updateData);
  delete result.updateData.system?.attributes?.hp?.value;
  result.dhp = result.deltas.hitPoints = 0;
}

/** @type {(actor: Actor, result: Data) => unknown} */
function reportRest(actor, result) {
  const { advice, withheld = 0 } = underWay.get(result) ?? {};
  const [token, after] = [advice?.whose.token, dataOf(actor).attributes?.hp?.value];
  /** @type {Change} */
  const change = { kind: "sheet", token, key: "hp", before: after + withheld, after };
  return advice?.report({ withheld }, withheld ? [change] : []);
}

/** @type {import("../foundry.js").Feature} */
export const USING = {
  id: "using",
  needs: ["use", "getUsageToken"].map(
    (method) => `dnd5e.documents.activity.AttackActivity.prototype.${method}`,
  ),
  hooks: {
    "dnd5e.preUseActivity": prepareUse,
    "dnd5e.postUseActivity": reportUse,
    "dnd5e.preShortRest": prepareRest,
    "dnd5e.preLongRest": prepareRest,
    "dnd5e.preRestCompleted": modifyRest,
    "dnd5e.restCompleted": reportRest,
    renderActivityUsageDialog: ({ activity }, form) => showInPrompt(form, adviceOnUse(activity)),
    renderBaseRestDialog: ({ actor, config }, form) =>
      showInPrompt(form, adviceOnRest(actor, config)),
  },
};
