/** Resolve, offered in the system's own roll prompts and on its cards. */

import { t, words } from "../../scripts/text.mjs";
import { button, el } from "../../scripts/ui/dom.mjs";
import { guarded } from "../notices.mjs";
import { isRunning } from "../rules.mjs";
import { findActor, formOf, seatAt } from "../seats.mjs";
import { store, stored } from "../world/flags.mjs";
import { cardOf, latestCards } from "../world/messages.mjs";
import { noteOn, showInPrompt } from "./notes.mjs";
import { edgesOnSave, isForAnAction } from "./rolls.mjs";
import { SKILLS, isCharacter } from "./sheet.mjs";

/** @import { Data, Option } from "../../scripts/types.js" */
/** @import { Roll5e, RollPrompt } from "../foundry.js" */
/** @import { Whose } from "../seats.mjs" */

/**
 * @param {Whose} whose
 * @param {string} action
 * @param {string} field
 */
function optionsOf(whose, action, field) {
  return formOf(whose, action)?.fields.find(({ name }) => name === field)?.options ?? [];
}

/**
 * Who is rolling, and the boons that Python offers on such a roll. Whether a save is against
 * fear is for the table to say.
 * @param {Data} config
 */
function occasion({ subject, rolls, hookNames = [], skill }) {
  const names = hookNames.map((/** @type {string} */ name) => name.toLowerCase());
  const isSave =
    names.includes("savingthrow") &&
    !names.includes("deathsave") &&
    !names.includes("concentration");
  if (!(isSave || skill) || isForAnAction(rolls) || !isCharacter(subject)) return null;
  const whose = findActor(subject);
  if (!whose) return null;
  const leads = ({ value = "" }) => Reflect.get(SKILLS, value) === skill;
  if (!isSave && !optionsOf(whose, "dnd5e.lead", "skill").some(leads)) return null;
  const offered = optionsOf(whose, isSave ? "dnd5e.fear_save" : "dnd5e.lead", "boon");
  return { whose, isSave, boons: offered.filter(({ value }) => value !== "none") };
}

/**
 * @param {Whose} whose
 * @param {Option} boon
 * @param {() => unknown} onPaid
 */
function drawBoon({ scene, token }, { value, label, note, refusal }, onPaid) {
  const pay = guarded(async () => {
    element.disabled = true;
    const command = { action: "dnd5e.spend", actor: token, params: { boon: value } };
    const { done } = await seatAt(scene).send({ type: "play", ...command });
    if (done) await onPaid();
    element.disabled = false;
  });
  const why = el("small", {}, words(refusal ?? note));
  const element = button([words(label), why], pay, { disabled: !!refusal });
  return element;
}

/**
 * @param {RollPrompt} prompt
 * @param {HTMLElement} element
 */
function offerInPrompt(prompt, element) {
  const offer = !element.querySelector(".pyrules-notes") && occasion(prompt.config);
  if (!offer || offer.boons.every(({ refusal }) => refusal)) return;
  const rollWithAdvantage = () => {
    const { subject, ability, disadvantage, rolls } = prompt.config;
    const hindered =
      disadvantage || rolls[0].options.disadvantage || edgesOnSave(subject, ability).disadvantage;
    const choice = element.querySelector(`[data-action="${hindered ? "normal" : "advantage"}"]`);
    if (choice instanceof HTMLElement) choice.click();
  };
  const boons = offer.boons.map((boon) =>
    drawBoon(
      offer.whose,
      boon,
      boon.value === "advantage" ? rollWithAdvantage : () => prompt.close(),
    ),
  );
  const heading = el("small", {}, t(offer.isSave ? "foundry.against_fear" : "foundry.to_lead"));
  showInPrompt(element, heading, el("div", { class: "pyrules-choices" }, boons));
}

/**
 * @param {Roll5e[]} _rolls
 * @param {Data} config
 * @param {Data} _dialog
 * @param {Data} message
 */
function offerOnCard(_rolls, config, _dialog, message) {
  const { scene, token } = occasion(config)?.whose ?? {};
  if (scene) noteOn(message, { scene: scene.id, token });
}

/**
 * Success after the roll, for its owner, while it can be afforded and has not been bought.
 * @param {ChatMessage} message
 * @param {Whose} whose
 */
export function drawRescue(message, whose) {
  const { gm, owns } = seatAt(whose.scene).screen.user();
  const receipt = cardOf(whose.scene, stored(message, "notes").receipt);
  if (receipt && !receipt.undone) return el("p", {}, t("dnd5e.spend.got_success"));
  const [roll] = /** @type {Roll5e[]} */ (message.rolls);
  const isTheirs = gm || (message.isAuthor && owns.includes(whose.token));
  if (!isRunning() || !isTheirs || roll?.isSuccess) return null;
  if (!seatAt(whose.scene).mirror.token(whose.token)?.sheet) return null;
  const boon = optionsOf(whose, "dnd5e.spend", "boon").find(({ value }) => value === "success");
  const keepReceipt = () => {
    const paid = latestCards(whose.scene).find(({ actor }) => actor?.token === whose.token);
    return store(message, "notes", { receipt: paid?.id });
  };
  return boon && !boon.refusal ? drawBoon(whose, boon, keepReceipt) : null;
}

/** @type {import("../foundry.js").Feature} */
export const SPENDING = {
  id: "spending",
  needs: ["dnd5e.dataModels.fields.AdvantageModeField.combineFields"],
  start() {
    Hooks.on("renderRollConfigurationDialog", guarded(offerInPrompt));
    Hooks.on("dnd5e.postD20TestRollConfiguration", guarded(offerOnCard));
  },
};
