import type { Data } from "../types.js";

export type { Field as SheetField } from "../types.js";

/** What every part of an open sheet needs. */
export interface Editing {
  game: string;
  /** The game's ready items. */
  gear: Data[];
  /** A new row of a list, with its defaults filled in. */
  newRow(list: string, row: Data): Data;
}
