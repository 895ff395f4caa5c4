/** Picks the adapter for the world's game system. */

import { DND5E } from "../dnd5e/system.mjs";
import { chosenGame } from "../settings.mjs";
import { BARE } from "./bare.mjs";
import { MTA, MTA_IDS } from "./mta.mjs";

/** A system's own data is of use only under the rules of its own game. */
export function system() {
  if (chosenGame() === "dnd5e") return game.system.id === "dnd5e" ? DND5E : BARE;
  return MTA_IDS.includes(game.system.id) ? MTA : BARE;
}
