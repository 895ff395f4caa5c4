// The data that passes between the shared scripts and a host. docs/architecture.md has the flow.

import type { Answer, Card, Effect, Replies, Text } from "./python-types.js";
import type { ChoiceRequest, DiceRequest, LookupRequest } from "./python-types.js";

export type * from "./python-types.js";
export type * from "./scene.js";
export type * from "./screen.js";

export type GameId = "dnd5e" | "nwod";
export type Data = Record<string, any>;
export type Point = [number, number];

/** The calls about a scene, where a `host.*` call is named without its prefix. */
export type Asked = {
  [Op in keyof Replies as Op extends `host.${infer Name}` ? Name : Op]: Replies[Op];
};

export interface Viewer {
  gm: boolean;
  owns: string[];
  unseen?: string[];
}

export interface User extends Viewer {
  id: string;
}

/** Something that a host can read and write. */
export type Slot = Omit<Effect, "value">;

export type Request = DiceRequest | ChoiceRequest | LookupRequest;

/** `force` is the GM's "allow anyway"; `plead` is a player asking for it. */
interface Insisting {
  force?: boolean;
  plead?: boolean;
}

export interface PlayCommand extends Insisting {
  type: "play";
  action: string;
  actor?: string | null;
  params?: Data;
  /** What the game system has already done to the actor, for the card's Undo to take back. */
  prior?: Change[];
  /** The action follows a private roll, so the card waits for the GM to release it. */
  veiled?: boolean;
}

/** `seen` is how many plays and offers the card had, so that a second click takes nothing. */
export interface OfferCommand extends Insisting {
  type: "take" | "decline";
  card: string;
  offer: number;
  seen: string;
}

export interface UndoCommand {
  type: "undo";
  card: string;
}

export interface EditCommand extends Insisting {
  type: "edit";
  card: string;
  params: Data;
}

export interface ReleaseCommand {
  type: "release";
  card: string;
}

export interface ResumeCommand {
  type: "resume";
  card: string;
  play: number;
}

export interface AnnotateCommand {
  type: "annotate";
  card: string;
  label?: string;
  prose?: string;
  private?: boolean;
}

export type Command =
  | PlayCommand
  | OfferCommand
  | UndoCommand
  | EditCommand
  | ResumeCommand
  | ReleaseCommand
  | AnnotateCommand;

/** The referee's reply to a command. Exactly one field is set. */
export interface Reply {
  done?: true;
  cancelled?: true;
  refused?: { title: Text; reasons: Text[]; forcible: boolean };
  /** A catalogue key that says why nothing was done. */
  notice?: string;
  error?: { message: string; field?: string; problem?: string; details?: Data };
}

/** How to take back a change that is half made. */
export interface Rollback {
  /** Each slot with its old value, and the new value that is about to be written. */
  restore: (Effect & { becomes?: any })[];
  cards?: Card[];
}

/** What a referee needs of the host that keeps the game. */
export interface Host {
  /** JSON that `write` can restore the slot from. It may hold more than Python's own value. */
  read(slot: Slot): any;
  write(slot: Slot, value: any): unknown;
  /**
   * The host's own record of whatever writing `value` would remove. `write` can restore the record.
   */
  native?(slot: Slot, value: any): any;
  /**
   * Runs `work`. If the page dies during the work, the host uses `rollback` to undo the half-made
   * change.
   */
  transaction(rollback: Rollback, work: () => Promise<void>): Promise<void>;
  /** Null if the prompt was closed; "withdrawn" if the scene has been left. */
  ask(request: Request, user: User): Promise<Answer | null | "withdrawn">;
  /** A unique name for the scene's log. A host with only one scene may leave this out. */
  log?(): string;
  /** The card with this id, but only if the GM's own client stored that card. */
  card(id: string): Card | null | undefined;
  /** The scene's log, oldest first. Only an undo or an edit reads it. */
  cards(): Card[];
  /** Makes `cards` reach back to this time. A host that holds its whole log leaves this out. */
  loadCards?(since: number): Promise<void>;
  /** `last` is set for the write that completes a transaction. */
  saveCard(card: Card, last: boolean): unknown;
}
