// The table's own data. pyrules/campaign/format.py defines the campaign. Nothing in one is ever
// changed in place, so what is identical is unchanged: undo, saving and drawing all rely on that.

import type { Card, Combat, Data, GameId, Piece, Point, Setting, Wall } from "../scripts/types.js";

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

export interface Character {
  id: string;
  game: GameId;
  name: string;
  side: string | null;
  width: number;
  sheet: Data;
}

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
  memory: Data;
  combat: Combat | null;
  cards: Card[];
}

export interface Campaign {
  format: number;
  current: string;
  options: Partial<Record<GameId, Data>>;
  characters: Character[];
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
