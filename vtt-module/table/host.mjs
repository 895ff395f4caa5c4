/** The table as a host: what the shared mirror, referee and client need of it. */

import { Mirror } from "../scripts/mirror.mjs";
import { Referee } from "../scripts/referee.mjs";
import { Client } from "../scripts/client.mjs";
import { t } from "../scripts/text.mjs";
import { answerChoice } from "../scripts/ui/prompts.mjs";
import { byId, put, withEncounter } from "./campaign/campaign.mjs";
import { readSlot, writeSlot } from "./campaign/slots.mjs";
import { roll } from "./dice.mjs";
import { openRulebook } from "./panels/house-rules.mjs";
import { notify } from "./panels/notices.mjs";
import { askForFaces } from "./panels/real-dice.mjs";
import { menuItems } from "./panels/token-menu.mjs";
import { preference } from "./preferences.mjs";
import { sourceOf } from "./source.mjs";

/** @import { Python } from "../scripts/python.mjs" */
/** @import { Table } from "./table.mjs" */
/** @import * as T from "./types.js" */

/** @type {T.User} */
const GM = { id: "gm", gm: true, owns: [] };

/**
 * @param {Table} table
 * @param {Python} python
 */
export function clientFor(table, python) {
  const mirror = new Mirror(python, sourceOf(table));
  const referee = new Referee(mirror, hostOf(table));
  return new Client(mirror, {
    user: () => GM,
    send: (command) => referee.handle(command, GM),
    targets: () => [],
    selected: () => table.selected,
    notify,
    cards: () => table.encounter.cards,
    loadEarlierCards: () => table.loadEarlier(10),
    rememberScene: () => table.rememberEncounter(),
    knows: () => true,
    showRule: (rule) => openRulebook(table, rule),
    menuItems: (token) => menuItems(table, token),
    picking: (picked) => table.pick(picked),
  });
}

/**
 * @param {Table} table
 * @returns {T.Host}
 */
function hostOf(table) {
  const { history } = table;
  return {
    read: (slot) => readSlot(history.now, slot),
    write: (slot, value) => (history.now = writeSlot(history.now, slot, value)),
    transaction: (_rollback, work) => history.transaction(work),
    log: () => table.encounter.id,
    card: (id) => byId(table.encounter.cards, id),
    cards: () => table.encounter.cards,
    async loadCards(since) {
      const isShort = () => (table.encounter.cards[0].plays[0].at ?? 0) > since;
      while (table.encounter.earlier && isShort() && (await table.loadEarlier(10)));
    },
    saveCard: (card) =>
      (history.now = withEncounter(history.now, { cards: put(table.encounter.cards, card) })),
    async ask(request) {
      const { signal } = table.visit;
      const answer = await answerTo(request, table);
      return signal.aborted ? "withdrawn" : answer;
    },
  };
}

/**
 * @param {T.Request} request
 * @param {Table} table
 * @returns {Promise<T.Answer | null> | T.Answer}
 */
function answerTo(request, table) {
  if (request.kind === "lookup") return {};
  const { signal } = table.visit;
  const name = byId(table.encounter.tokens, request.who)?.name;
  const asked = request.by_gm ? "table.for_gm" : "table.for_player";
  const whose = name ? t(asked, { name }) : t("core.section.gm");
  if (request.kind === "choice") return answerChoice(request, whose, signal);
  if (preference("dice") === "typed") return askForFaces(table, request, whose);
  return { faces: roll(request.count, request.sides) };
}
