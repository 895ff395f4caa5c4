// The data that passes between Python, the shared scripts and a host. docs/architecture.md has
// the flow; pyrules/engine defines these shapes.

export type * from "./scene.js";
export type * from "./screen.js";

export type GameId = "dnd5e" | "nwod";
export type Data = Record<string, any>;
export type Point = [number, number];

/** A catalogue key under `PYRULES`, with its arguments. */
export interface Text {
  key: string;
  args?: Data;
}

export interface Viewer {
  gm: boolean;
  owns: string[];
  unseen?: string[];
}

export interface User extends Viewer {
  id: string;
}

/**
 * Something that a host can read and write.
 *
 * | kind     | parts             | holds                                  |
 * | -------- | ----------------- | -------------------------------------- |
 * | sheet    | token, key        | one top-level value of the sheet       |
 * | item     | token, item       | the whole item, or null                |
 * | gear     | token, item, key  | one value of an item                   |
 * | status   | token, key        | whether it is active                   |
 * | place    | token             | `{x, y, elevation}`                    |
 * | presence | token             | whether it is on the map               |
 * | memory   | token if any, key | rule state, or null                    |
 * | order    |                   | the `Combat`, or null                  |
 */
export interface Slot {
  kind: "sheet" | "item" | "gear" | "status" | "place" | "presence" | "memory" | "order";
  token?: string;
  item?: string;
  key?: string;
}

export interface Effect extends Slot {
  value: any;
}

export interface Change extends Slot {
  before?: any;
  after?: any;
}

export interface Option {
  value: any;
  label: Text | string;
  note?: Text | null;
  refusal?: Text | null;
}

interface Addressed {
  key: string;
  /** The token whose player answers. */
  who: string | null;
  /** The GM answers, whoever owns it. */
  by_gm: boolean;
}

/** The game system's own roll that some dice stand for. `id` is a skill, ability, tool or item. */
export interface SystemRoll {
  type: "skill" | "save" | "tool" | "attack" | "damage" | "initiative";
  id: string;
  dc?: number | null;
  advantage?: boolean;
  disadvantage?: boolean;
  /** What the two come to. */
  edge?: -1 | 0 | 1;
}

export interface DiceRequest extends Addressed {
  kind: "dice";
  label: Text;
  count: number;
  sides: number;
  check: SystemRoll | null;
}

export interface ChoiceRequest extends Addressed {
  kind: "choice";
  label: Text;
  options: Option[];
  /** The working so far. */
  steps?: Step[];
  /** The working is not for players yet. */
  veiled?: boolean;
}

export interface LookupRequest extends Addressed {
  kind: "lookup";
  name: string;
  about: Data;
}

export type Request = DiceRequest | ChoiceRequest | LookupRequest;

/** See `Answer` in pyrules/engine/requests.py. */
export interface Answer {
  faces?: number[];
  bonus?: number;
  edge?: -1 | 0 | 1;
  parts?: Record<string, number>;
  choice?: string;
  value?: number | string | null;
}

export interface Die {
  face: number;
  mark: "hit" | "dropped" | null;
  added: Die[];
}

export interface Step {
  rule: string | null;
  text: Text;
  /** For the GM alone, or for the GM and this token's owners. */
  secret?: true | string;
  dice?: Die[];
  tone?: "good" | "bad" | "result";
}

export interface Offer {
  label: Text;
  action: string;
  actor: string | null;
  to: string | null;
  group: string;
  lit: string | null;
  /** Which of the card's plays made it. */
  play?: number;
  state?: "waiting" | "applied" | "ignored" | "passed_over";
}

export interface Play {
  action: string;
  actor: string | null;
  /** Of a card's first play. */
  params?: Data;
  user: string;
  /** When it was played, as a number that rises. */
  at?: number;
  overruled: Text[];
  steps: Step[];
  /** The request whose prompt was closed. */
  paused?: { label: Text; who?: string | null };
}

/** See pyrules/cards/format.py. */
export interface Card {
  format: number;
  id: string;
  title: Text;
  actor: { token: string; name: string } | null;
  round: number;
  fight: string | null;
  veiled: boolean;
  undone: boolean;
  edited: boolean;
  editable?: boolean;
  label?: string;
  prose?: string;
  plays: Play[];
  offers: Offer[];
  /** The host's own records of what it removed. */
  natives?: (Slot & { native: any })[];
  /** In format 1, for a card that can be edited. */
  basis?: Data | null;
}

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
  /** It follows a private roll, so the card waits for the GM to release it. */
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
}

export type Command =
  | PlayCommand
  | OfferCommand
  | UndoCommand
  | EditCommand
  | ResumeCommand
  | ReleaseCommand
  | AnnotateCommand;

/** One of these is set. */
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
  /** Each slot with its old value, and the one that it is about to be given. */
  restore: (Effect & { becomes?: any })[];
  cards?: Card[];
}

/** What a referee needs of the host that keeps the game. */
export interface Host {
  /** JSON that `write` can restore the slot from. It may hold more than Python's own value. */
  read(slot: Slot): any;
  write(slot: Slot, value: any): unknown;
  /** The host's own record of whatever writing `value` would remove. `write` takes it back. */
  native?(slot: Slot, value: any): any;
  /** Runs `work`. Were the page to die within it, the rollback would leave nothing half done. */
  transaction(rollback: Rollback, work: () => Promise<void>): Promise<void>;
  /** Null if the prompt was closed; "withdrawn" if the scene has been left. */
  ask(request: Request, user: User): Promise<Answer | null | "withdrawn">;
  /** Only a card that the GM's own client stored. */
  card(id: string): Card | null | undefined;
  /** The scene's log, oldest first. Only an undo or an edit reads it. */
  cards(): Card[];
  /** `last` is set for the write that completes a transaction. */
  saveCard(card: Card, last: boolean): unknown;
}
