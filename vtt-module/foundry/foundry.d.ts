// What the module adds to Foundry's types, and what those types leave out: the movement hooks,
// version 14's levels, and the dnd5e system.

import type { Answer, Data, SystemRoll } from "../scripts/types.js";

/** What the module needs of a game system. Whatever it has no home for is kept in flags. */
export interface System {
  /** The system has no place for some of the sheet, so the module's own editor is offered. */
  compactSheet: boolean;
  /** Keys of the sheet whose change by hand the rules want to hear of. */
  watched: string[];
  /** The same, for those that the system works out from the actor's effects. */
  watchedInEffects?: string[];
  /**
   * By type of actor or item, the paths under `system` that are read. `a|b` means that either will
   * do, and `*` stands for every key.
   */
  paths: Record<string, string[]>;
  /** What the system settles for the rules. Empty if it plays no part in them. */
  settles(): Data;
  defaults?: Data;
  isCreature(actor: Actor): boolean;
  /** Whether the rules can reach this actor's sheet while it has no token. */
  isOffstage?(actor: Actor): boolean;
  values(actor: Actor): Data;
  writers: Record<string, (actor: Actor, value: any) => unknown>;
  /** Null for an item that the rules have no use for. */
  gear(item: Item): Data | null;
  /** Each gives the item's update. */
  gearWriters: Record<string, (value: any, item: Item) => Data>;
  /** For the creation of a token that comes back to the map. */
  returnOptions?: Data;
  /** In feet. */
  senses?(actor: Actor): Data;
  endStatus?(actor: Actor, status: string): unknown;
  /** Undefined where the system has no such roll; null if it is cancelled. */
  roll?(actor: Actor, check: SystemRoll, how: Rolling): Promise<Answer | null | undefined>;
  resisted?(actor: Actor, damage: Record<string, number>, weapon?: Item): number;
}

export interface Rolling {
  dialog: boolean;
  /** Only the GM may see the dice. */
  secret: boolean;
  signal?: AbortSignal;
}

/** Something that the module does, and what it relies on. */
export interface Feature {
  id: string;
  /** Dotted paths from the global object. */
  needs: string[];
  start?(): void;
  /** A listener's failure is told once, and stops nothing. */
  hooks?: { [Name in Hooks.HookName]?: Hooks.Function<Name> };
}

export interface Flagged {
  name?: string | null;
  flags: object;
  update(changes: Data): Promise<unknown>;
}

export type Position = Pick<TokenDocument["_source"], "x" | "y" | "elevation">;

export interface Movement {
  origin: Position;
  destination: Position;
  passed: { waypoints: Position[] };
  pending: { waypoints: Position[] };
}

export type Roll5e = Roll & {
  options: Data;
  hasAdvantage: boolean;
  hasDisadvantage: boolean;
  isSuccess?: boolean;
  isFumble?: boolean;
  /** Its chat message, once it has one. */
  parent?: { update(changes: Data): Promise<unknown> };
  configureDamage(): void;
};

export interface Activity {
  id: string;
  type: string;
  actor: Actor | null;
  item: Item;
  activation: { type: string | null };
  getUsageToken(): TokenDocument | undefined;
  getActionType(mode?: string): string;
  use(usage: Data, dialog: Data, message: Data): Promise<unknown>;
}

export type Actor5e = Actor & {
  calculateDamage(damages: Data[]): { value: number }[] | false;
  endConcentration(): Promise<unknown>;
  shortRest(config: Data): Promise<unknown>;
  longRest(config: Data): Promise<unknown>;
};

export type Message5e = ChatMessage & { getAssociatedActivity(): Activity | undefined };
export type RollPrompt = foundry.applications.api.ApplicationV2 & { config: Data; rolls: Roll5e[] };

type BeforeRoll = (config: Data, dialog: Data, message: Data) => boolean | void;
type Configured = (rolls: Roll5e[], config: Data, dialog: Data, message: Data) => boolean | void;

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: true;
  }

  interface RequiredModules {
    pyrules: true;
  }

  interface ModuleConfig {
    pyrules: { api: object };
  }

  interface SettingConfig {
    "core.gridDiagonals": number;
    "dnd5e.rulesVersion": string;
    "midi-qol.ConfigSettings": Data;
    "pyrules.game": string;
    "pyrules.packs": string;
    "pyrules.patience": number;
    "pyrules.rules": Data;
  }

  namespace Hooks {
    interface HookConfig {
      preMoveToken: (token: TokenDocument, movement: Movement) => boolean | void;
      moveToken: (token: TokenDocument, movement: Movement) => void;
      renderRollConfigurationDialog: (prompt: RollPrompt, element: HTMLElement) => void;
      renderDamageRollConfigurationDialog: (prompt: RollPrompt, element: HTMLElement) => void;
      renderActivityUsageDialog: (prompt: { activity: Activity }, element: HTMLElement) => void;
      renderBaseRestDialog: (prompt: { actor: Actor; config: Data }, element: HTMLElement) => void;
      "dnd5e.preRollD20Test": BeforeRoll;
      "dnd5e.postBuildD20TestRollConfig": (config: Data, roll: Data, index: number) => void;
      "dnd5e.postDamageRollConfiguration": Configured;
      "dnd5e.postD20TestRollConfiguration": Configured;
      "dnd5e.rollAttack": (
        rolls: Roll5e[],
        about: { subject: Activity; ammoUpdate: { id: string } | null },
      ) => void;
      "dnd5e.postRollAttack": (rolls: Roll5e[]) => void;
      "dnd5e.rollSkill": (rolls: Roll5e[], about: { skill: string; subject: Actor }) => void;
      "dnd5e.preApplyDamage": (actor: Actor, amount: number, updates: Data, options: Data) => void;
      "dnd5e.preShortRest": (actor: Actor5e, config: Data) => boolean | void;
      "dnd5e.preLongRest": (actor: Actor5e, config: Data) => boolean | void;
      "dnd5e.preRestCompleted": (actor: Actor, result: Data, config: Data) => void;
      "dnd5e.restCompleted": (actor: Actor, result: Data) => void;
      "dnd5e.preUseActivity": (
        activity: Activity,
        usage: Data,
        dialog: Data,
        message: Data,
      ) => boolean | void;
      "dnd5e.postUseActivity": (activity: Activity, usage: Data) => void;
      "dnd5e.determineOccupiedGridSpaceBlocking": (
        space: object,
        mover: Token,
        options: object,
        found: Set<Token> | never[],
      ) => void;
    }
  }
}

declare global {
  interface CONFIG {
    DND5E: {
      CHARACTER_EXP_LEVELS: number[];
      tools: Record<string, unknown>;
      vehicleTypes: Record<string, unknown>;
    };
  }

  /** Dice So Nice, where it is installed. */
  interface ReadyGame {
    dice3d?: { showForRoll(roll: Roll, user: User, forEveryone: boolean): Promise<unknown> };
  }

  const dnd5e: {
    applications: {
      Award: { awardXP(amount: number, to: Actor[], options?: Data): Promise<void> };
    };
    dice: { DamageRoll: new (formula: string, data: Data, options: Data) => Roll5e };
    dataModels: {
      fields: {
        AdvantageModeField: {
          combineFields(
            system: Data,
            paths: string[],
          ): { advantage: boolean; disadvantage: boolean };
        };
      };
    };
    documents: { Trait: { keyLabel(key: string, about: { trait: string }): string } };
  };
}
