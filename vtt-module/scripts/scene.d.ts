// A scene, as a host describes it to Python.

import type { Combat, Data, GameId, Point, TokenData, Wall } from "./types.js";

/** A snapshot, without its tokens and walls. */
export interface Setting {
  game: GameId;
  grid: { type: "square" | "hex" | "gridless"; distance: number; units: string };
  size?: Point | null;
  difficult?: Point[];
  memory?: Data;
  combat?: Combat | null;
  options?: Data;
  system?: Data;
  ruler?: "alternating" | "equal" | null;
}

/** Where a mirror reads a scene from. */
export interface Source {
  setting(): Setting;
  tokens(): Iterable<TokenData>;
  walls(): Iterable<[string, Wall]>;
  /** All that may have changed since they were last read, with null for the gone; null if unknown. */
  changedTokens?(): [string, TokenData | null][] | null;
  changedWalls?(): [string, Wall | null][] | null;
  /** It never changes a token or a wall in place, so the same object needs no second look. */
  immutable?: boolean;
}
