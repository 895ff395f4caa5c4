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
  before: any;
  after: any;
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
  params: Data;
  to: string | null;
  group: string;
  lit: string | null;
}

export interface Play {
  action: string;
  actor: string | null;
  params: Data;
  answers: Record<string, Answer>;
  user: string;
  lit: string | null;
  overruled: Text[];
  steps: Step[];
  changes: Change[];
  prior: number;
}

/** See pyrules/host/cards.py. */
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
  plays: Play[];
  offers: Offer[];
  basis: Data | null;
}

/** `force` is the GM's "allow anyway"; `plead` is a player asking for it. */
interface Insisting {
  force?: boolean;
  plead?: boolean;
}

/** What to do with values that have changed since the card was made. */
interface Conflicting {
  changed?: "overwrite" | "keep";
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

export interface UndoCommand extends Conflicting {
  type: "undo";
  card: string;
}

export interface EditCommand extends Insisting, Conflicting {
  type: "edit";
  card: string;
  params: Data;
}

export interface ReleaseCommand {
  type: "release";
  card: string;
}

export type Command = PlayCommand | OfferCommand | UndoCommand | EditCommand | ReleaseCommand;

/** One of these is set. */
export interface Reply {
  done?: true;
  cancelled?: true;
  refused?: { title: Text; reasons: Text[]; forcible: boolean };
  /** Changed since: `before` is what the card left there, `after` what is there now. */
  conflicts?: Change[];
  /** A catalogue key that says why nothing was done. */
  notice?: string;
  error?: { message: string; field?: string; problem?: string; details?: Data };
}

/** What a referee needs of the host that keeps the game. */
export interface Keeper {
  /** JSON that `write` can restore the slot from. It may hold more than Python's own value. */
  read(slot: Slot): any;
  write(slot: Slot, value: any): unknown;
  /** Runs `work`. Were the page to die within it, writing `restore` would leave nothing half done. */
  transaction(restore: Effect[], work: () => Promise<void>): Promise<void>;
  /** Null calls the action off. Dice are rolled, never asked for, unless they are typed in. */
  ask(request: Request, user: User): Promise<Answer | null>;
  /** Only a card that the GM's own client stored. */
  card(id: string): Card | null | undefined;
  saveCard(card: Card): unknown;
}
