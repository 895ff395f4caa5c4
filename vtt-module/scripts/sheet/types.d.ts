import type { Data, Field, Text } from "../types.js";

/** A sheet's field, with the hints that its model gives under `look`. */
export interface SheetField extends Field {
  fields?: SheetField[];
  /** A number drawn as this many dots. */
  dots?: number;
  /** Its column within its group, headed `<game>.column.<column>`. */
  column?: string;
  /** In an item: the kinds of item that have it. */
  kinds?: string[];
  /** Text of several lines. */
  long?: boolean;
  /** Names to offer for a text. */
  suggest?: Text[];
}

/** What every part of an open sheet needs. */
export interface Editing {
  game: string;
  /** The game's ready items. */
  gear: Data[];
  /** A new row of a list, with its defaults filled in. */
  newRow(list: string, row: Data): Data;
}
