// A scene, as a host describes it to Python.

import type { Data, GameId, Point } from "./types.js";

export interface TokenData {
  id: string;
  name: string;
  x: number;
  y: number;
  width?: number;
  height?: number;
  depth?: number | null;
  elevation?: number;
  level?: string | null;
  cells?: Point[] | null;
  side?: string | null;
  statuses?: string[];
  hidden?: boolean;
  blindsight?: number | null;
  truesight?: number | null;
  reach?: number | null;
  sheet?: Data | null;
  memory?: Data;
  character?: string | null;
  away?: boolean;
  moved?: number | null;
  movement?: string | null;
}

export interface Wall {
  from: Point;
  to: Point;
  open?: boolean;
  door?: boolean;
  sight?: boolean;
  move?: boolean;
  terrain?: boolean;
  one_way?: boolean;
  proximity?: number | null;
  reverse_proximity?: number | null;
  level?: string | null;
}

export interface Combat {
  id: string;
  round: number;
  current: string | null;
  order: { token: string; initiative: number | null }[];
}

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
