/** The list of those who carry over between encounters. */

import { t, words } from "../../scripts/text.mjs";
import { button, el } from "../../scripts/ui/dom.mjs";
import { openPanel } from "../../scripts/ui/panel.mjs";
import { byId, isLoaded } from "../campaign/campaign.mjs";
import { withoutCharacter } from "../campaign/characters.mjs";
import { guarded } from "./notices.mjs";

/** @import { Table } from "../table.mjs" */
/** @import { Character } from "../types.js" */

const STANDING = { dnd5e: ["level", "xp", "resolve"], nwod: ["willpower", "vitae"] };

/** @param {Table} table */
export function openCharacters(table) {
  const body = el("div", { class: "pyrules-body" });

  /** @param {Character} character */
  function drawRow(character) {
    const { name, game, sheet } = character;
    const facts = STANDING[game].map((key) => `${t(`${game}.field.${key}`)} ${words(sheet[key])}`);
    const forget = guarded(async () => {
      const theirs = table.campaign.encounters.filter(
        (each) => !isLoaded(each) && each.characters.includes(character.id),
      );
      await table.saver.load(theirs.map(({ id }) => id));
      const now = byId(table.campaign.characters, character.id);
      if (now) table.history.step(withoutCharacter(table.campaign, now));
      draw();
    });
    const about = el("small", {}, [t(`${game}.name`), ...facts].join(" · "));
    const remove = button("×", forget, { "aria-label": t("ui.remove", { name }) });
    return el("li", {}, el("span", {}, el("b", {}, name), about), remove);
  }

  function draw() {
    const list = el("ul", { class: "characters" }, table.campaign.characters.map(drawRow));
    body.replaceChildren(list, el("small", {}, t("table.characters.about")));
  }

  draw();
  openPanel({ title: t("table.characters.title"), kind: "dialog" }, body);
}
