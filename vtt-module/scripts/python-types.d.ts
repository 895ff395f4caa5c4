// Made from pyrules/replies by `make types`. Do not edit.

export interface Boundary {
  replies: Replies;
  queries: Queries;
  sent: Sent;
}
export interface Replies {
  "host.sync": Synced;
  "host.check": Record<string, any>;
  "host.menu": Menu;
  "host.form": Form;
  "host.play": Record<string, any>;
  "host.marks": Marks;
  "host.mark_changes": MarkChanges;
  "host.hints": Cells;
  "host.reach": Cells;
  "host.places": Cells;
  "host.walk": Walk;
  "host.tracker": Tracker;
  "host.sheet_logs": SheetLogs;
  "host.query": Record<string, any>;
  "host.length": Length;
  "host.rules": Rules;
  "host.sheet": CheckedSheet;
  "host.presets": Presets;
  "host.lasting_statuses": Statuses;
  "cards.command": CommandResult;
  "cards.answer": CommandResult;
  "cards.scene_then": PastScene;
  "packs.words": Packs;
  "packs.load": Packs;
  "packs.check": SoundRule | FaultyRule;
  "packs.play": PacksInPlay;
  "packs.load_file": Packs;
  "packs.standing": RuleStanding;
  "packs.fingerprint": Fingerprint;
  "packs.start": RuleSource;
  "packs.choose": ChosenOptions | RefusedChoice;
  "packs.rename": ChosenOptions;
  "packs.share": SharedFile;
  "packs.compare": Compared | UnusableFile;
  "campaign.check_json": Record<string, any>;
  "campaign.check_format": CheckedFormat;
  "campaign.check_shared": CheckedShared;
  "campaign.check_encounter": CheckedEncounter;
  "campaign.admit": Record<string, any>;
  "campaign.picture": CheckedPicture;
  "campaign.token": TokenData;
  "campaign.size": TokenSize;
  "campaign.encounter": Record<string, any>;
  "campaign.upgrade_character": Statuses;
  "campaign.unhurt": PresetSheet;
  "campaign.faces": Faces;
  "campaign.cell_in_units": CellDistance;
  "campaign.regrid": Regridded;
  "campaign.import_map": ImportedMap;
  "players.cards": KnownCards;
  "players.screen": PlayersScreen;
  "players.post": Post;
}
/**
 * A board that has been `closed` must be sent afresh.
 */
export interface Synced {
  closed?: boolean;
}
/**
 * How a creature stands, and what it can do.
 */
export interface Menu {
  stats: Stat[];
  statuses: string[];
  summary: any[];
  entries: MenuEntry[];
}
/**
 * One of a creature's numbers, such as HP.
 */
export interface Stat {
  name: string;
  label: Text;
  value: number | Text;
  most: number | null;
  extra: number;
  action?: string | null;
}
/**
 * A catalogue key under `PYRULES`, with its arguments.
 */
export interface Text {
  key: string;
  args?: Record<string, any>;
}
/**
 * An action in a token's menu, with the reasons why it is unavailable.
 */
export interface MenuEntry {
  action: string;
  label: Text;
  section: Text;
  rule: string | null;
  refusals: Text[];
  suggested: boolean;
}
/**
 * An action's fields as they stand, with its odds and refusals.
 */
export interface Form {
  title: Text;
  rule: string | null;
  button: Text;
  fields: Field[];
  params: Record<string, any>;
  creatures: Record<string, any>;
  ready: boolean;
  refusals: Text[];
  steps: Step[];
  charts: Chart[];
}
/**
 * One field of a form, a sheet or the settings.
 */
export interface Field {
  name: string;
  kind: string;
  label: Text;
  hint?: Text;
  value?: any;
  options?: Option[];
  fields?: Field[];
  optional?: boolean;
  other?: string;
  submits?: boolean;
  folded?: boolean;
  dots?: number;
  column?: string;
  kinds?: string[];
  long?: boolean;
  suggest?: {
    [k: string]: Text;
  };
  heading?: Text;
}
/**
 * One thing that can be chosen. With a `refusal` it is locked.
 */
export interface Option {
  value: any;
  label: Text | string;
  note?: Text | null;
  refusal?: Text | null;
}
/**
 * One line of the working.
 */
export interface Step {
  rule: string | null;
  text: Text;
  secret?: true | string;
  dice?: Die[];
  tone?: "good" | "bad" | "result";
}
/**
 * A die, with the dice that it added.
 */
export interface Die {
  face: number;
  mark: ("hit" | "dropped") | null;
  added: Die[];
}
/**
 * A small table of odds. `current` is the row that the form has chosen.
 */
export interface Chart {
  head: Text[];
  rows: any[][];
  current: number | null;
}
/**
 * Every mark that the viewer may see.
 */
export interface Marks {
  marks: (Badge | Caption | Track | Link | Pin)[];
}
/**
 * A small sign on a token's edge.
 */
export interface Badge {
  kind: "badge";
  label: Text;
  token: string;
  glyph: string;
  icon: string | null;
}
/**
 * A few words under a token.
 */
export interface Caption {
  kind: "caption";
  label: Text;
  token: string;
}
/**
 * A row of boxes under a token.
 */
export interface Track {
  kind: "track";
  label: Text;
  token: string;
  boxes: string[];
}
/**
 * A line from one token to another.
 */
export interface Link {
  kind: "link";
  label: Text;
  token: string;
  to: string;
  style: "dashed" | "solid" | "dotted";
}
/**
 * Something in a cell: small in its corner, or a `block` that fills it.
 */
export interface Pin {
  kind: "pin";
  label: Text;
  x: number;
  y: number;
  glyph: string;
  block: boolean;
}
/**
 * The marks of each changed token, or of the `whole` map, and the marks tied to no token.
 */
export interface MarkChanges {
  version: number;
  whole: boolean;
  tokens: {
    [k: string]: (Badge | Caption | Track | Link | Pin)[];
  };
  others: (Badge | Caption | Track | Link | Pin)[];
}
/**
 * Cells to light up.
 */
export interface Cells {
  cells: [number, number][];
}
/**
 * The ruler of a move that has not been made yet.
 */
export interface Walk {
  path: [number, number][];
  length: Text;
  tally: Text | null;
  over: boolean;
  refusals: Text[];
  ends_on: string[];
}
/**
 * The turn order, and the actions that run the fight.
 */
export interface Tracker {
  title: Text | null;
  round: number;
  rows: TrackerRow[];
  buttons: Button[];
}
/**
 * A creature in the turn order.
 */
export interface TrackerRow {
  token: string;
  name: string;
  was_hidden?: boolean;
  initiative: number | null;
  initiative_action: string | null;
  current: boolean;
  note: any;
  side: string | null;
  statuses: string[];
  stats: Stat[];
}
/**
 * Starts an action.
 */
export interface Button {
  action: string;
  label: Text;
}
/**
 * Every rule's list for one sheet.
 */
export interface SheetLogs {
  logs: SheetLog[];
}
/**
 * A folded list that a rule shows on a sheet.
 */
export interface SheetLog {
  heading: Text;
  lines: Text[];
}
/**
 * A length in the grid's units.
 */
export interface Length {
  length: number;
}
/**
 * A game's rules, and its options with their defaults filled in.
 */
export interface Rules {
  groups: string[];
  rules: ListedRule[];
  presets: OptionsPreset[];
  options: Record<string, any>;
}
/**
 * A rule, with its switch and options.
 */
export interface ListedRule {
  id: string;
  kind: "book" | "house" | "variant" | "own";
  group: string;
  on: boolean;
  fields: OptionField[];
  conflicts: string[];
  replaced_by: string[];
  not_in_foundry: boolean;
}
/**
 * One of a rule's options.
 */
export interface OptionField {
  name: string;
  kind: string;
  label: Text;
  hint?: Text;
  value?: any;
  options?: Option[];
  fields?: Field[];
  optional?: boolean;
  other?: string;
  submits?: boolean;
  folded?: boolean;
  dots?: number;
  column?: string;
  kinds?: string[];
  long?: boolean;
  suggest?: {
    [k: string]: Text;
  };
  heading?: Text;
  default: any;
}
/**
 * A ready set of options.
 */
export interface OptionsPreset {
  label: Text;
  options: Record<string, any>;
}
/**
 * A sheet with its defaults filled in. The lists are empty unless they were asked for.
 */
export interface CheckedSheet {
  sheet: Record<string, any>;
  fields: Field[];
}
/**
 * Ready people and gear, and the statuses that can be set by hand.
 */
export interface Presets {
  people: ReadyMade[];
  gear: ReadyMade[];
  statuses: Labelled[];
}
/**
 * A ready sheet or item.
 */
export interface ReadyMade {
  id: string;
  label: Text;
  data: Record<string, any>;
}
/**
 * Something with a name in the catalogue.
 */
export interface Labelled {
  id: string;
  label: Text;
}
/**
 * The ids of some statuses.
 */
export interface Statuses {
  statuses: string[];
}
/**
 * Holds `effects`, or a `request`, or a reason why there is neither.
 */
export interface CommandResult {
  effects?: Effect[];
  cards?: Card[];
  request?: DiceRequest | ChoiceRequest | ReviewRequest | LookupRequest;
  params?: Record<string, any>;
  run?: number;
  stale?: true;
  needs_whole_cards?: true;
  refused?: Refused;
  notice?: string;
  cancelled?: true;
}
/**
 * A slot, and what it should hold.
 */
export interface Effect {
  kind: "sheet" | "item" | "gear" | "status" | "place" | "presence" | "memory" | "order";
  token?: string;
  item?: string;
  key?: string;
  value: any;
}
/**
 * A card as a host stores it.
 */
export interface Card {
  format: number;
  id: string;
  title: Text;
  actor: Named | null;
  round: number;
  fight: string | null;
  veiled: boolean;
  undone: boolean;
  edited: boolean;
  editable?: boolean;
  hidden?: boolean;
  private?: boolean;
  corrects?: Corrects;
  open_to?: {
    [k: string]: string[];
  };
  label?: string;
  prose?: string;
  plays: Play[];
  offers: Offer[];
  words?: {
    [k: string]: {
      [k: string]: string;
    };
  };
  natives?: Native[];
  packed?: string;
  basis?: Record<string, any> | null;
}
/**
 * A creature, as a sentence names it.
 */
export interface Named {
  token: string;
  name: string;
  was_hidden?: boolean;
}
/**
 * What a correction did to an earlier card.
 */
export interface Corrects {
  card: string;
  how: "undone" | "edited" | "resumed";
  also?: string[];
  since: number;
}
/**
 * One action as it was played: the card's own, or one taken from its offers.
 */
export interface Play {
  action: string;
  actor: string | null;
  params?: Record<string, any>;
  user: string;
  at?: number;
  overruled: Text[];
  steps: Step[];
  paused?: Pause;
}
/**
 * A request whose prompt was closed.
 */
export interface Pause {
  key: string;
  label: Text;
  who?: string | null;
}
/**
 * A button on a card.
 */
export interface Offer {
  label: Text;
  action: string;
  actor: string | null;
  to: string | null;
  group: string;
  lit: string | null;
  play?: number;
  state?: "waiting" | "applied" | "ignored" | "passed_over";
  settled?: number;
}
/**
 * The host's own record of something that a card removed.
 */
export interface Native {
  kind: "sheet" | "item" | "gear" | "status" | "place" | "presence" | "memory" | "order";
  token?: string;
  item?: string;
  key?: string;
  native: any;
}
/**
 * Dice for someone to roll.
 */
export interface DiceRequest {
  kind: "dice";
  label: Text;
  count: number;
  sides: number;
  check: SystemRoll | null;
  key: string;
  who: string | null;
  by_gm: boolean;
}
/**
 * The game system's own roll that some dice stand for.
 */
export interface SystemRoll {
  type: "skill" | "ability" | "save" | "tool" | "attack" | "damage" | "initiative";
  id: string;
  dc?: number | null;
  advantage?: boolean;
  disadvantage?: boolean;
  edge?: -1 | 0 | 1;
  secret?: "owners" | "gm";
  critical?: boolean;
  cancelled?: string[];
}
/**
 * A choice for someone to make.
 */
export interface ChoiceRequest {
  kind: "choice";
  label: Text;
  options: Option[];
  key: string;
  who: string | null;
  by_gm: boolean;
  steps?: Step[];
  veiled?: boolean;
  earlier?: string | null;
}
/**
 * Whether to go on with an undo or an edit, whose `steps` list what it will change.
 */
export interface ReviewRequest {
  kind: "choice";
  label: Text;
  options: Option[];
  key: string;
  who: string | null;
  by_gm: boolean;
  steps?: Step[];
  veiled?: boolean;
  earlier?: string | null;
  cards: string[];
}
/**
 * A question for the game system on someone's client.
 */
export interface LookupRequest {
  kind: "lookup";
  name: string;
  about: Record<string, any>;
  key: string;
  who: string | null;
  by_gm: boolean;
}
/**
 * Why an action will not be played.
 */
export interface Refused {
  title: Text;
  who: string;
  all: Text[];
  told: Text[];
  forcible: boolean;
}
/**
 * The snapshot that a card was played on.
 */
export interface PastScene {
  snapshot: Record<string, any>;
}
/**
 * The rules that have been put in play.
 */
export interface Packs {
  packs: PackStrings[];
}
/**
 * A rule's sentences, by language and key.
 */
export interface PackStrings {
  id: string;
  strings: {
    [k: string]: {
      [k: string]: string;
    };
  };
}
/**
 * A file that can be put in play.
 */
export interface SoundRule {
  id: string;
  game: string;
}
/**
 * A file that cannot be put in play.
 */
export interface FaultyRule {
  mistake: Mistake;
}
/**
 * What is wrong with a rule's file.
 */
export interface Mistake {
  line: number | null;
  message: string;
}
/**
 * The written rules that are in play, and why the others are not.
 */
export interface PacksInPlay {
  packs: PackStrings[];
  mistakes: FileMistake[];
}
/**
 * A mistake, with the name of its file.
 */
export interface FileMistake {
  line: number | null;
  message: string;
  name: string;
}
/**
 * Whether a written rule is being played, and what it has done.
 */
export interface RuleStanding {
  state:
    | "in_play"
    | "in_place_of_shipped"
    | "off"
    | "replaced"
    | "in_conflict"
    | "stopped"
    | "faulty"
    | "not_loaded";
  other: string | null;
  mistake: Mistake | null;
  listeners: ListenerActivity[];
}
/**
 * What one listener has done since its rule was loaded.
 */
export interface ListenerActivity {
  name: string;
  event: string;
  line: number | null;
  runs: number;
  last: Text[];
  error: Text | null;
}
/**
 * A digest of a rule's file.
 */
export interface Fingerprint {
  fingerprint: string;
}
/**
 * The text of a new rule.
 */
export interface RuleSource {
  source: string;
}
/**
 * A game's options, ready to be stored.
 */
export interface ChosenOptions {
  options: Record<string, any>;
}
/**
 * Two rules that are both on, and cannot go together.
 */
export interface RefusedChoice {
  conflict: string[];
}
/**
 * The text of a file of house rules.
 */
export interface SharedFile {
  text: string;
}
/**
 * The differences, and what to store in order to load the file.
 */
export interface Compared {
  options: Record<string, any>;
  differences: RuleDifferences;
  written: StoredRule[];
}
/**
 * What loading a shared file would change.
 */
export interface RuleDifferences {
  switched_on: string[];
  switched_off: string[];
  options: OptionChange[];
  rulings: string[] | null;
  code: SharedCode[];
  left_out: LeftOut[];
}
/**
 * An option with its new value, and the value that it has now.
 */
export interface OptionChange {
  rule: string;
  field: OptionField;
  was: any;
}
/**
 * A written rule in a shared file, which the GM has yet to agree to.
 */
export interface SharedCode {
  name: string;
  source: string;
  on: boolean;
  options: Record<string, any>;
  replaces: ("written" | "shipped") | null;
}
/**
 * A rule or an option in a shared file that cannot be had here.
 */
export interface LeftOut {
  rule: string;
  option: string | null;
  why: "unknown" | "not_in_foundry" | "invalid";
}
/**
 * A written rule as a host keeps it.
 */
export interface StoredRule {
  name: string;
  game: "dnd5e" | "nwod";
  source: string;
}
/**
 * Why a file that is whole cannot be loaded here.
 */
export interface UnusableFile {
  reason: Text;
}
/**
 * The format of a campaign that can be opened.
 */
export interface CheckedFormat {
  format: number;
}
/**
 * What a campaign's encounters share, without what cannot be read.
 */
export interface CheckedShared {
  shared: Record<string, any>;
  losses: Loss[];
}
/**
 * Something that could not be read: the field that held it, and its name if it had one.
 */
export interface Loss {
  part: string;
  name: string;
}
/**
 * An encounter without what cannot be read. It is null if nothing had to change.
 */
export interface CheckedEncounter {
  encounter: Record<string, any> | null;
  losses: Loss[];
}
/**
 * A `data:image/…` address.
 */
export interface CheckedPicture {
  image: string;
}
/**
 * A sheet's size and its token's width. Both are null in a game that does not tie them.
 */
export interface TokenSize {
  size: string | null;
  width: number | null;
}
/**
 * A sheet to save as a preset.
 */
export interface PresetSheet {
  sheet: Record<string, any>;
}
/**
 * The faces of some dice.
 */
export interface Faces {
  faces: number[];
}
/**
 * The side of a cell, in other units.
 */
export interface CellDistance {
  distance: number;
}
/**
 * What is on a map, on its new grid. Nothing else is given unless every token `fits`.
 */
export interface Regridded {
  fits?: boolean;
  size?: [number, number];
  tokens?: Record<string, any>[];
  walls?: Wall[];
  difficult?: [number, number][];
  memory?: Record<string, any>;
  costs?: RegriddingCosts;
}
/**
 * What a change of map would delete or move.
 */
export interface RegriddingCosts {
  terrain: number;
  moved: string[];
  beyond_walls: string[];
  things_moved: number;
}
/**
 * A map file's `size` in whole cells, and the `extent` that its picture covers.
 */
export interface ImportedMap {
  size: [number, number];
  extent: [number, number];
  walls: Wall[];
  image: string | null;
  picture_lost: boolean;
}
/**
 * Stored cards, with only the parts that the viewer may read.
 */
export interface KnownCards {
  cards: Card[];
}
/**
 * The scene as the party sees it. Its tokens have no sheets.
 */
export interface PlayersScreen {
  cards: Card[];
  tokens: TokenData[];
  stats: {
    [k: string]: Stat[];
  };
  marks: (Badge | Caption | Track | Link | Pin)[];
  tracker: Tracker;
}
/**
 * A post's parts in their order, and what its window offers to choose.
 */
export interface Post {
  corrected: Block[];
  opening: Standing[];
  played: Block[];
  closing: Standing[];
  characters: Standing[];
  standing: string[];
  named: Named[];
  unnamed: string[];
  rounds: PostedRound[];
  has_veiled: boolean;
  mark: Record<string, any> | null;
}
/**
 * What a post says of one card.
 */
export interface Block {
  card: string;
  kind: "new" | "continued" | "corrected" | "withdrawn";
  included: boolean;
  fight: string | null;
  round: number;
  label: string;
  prose: string;
  heading: Record<string, any>;
  lines: Line[];
}
/**
 * One line of a block.
 */
export interface Line {
  text: any;
  dice?: Die[];
  ignored?: string[];
}
/**
 * A line that says how a character stands.
 */
export interface Standing {
  token: string;
  name: string;
  was_hidden?: boolean;
  side: string | null;
  hidden: boolean;
  line: any;
}
/**
 * A round that can be posted. Fights are numbered from 1.
 */
export interface PostedRound {
  fight: number;
  round: number;
}
export interface Queries {
  advice: Advice;
  rolled: ForeseenRoll;
  mobility: Mobility;
  silenced: Silenced;
  left_out: Omissions;
  worked_out: {
    [k: string]: WorkedOut;
  };
  differences: {
    [k: string]: number;
  };
  sheet: Record<string, any>;
  gear: Record<string, any>;
  roll_begun: IdentifiedRoll;
  roll_wanted: SystemMethod;
  d20: ShownD20;
  standing: Standings;
  mta_sheet: Record<string, any>;
  mta_gear: Record<string, any>;
  mta_sheet_changes: SheetWriting;
  mta_gear_changes: GearWriting;
}
/**
 * The changes, with the steps and tick boxes for the system's prompt.
 */
export interface Advice {
  report?: Report | null;
  edges?: string[];
  rules_edges?: string[];
  edge?: number;
  bonus?: number;
  cancelled_parts?: string[];
  purchases?: Purchase[];
  fields?: Field[];
  times?: number | null;
  off_hand_modifier?: boolean;
  damage?: {
    [k: string]: number;
  } | null;
  magical?: boolean;
  unresisted?: boolean;
  takes_over?: boolean;
  only_short?: boolean;
  no_hit_points?: boolean;
  hit_dice_share?: number | null;
  keeps_exhaustion?: boolean;
  steps: Step[];
  mentions: Step[];
  boxes: TickBox[];
  refused: boolean;
}
/**
 * The action to play once the system has finished.
 */
export interface Report {
  action: string;
  params: Record<string, any>;
  veiled?: boolean;
}
/**
 * Something that can be bought for a roll.
 */
export interface Purchase {
  value: any;
  label: Text | string;
  note?: Text | null;
  refusal?: Text | null;
  action: string;
  params: Record<string, any>;
  veiled?: boolean;
  grants: "advantage" | "success";
  heading: Text;
}
/**
 * A tick box. Unticking waives the rule, or the kind of modifier, that has this id.
 */
export interface TickBox {
  id: string;
  label: Text;
}
/**
 * A roll, as far as it can be settled without the referee.
 */
export interface ForeseenRoll {
  settled: SettledRoll;
  waits: boolean;
  tells: boolean;
}
/**
 * The changes, with the working for the system's message.
 */
export interface SettledRoll {
  results: (Record<string, any>[] | null)[];
  added: Terms[];
  options: Record<string, any>;
  secret: ("owners" | "gm") | null;
  armor?: {
    [k: string]: number | null;
  };
  record?: Record<string, any>;
  report?: Report;
  steps: Step[];
}
/**
 * Terms, as Foundry stores them, to append to the roll of one type of damage.
 */
export interface Terms {
  type: string;
  terms: Record<string, any>[];
}
/**
 * How a creature may move.
 */
export interface Mobility {
  may_cross: string[];
  watched: boolean;
}
/**
 * The parts of the published game that the system must not play.
 */
export interface Silenced {
  exhaustion: boolean;
  fatal_level: number | null;
  concentration: boolean;
  death_saves: boolean;
  on_rolls: string[];
}
/**
 * What the system must leave out of one d20 roll.
 */
export interface Omissions {
  statuses: string[];
  terms: string[];
}
/**
 * A creature's values after the rules' changes.
 */
export interface WorkedOut {
  values: {
    [k: string]: number;
  };
  reasons: Text[];
}
/**
 * A roll's facts, and the system's `method` that would begin the roll again.
 */
export interface IdentifiedRoll {
  facts: {
    [k: string]: string;
  };
  method: string;
  modes: string[];
}
/**
 * The system's `method` for a roll, if there is one, and the method's arguments.
 */
export interface SystemMethod {
  method: string | null;
  item?: string;
  config: {
    [k: string]: string;
  };
}
/**
 * The answer to a request for a d20.
 */
export interface ShownD20 {
  faces: number[];
  bonus: number;
  edge?: -1 | 0 | 1;
}
/**
 * The characters that the viewer controls.
 */
export interface Standings {
  characters: Standing[];
}
/**
 * No `changes` means that the actor has no place for the value.
 */
export interface SheetWriting {
  changes: ActorChanges | null;
}
/**
 * The actor's update, the updates of its items, and the data of new items.
 */
export interface ActorChanges {
  actor: Record<string, any>;
  items: Record<string, any>[];
  new: Record<string, any>[];
}
/**
 * No `changes` means that the item has no place for the value.
 */
export interface GearWriting {
  changes: Record<string, any> | null;
}
export interface Sent {
  Answer: Answer;
  Backdrop: Backdrop;
  Change: Change;
  Combat: Combat;
  TokenData: TokenData;
  Wall: Wall;
  WrittenRule: WrittenRule;
}
/**
 * A host's answer to one request.
 */
export interface Answer {
  faces?: number[];
  bonus?: number | null;
  edge?: (-1 | 0 | 1) | null;
  parts?: {
    [k: string]: number;
  } | null;
  choice?: string | null;
  value?: number | string | null;
  of?: string | null;
}
/**
 * Where a picture lies under a map, in cell widths from the map's top-left corner.
 */
export interface Backdrop {
  picture: string;
  x: number;
  y: number;
  width: number;
  height: number;
}
/**
 * A change that the game system has made, as the host read it.
 */
export interface Change {
  kind: "sheet" | "item" | "gear" | "status" | "place" | "presence" | "memory" | "order";
  token?: string;
  item?: string;
  key?: string;
  before?: any;
  after?: any;
}
/**
 * The turn order, highest Initiative first. Round 0 is a fight that has not begun.
 */
export interface Combat {
  id: string;
  round: number;
  current: string | null;
  order: Combatant[];
}
/**
 * A place in the turn order.
 */
export interface Combatant {
  token: string;
  initiative: number | null;
  turn: ("waiting" | "taking" | "paused" | "over" | "missed") | null;
}
/**
 * A token, with whoever it stands for. Sheets and memories are checked when first read.
 */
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
  side?: string | null;
  statuses?: string[];
  hidden?: boolean;
  blindsight?: number | null;
  truesight?: number | null;
  reach?: number | null;
  cells?: [number, number][] | null;
  sheet?: Record<string, any> | null;
  memory?: Record<string, any>;
  character?: string | null;
  away?: boolean;
  trail?: number[][] | null;
  moved?: number | null;
  movement?: ("walk" | "fly" | "swim" | "climb" | "burrow") | null;
}
/**
 * A wall, a window (`sight` off), a curtain (`move` off) or a door, which may be open.
 */
export interface Wall {
  from: [number, number];
  to: [number, number];
  open?: boolean;
  sight?: boolean;
  move?: boolean;
  door?: boolean;
  level?: string | null;
  terrain?: boolean;
  one_way?: boolean;
  proximity?: number | null;
  reverse_proximity?: number | null;
}
/**
 * A house rule's Python source. A stored rule runs only once the user has agreed.
 */
export interface WrittenRule {
  name: string;
  game: "dnd5e" | "nwod";
  source: string;
}
