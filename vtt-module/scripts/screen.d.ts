// What the shared menu, form and marks are drawn from.

import type { Card, Command, Option, Reply, Text, User } from "./types.js";

export interface MenuItem {
  label: string;
  section?: string;
  /** It is on the menu's first page as well, with this icon. */
  suggested?: boolean;
  icon?: string;
  /** Drawn before its label in a flat menu. */
  picture?: SVGElement;
  reasons?: string[];
  run(): unknown;
}

/** See pyrules/engine/stats.py. */
export interface Stat {
  name: string;
  label: Text;
  value: number | Text;
  most: number | null;
  extra: number;
  /** In the tracker: the action that takes what is typed over it. */
  action?: string | null;
}

export interface TrackerRow {
  token: string;
  name: string;
  initiative: number | null;
  /** The action that takes a typed total, if the viewer may type one. */
  initiative_action: string | null;
  current: boolean;
  note: Text | null;
  side: string | null;
  statuses: string[];
  stats: Stat[];
}

/** What the menu, the form and the card need of the host that shows them. */
export interface Screen {
  user(): User;
  /** To the referee, wherever it sits. */
  send(command: Command): Promise<Reply>;
  targets(): string[];
  selected(): string[];
  notify(message: string, level: "info" | "warn" | "error"): void;
  /** The cards of this scene, oldest first. */
  cards(): Card[];
  /** For a host that keeps older cards in its store: loads more, and says whether it had any. */
  loadEarlierCards?(): Promise<boolean>;
  /** For a host whose one client goes from scene to scene: gives a way back to the present one. */
  rememberScene?(): () => Promise<void>;
  /** Whether the user may know this token's name. */
  knows(token: string): boolean;
  showRule(rule: string): void;
  /** The host's own entries for a token's menu. */
  menuItems?(token: string | null): MenuItem[];
  /** A form has opened or closed, or has picked other tokens. Null when none is open. */
  picking?(picked: string[] | null): void;
}

export interface Field {
  name: string;
  kind: string;
  label: Text;
  hint?: Text;
  value?: any;
  options?: Option[];
  fields?: Field[];
  optional?: boolean;
  /** A choice that also takes a "number" or "text" of the user's own. */
  other?: string;
  submits?: boolean;
  folded?: boolean;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** See pyrules/engine/marks.py. */
export interface Mark {
  kind: "badge" | "caption" | "track" | "link" | "pin";
  label: Text;
  token: string;
  to: string;
  style: string;
  glyph: string;
  icon: string | null;
  boxes: string[];
  x: number;
  y: number;
  block: boolean;
}
