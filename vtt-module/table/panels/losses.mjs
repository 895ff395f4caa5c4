/** Puts into words what could not be read from a file or the store. */

import { sentence, t } from "../../scripts/text.mjs";

/** @import { Loss } from "../types.js" */

const MOST_TOLD = 6;

/** @param {Loss[]} losses */
export function tellLosses(losses) {
  const kinds = [...Map.groupBy(losses, tellOne)];
  const told = kinds.map(([what, { length }]) => (length > 1 ? `${what} ×${length}` : what));
  const more = told.length > MOST_TOLD ? [t("store.and_more", { n: told.length - MOST_TOLD })] : [];
  return [...told.slice(0, MOST_TOLD), ...more].join("; ");
}

/** @param {Loss} loss */
function tellOne({ part, name, encounter }) {
  const kind =
    sentence(`store.part.${part}`) ?? t("store.named", { kind: t("store.field"), name: part });
  const what = name ? t("store.named", { kind, name }) : kind;
  return encounter ? t("store.in_encounter", { what, encounter: encounter.name }) : what;
}
