// The table's own data. pyrules/campaign/format.py defines the campaign. Nothing in one is ever
// changed in place, so what is identical is unchanged: undo, saving and drawing all rely on that.

import type { Card, Combat, Data, GameId, Point, Setting, Wall } from "../scripts/types.js";
import type { Piece as SharedPiece } from "../scripts/types.js";

export type * from "../scripts/types.js";

export interface Picture {
  id: string;
  /** A `data:image/…` address. */
  image: string;
}

export interface Backdrop {
  picture: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What a token shows: an icon from the table's own set, or one of the campaign's pictures. */
export interface Portrait {
  icon?: string | null;
  picture?: string | null;
}

export interface Piece extends SharedPiece, Portrait {}

export interface WrittenRule {
  name: string;
  game: GameId;
  source: string;
}

export interface Preset extends Portrait {
  id: string;
  game: GameId;
  name: string;
  side: string | null;
  width: number;
  sheet: Data;
}

export type Character = Preset;

export interface Encounter {
  id: string;
  name: string;
  game: GameId;
  grid: Setting["grid"];
  size: Point;
  tokens: Piece[];
  walls: Wall[];
  difficult: Point[];
  backdrop: Backdrop | null;
  scenery?: string | null;
  memory: Data;
  combat: Combat | null;
  cards: Card[];
}

export interface Campaign {
  format: number;
  current: string;
  options: Partial<Record<GameId, Data>>;
  characters: Character[];
  presets: Preset[];
  rules: WrittenRule[];
  encounters: Encounter[];
  pictures: Picture[];
}

/** Where the pointer, or the keyboard's cursor, is. */
export interface Spot {
  /** In the map's own pixels. */
  point: Point;
  /** In the window. */
  at: { x: number; y: number };
  token: string | null;
  shift: boolean;
  alt: boolean;
}

export interface Drag {
  move(spot: Spot): void;
  drop(spot: Spot): unknown;
  cancel(): void;
  waypoint?(): void;
}

/** What the pointer does on the map. A drag that a tool has no use for pans. */
export interface Tool {
  click(spot: Spot): unknown;
  drag?(start: Spot): Drag | null;
  hover?(spot: Spot): void;
  /** Ends a line that is being drawn. Returns whether there was one. */
  stop?(): boolean;
}
