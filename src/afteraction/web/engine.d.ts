// The data that the engine sends and takes. Written by tools/web_types.py: do not edit.

export type EngineData =
  | AdviceReport
  | ArmyUnits
  | Askable
  | AuditReport
  | Both
  | Creation
  | Dispute
  | Failure
  | Listing
  | Meant
  | News
  | NextAssault
  | OddsReport
  | Preview
  | QuickOddsReport
  | Reachable
  | Rehearsal
  | Reply
  | ScenarioForm
  | Seat
  | Seated
  | Shared
  | Showing
  | Submission
  | Telling
  | Terms;
/**
 * @minItems 2
 * @maxItems 3
 */
export type Section = [string, Row[]] | [string, Row[], string];
/**
 * `share` is the length of its bar, if it has one.
 *
 * @minItems 2
 * @maxItems 4
 */
export type Row = [string, string] | [string, string, number | null] | [string, string, number | null, string];
/**
 * A child that is a string is text, and never markup.
 *
 * @minItems 3
 * @maxItems 3
 */
export type Shape = [
  string,
  {
    [k: string]: unknown;
  },
  (Shape | string)[]
];

/**
 * `section` is the same as a table, with a row for each of `moves`, which `--json` leaves out.
 */
export interface AdviceReport {
  side: string;
  moves: AdvisedMove[];
  why: string;
  runs: number;
  play: {
    [k: string]: "default" | "good";
  };
  seq: number;
  seed: string;
  warnings: string[];
  section?: Section;
}
/**
 * `move` is notation, with a line for each of `commands`. `same` holds other moves that come to the same.
 *
 * `value` is for the side that is advised; `win` and `losses` are by side. One that is `level` cannot be told apart
 * from the best, and `default` is set if default play's answer is this one or among `same`.
 */
export interface AdvisedMove {
  move: string;
  commands: (
    | Charge
    | Hold
    | Done
    | Roll
    | Allocate
    | AntiTank
    | Take
    | Counterattack
    | BreakOff
    | Move
    | Fire
    | Sacrifice
    | Breakthrough
  )[];
  value: number;
  win: {
    [k: string]: number;
  };
  win_interval: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  losses: {
    [k: string]: number;
  };
  no_winner: number;
  no_winner_by: {
    [k: string]: number;
  };
  level: boolean;
  default: boolean;
  same: string[];
}
/**
 * Move a team towards an enemy. With no route the engine plans one; an empty route stays put.
 */
export interface Charge {
  type: "charge";
  team: string;
  enemy: string;
  route?: [number, number][] | null;
  facing?: number | null;
}
/**
 * Keep a team out of this round's moves and rolls.
 */
export interface Hold {
  type: "hold";
  team: string;
}
/**
 * Close the open decision, leaving the other teams where they are.
 */
export interface Done {
  type: "done";
}
/**
 * Dice from the table, or a `count` of them. With neither, the engine draws them and logs them as `drawn`.
 */
export interface Roll {
  type: "roll";
  /**
   * @maxItems 4000
   */
  dice?: Die[];
  drawn?: boolean;
  count?: Count | null;
}
export interface Die {
  face: number | ("bailed" | "destroyed" | "fail" | "hit" | "miss" | "pass" | "saved");
  team?: string | null;
}
/**
 * How many dice had a result, where their faces are forgotten.
 */
export interface Count {
  number: number;
  result: "fail" | "hit" | "miss" | "pass" | "saved";
}
/**
 * Place the hits, one target for each.
 */
export interface Allocate {
  type: "allocate";
  /**
   * @maxItems 800
   */
  targets: Target[];
}
export interface Target {
  team: string;
  scorer?: string | null;
}
/**
 * Name the guns that use their Anti-tank against Side armour.
 */
export interface AntiTank {
  type: "anti-tank";
  /**
   * @maxItems 400
   */
  teams: string[];
}
/**
 * Take the place of an enemy that was just removed.
 */
export interface Take {
  type: "take";
  team: string;
  enemy: string;
}
/**
 * Fight on with these platoons, or with all that may. The rest break off.
 */
export interface Counterattack {
  type: "counterattack";
  /**
   * @maxItems 400
   */
  platoons?: string[];
}
/**
 * Every Defending platoon breaks off.
 */
export interface BreakOff {
  type: "break-off";
}
/**
 * Move a team that breaks off or consolidates.
 */
export interface Move {
  type: "move";
  team: string;
  /**
   * @minItems 1
   * @maxItems 64
   */
  route: [[number, number], ...[number, number][]];
  facing?: number | null;
}
/**
 * Give Defensive Fire with these teams, or with all that may.
 */
export interface Fire {
  type: "fire";
  /**
   * @maxItems 400
   */
  shooters?: Shooter[];
}
/**
 * `weapon` is the one to fire at its full ROF; by default, the best.
 */
export interface Shooter {
  team: string;
  weapon?: string | null;
}
/**
 * Destroy a team of one's own to take a failed Motivation test again.
 */
export interface Sacrifice {
  type: "sacrifice";
  team: string;
}
/**
 * Charge a fresh enemy instead of consolidating.
 */
export interface Breakthrough {
  type: "breakthrough";
}
/**
 * `rules` is the rule set that plays these teams.
 */
export interface ArmyUnits {
  rules: string;
  units: ArmyUnit[];
  skipped: Skipped[];
}
export interface ArmyUnit {
  name: string;
  teams: ArmyTeam[];
}
/**
 * `count` is how many a roster has. `fields` holds its keys for each choice of a scenario's `units`.
 */
export interface ArmyTeam {
  name: string;
  count: number | null;
  lines: string[];
  fields: {
    [k: string]: {
      [k: string]: unknown;
    };
  };
}
export interface Skipped {
  name: string;
  why: string;
  unit?: string;
}
/**
 * What a form may offer under one revision of a rule set. `distances` are in words, and `profiles` give kinds.
 *
 * `steps_not_played` are questions that need no facts, as the answer is that there is no such step.
 * `facts_not_played` would be refused.
 */
export interface Askable {
  rules: string;
  revision: number;
  questions: string[];
  distances: {
    [k: string]: string;
  };
  profiles: {
    [k: string]: string;
  };
  specials: string[];
  options: string[];
  steps_not_played: string[];
  facts_not_played: string[];
}
/**
 * After a `fault`, it covers as much of the log as can be trusted. `lines` is prose, which `--json` leaves out.
 */
export interface AuditReport {
  phase:
    | "Allocate"
    | "BreakOff"
    | "ChargeIntoContact"
    | "CheckWin"
    | "Consolidate"
    | "Counterattack"
    | "DefensiveFire"
    | "Ended"
    | "MarkDestroyed"
    | "Morale"
    | "Motivation"
    | "RollToHit"
    | "Saves"
    | "TankTerror";
  round: number;
  assaulting: string;
  winner: string | null;
  pending: PendingSummary | null;
  units: "cm" | "in";
  teams: {
    [k: string]: TeamSummary;
  };
  platoons: {
    [k: string]: PlatoonSummary;
  };
  phases: (
    | "Allocate"
    | "BreakOff"
    | "ChargeIntoContact"
    | "CheckWin"
    | "Consolidate"
    | "Counterattack"
    | "DefensiveFire"
    | "Ended"
    | "MarkDestroyed"
    | "Morale"
    | "Motivation"
    | "RollToHit"
    | "Saves"
    | "TankTerror"
  )[];
  breaches: BreachIncident[];
  rulings: RulingIncident[];
  seq: number;
  head: string;
  torn: number;
  warnings: string[];
  clean: boolean;
  verdict: string;
  fault: Fault | null;
  stopped: boolean;
  undos: IncidentSummary[];
  assumed: IncidentSummary[];
  close_calls: CloseCallReport[];
  dice: DiceReport;
  typed_rolls: TypedRoll[];
  meta: {
    [k: string]: string;
  };
  impact?: ImpactReport[];
  luck?: {
    [k: string]: LuckReport;
  };
  lines?: string[];
}
/**
 * `dice` counts those that are due.
 */
export interface PendingSummary {
  kind:
    "allocate" | "charge" | "consolidate" | "fire" | "respond" | "roll" | "sacrifice" | "take" | "weapon" | "withdraw";
  side: string;
  dice: number;
  purpose:
    | (
        | "banzai"
        | "bog"
        | "crew"
        | "cross"
        | "fire"
        | "firepower"
        | "hit"
        | "morale"
        | "motivation"
        | "passenger"
        | "remount"
        | "save"
        | "save-again"
        | "second-hit"
        | "second-save"
        | "terror"
      )
    | null;
}
/**
 * `at` is in the game's units, and `facing` in degrees.
 */
export interface TeamSummary {
  status: "active" | "bailed" | "bogged" | "removed" | "wrecked";
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  facing: number;
}
export interface PlatoonSummary {
  pinned: boolean;
  broken_off: boolean;
}
/**
 * A breach, and the move that made it.
 */
export interface BreachIncident {
  rule: string;
  basis: "book" | "house" | "reading" | "secondary" | "unconfirmed";
  message: string;
  facts: {
    [k: string]:
      | number
      | string
      | string[]
      | {
          [k: string]: number;
        };
  };
  alternative:
    | (
        | Charge
        | Hold
        | Done
        | Roll
        | Allocate
        | AntiTank
        | Take
        | Counterattack
        | BreakOff
        | Move
        | Fire
        | Sacrifice
        | Breakthrough
        | Auto
        | Place
        | SetStatus
        | Undo
        | Redo
        | Switch
        | Propose
        | Note
        | Phrase
        | Reveal
        | Ruling
        | LetStand
        | Assumed
      )
    | null;
  instead: string | null;
  seq: number | null;
  line: number | null;
  round: number;
  phase:
    | "Allocate"
    | "BreakOff"
    | "ChargeIntoContact"
    | "CheckWin"
    | "Consolidate"
    | "Counterattack"
    | "DefensiveFire"
    | "Ended"
    | "MarkDestroyed"
    | "Morale"
    | "Motivation"
    | "RollToHit"
    | "Saves"
    | "TankTerror";
  undone: boolean;
  move: string;
}
/**
 * Answer or finish the open decision by default play or good play. The log holds what that turned out to be.
 */
export interface Auto {
  type: "auto";
  play?: "default" | "good";
}
/**
 * Correct where a team stands. Only as a ruling.
 */
export interface Place {
  type: "place";
  team: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  facing?: number | null;
}
/**
 * Correct a team's status. Only as a ruling.
 */
export interface SetStatus {
  type: "set";
  team: string;
  status: "active" | "bailed" | "bogged" | "removed" | "wrecked";
}
/**
 * Take back some submissions, or go back to a seq, or to the latest start of a phase.
 */
export interface Undo {
  type: "undo";
  steps?: number;
  to?:
    | number
    | (
        | "Allocate"
        | "BreakOff"
        | "ChargeIntoContact"
        | "CheckWin"
        | "Consolidate"
        | "Counterattack"
        | "DefensiveFire"
        | "Ended"
        | "MarkDestroyed"
        | "Morale"
        | "Motivation"
        | "RollToHit"
        | "Saves"
        | "TankTerror"
      )
    | null;
}
/**
 * Put back the submission that was last taken back from here.
 */
export interface Redo {
  type: "redo";
}
/**
 * Go to the batch that ends at a seq, on any branch.
 */
export interface Switch {
  type: "switch";
  to: number;
}
/**
 * Ask the other side to agree to go to a seq. It agrees by going there; anything else declines.
 */
export interface Propose {
  type: "propose";
  to: number;
  side: string;
}
/**
 * A remark on an event: by default, the latest.
 */
export interface Note {
  type: "note";
  text: string;
  seq?: number | null;
}
/**
 * Stir a side's own words into sealed dice, before the first roll.
 */
export interface Phrase {
  type: "phrase";
  side: string;
  text: string;
}
/**
 * Publish the secret of sealed dice. Only notes may follow.
 */
export interface Reveal {
  type: "reveal";
}
/**
 * Let a move stand although it breaks a rule.
 */
export interface Ruling {
  type: "ruling";
  command:
    | Charge
    | Hold
    | Done
    | Roll
    | Allocate
    | AntiTank
    | Take
    | Counterattack
    | BreakOff
    | Move
    | Fire
    | Sacrifice
    | Breakthrough
    | Auto
    | Place
    | SetStatus
    | Undo
    | Redo
    | Switch
    | Propose
    | Note
    | Phrase
    | Reveal;
  reason?: string;
  by?: string;
}
/**
 * Record a move as it was played. Unlike a ruling this excuses nothing: audit lists its breaches.
 */
export interface LetStand {
  type: "let-stand";
  command:
    | Charge
    | Hold
    | Done
    | Roll
    | Allocate
    | AntiTank
    | Take
    | Counterattack
    | BreakOff
    | Move
    | Fire
    | Sacrifice
    | Breakthrough
    | Auto
    | Place
    | SetStatus
    | Undo
    | Redo
    | Switch
    | Propose
    | Note
    | Phrase
    | Reveal;
}
/**
 * An answer that nobody gave, filled in by default play on the way to a roll.
 */
export interface Assumed {
  type: "assumed";
  command:
    | Charge
    | Hold
    | Done
    | Roll
    | Allocate
    | AntiTank
    | Take
    | Counterattack
    | BreakOff
    | Move
    | Fire
    | Sacrifice
    | Breakthrough;
}
/**
 * `allowed` lists the breaches that it let stand. The fields from `rule` to `instead` repeat the first, if any.
 */
export interface RulingIncident {
  by: string | null;
  reason: string | null;
  rule: string | null;
  basis: ("book" | "house" | "reading" | "secondary" | "unconfirmed") | null;
  message: string | null;
  facts: {
    [k: string]:
      | number
      | string
      | string[]
      | {
          [k: string]: number;
        };
  } | null;
  alternative:
    | (
        | Charge
        | Hold
        | Done
        | Roll
        | Allocate
        | AntiTank
        | Take
        | Counterattack
        | BreakOff
        | Move
        | Fire
        | Sacrifice
        | Breakthrough
        | Auto
        | Place
        | SetStatus
        | Undo
        | Redo
        | Switch
        | Propose
        | Note
        | Phrase
        | Reveal
        | Ruling
        | LetStand
        | Assumed
      )
    | null;
  instead: string | null;
  seq: number | null;
  line: number | null;
  round: number;
  phase:
    | "Allocate"
    | "BreakOff"
    | "ChargeIntoContact"
    | "CheckWin"
    | "Consolidate"
    | "Counterattack"
    | "DefensiveFire"
    | "Ended"
    | "MarkDestroyed"
    | "Morale"
    | "Motivation"
    | "RollToHit"
    | "Saves"
    | "TankTerror";
  undone: boolean;
  move: string;
  allowed: BreachSummary[];
}
/**
 * `instead` is the `alternative` in notation.
 */
export interface BreachSummary {
  rule: string;
  basis: "book" | "house" | "reading" | "secondary" | "unconfirmed";
  message: string;
  facts: {
    [k: string]:
      | number
      | string
      | string[]
      | {
          [k: string]: number;
        };
  };
  alternative:
    | (
        | Charge
        | Hold
        | Done
        | Roll
        | Allocate
        | AntiTank
        | Take
        | Counterattack
        | BreakOff
        | Move
        | Fire
        | Sacrifice
        | Breakthrough
        | Auto
        | Place
        | SetStatus
        | Undo
        | Redo
        | Switch
        | Propose
        | Note
        | Phrase
        | Reveal
        | Ruling
        | LetStand
        | Assumed
      )
    | null;
  instead: string | null;
}
/**
 * Why a log cannot be trusted from `seq` on.
 *
 * `chain`: its bytes changed. `forged`: the chain holds, but the rules or the seed give something else.
 * `receipt`: it does not end with the expected hash.
 */
export interface Fault {
  kind: "chain" | "forged" | "receipt";
  seq: number;
  cause: string;
}
/**
 * `seq` is null for a move that was refused. `line` is its line in a record.
 */
export interface IncidentSummary {
  seq: number | null;
  line: number | null;
  round: number;
  phase:
    | "Allocate"
    | "BreakOff"
    | "ChargeIntoContact"
    | "CheckWin"
    | "Consolidate"
    | "Counterattack"
    | "DefensiveFire"
    | "Ended"
    | "MarkDestroyed"
    | "Morale"
    | "Motivation"
    | "RollToHit"
    | "Saves"
    | "TankTerror";
  undone: boolean;
  move: string;
}
export interface CloseCallReport {
  seq: number;
  round: number;
  rule: string;
  basis: "book" | "house" | "reading" | "secondary" | "unconfirmed";
  stake:
    | "assaulting"
    | "breakthrough"
    | "can-be-hit"
    | "caught"
    | "consolidates"
    | "defending"
    | "launch"
    | "must-break-off"
    | "rolls"
    | "special-rule"
    | "takes-position"
    | "wins";
  team: string;
  other: string;
  distance: number;
  limit: number;
  within: boolean;
  message: string;
}
/**
 * How the dice were come by. `recomputed` of the `drawn` were checked against the seed.
 */
export interface DiceReport {
  mode: "sealed" | "seeded" | "table";
  typed: number;
  reported: number;
  drawn: number;
  recomputed: number;
}
/**
 * `undone` is set if it is off the current line of play.
 */
export interface TypedRoll {
  seq: number;
  round: number;
  side: string;
  purpose:
    | "banzai"
    | "bog"
    | "crew"
    | "cross"
    | "fire"
    | "firepower"
    | "hit"
    | "morale"
    | "motivation"
    | "passenger"
    | "remount"
    | "save"
    | "save-again"
    | "second-hit"
    | "second-save"
    | "terror";
  faces: (number | ("bailed" | "destroyed" | "fail" | "hit" | "miss" | "pass" | "saved"))[];
  undone: boolean;
}
/**
 * `played` is null for a move with no clear effect. With `fresh_dice`, the legal roll was thrown afresh.
 */
export interface ImpactReport {
  seq: number | null;
  line: number | null;
  round: number;
  phase:
    | "Allocate"
    | "BreakOff"
    | "ChargeIntoContact"
    | "CheckWin"
    | "Consolidate"
    | "Counterattack"
    | "DefensiveFire"
    | "Ended"
    | "MarkDestroyed"
    | "Morale"
    | "Motivation"
    | "RollToHit"
    | "Saves"
    | "TankTerror";
  undone: boolean;
  move: string;
  rule: string;
  played: Estimate | null;
  legal: Estimate;
  fresh_dice: boolean;
}
/**
 * How `runs` assaults ended, by side. Losses count from the scenario's start. Intervals are at 95%.
 */
export interface Estimate {
  runs: number;
  win: {
    [k: string]: number;
  };
  win_interval: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  no_winner: number;
  losses: {
    [k: string]: number;
  };
  losses_interval: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  rounds: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  rounds_interval: [number, number];
  no_winner_by: {
    [k: string]: number;
  };
  value: {
    [k: string]: number;
  };
  play: {
    [k: string]: "default" | "good";
  };
}
/**
 * Of `dice`, `made` made their score. `at_most` and `at_least` are fair dice's chances to do as badly, or well.
 */
export interface LuckReport {
  dice: number;
  made: number;
  expected: Exact;
  at_most: Exact;
  at_least: Exact;
}
/**
 * `exact` is the same as a fraction, unless that is too long to write.
 */
export interface Exact {
  value: number;
  exact: string | null;
}
export interface Both {
  text: string;
  scenario: {
    [k: string]: unknown;
  };
}
/**
 * `scenario` is the text of a scenario file, or its structure. A `seed` makes the dice seeded.
 */
export interface Creation {
  scenario:
    | string
    | {
        [k: string]: unknown;
      };
  dice?: ("sealed" | "seeded" | "table") | null;
  seed?: string | null;
  table?: string | null;
}
/**
 * `telling` covers what can be trusted. `bad_entry` is the line that failed, as text.
 *
 * `cut_short` warns of a log that ends in the middle of a batch, whose verdict is on the rest.
 *
 * `file` is what was handed over, unpacked. A scenario with no record has nothing to judge: its text is `scenario`.
 */
export interface Dispute {
  file: string;
  is_log: boolean;
  verdict: string[];
  clean?: boolean;
  cut_short?: string | null;
  fault?: Fault | null;
  bad_entry?: string | null;
  telling?: Telling | null;
  scenario?: string | null;
}
/**
 * All that the page holds in one language. `words` translates the page's own text. It opens at the seq `opens`.
 */
export interface Telling {
  film: Storyboard;
  verdict: string[];
  words: {
    [k: string]: string;
  };
  chances: Chances | null;
  opens: number;
}
/**
 * `current` lists the batches of the current line of play. `rules` cites and words each rule that is named.
 *
 * `house_rules` are the scenario's own among them. `styles` has that of each side, and `facts` say how and where the
 * assault was played.
 */
export interface Storyboard {
  title: string;
  meta: {
    [k: string]: string;
  };
  seq: number;
  head: string;
  sides: string[];
  legend: {
    [k: string]: string;
  };
  layers: string[];
  diagram: Shape;
  standing: string;
  losses: string[];
  current: number[];
  branches: Line[];
  frames: Frame[];
  rules: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [string, string];
  };
  house_rules: string[];
  styles: string[];
  facts: string[];
}
/**
 * A branch, by the seqs that end its batches.
 */
export interface Line {
  tip: number;
  fork: number;
  current: boolean;
  standing: string;
  batches: number[];
}
/**
 * `changes` turn the pieces of the frame before into this one's; null removes one. The first frame is whole.
 *
 * `specials` are the special rules that set the scores of its dice. `throws` are the dice that lie on the table from
 * this frame on, and are left out if they are those of the frame before. `focus` are the teams that it concerns.
 */
export interface Frame {
  seq: number;
  batch: number;
  round: number;
  phase: string;
  heading: string;
  lines: string[];
  /**
   * @minItems 4
   * @maxItems 4
   */
  box: [number, number, number, number];
  changes: {
    [k: string]: Shape | null;
  };
  rule?: string | null;
  dice?: DieShown[];
  marks?: Mark[];
  aside?: boolean;
  specials?: string[];
  throws?: Throw[] | null;
  focus?: string[];
}
export interface DieShown {
  face: number | ("bailed" | "destroyed" | "fail" | "hit" | "miss" | "pass" | "saved");
  name: string;
  needs: string;
  result: string;
  good: boolean;
}
export interface Mark {
  kind: "breach" | "close" | "ruling";
  rule: string;
  text: string;
}
/**
 * `style` is that of the side that rolled. `again` says why another throw follows from this one, if one does.
 */
export interface Throw {
  seq: number;
  style: string;
  caption: string;
  dice: DieShown[];
  again?: string;
}
/**
 * `batches` is by the seq that ends each.
 */
export interface Chances {
  note: string;
  batches: {
    [k: string]: BatchChances;
  };
}
/**
 * Each side's chance to win, with the same in words. `rest` words that of no winner, if there is any.
 */
export interface BatchChances {
  sides: [number, string][];
  rest: string;
}
export interface Failure {
  error: Problem;
}
/**
 * `code` is stable. `seq` is where the log now ends, where it is damaged, or where a proposal would lead.
 */
export interface Problem {
  code: string;
  message: string;
  seq?: number | null;
  breaches?: Breach[];
  rulable?: boolean | null;
  instead?: string | null;
}
/**
 * The rule, the numbers (lengths in micrometres) and a command that would have been legal.
 */
export interface Breach {
  rule: string;
  basis: "book" | "house" | "reading" | "secondary" | "unconfirmed";
  message: string;
  facts: {
    [k: string]:
      | number
      | string
      | string[]
      | {
          [k: string]: number;
        };
  };
  alternative:
    | (
        | Charge
        | Hold
        | Done
        | Roll
        | Allocate
        | AntiTank
        | Take
        | Counterattack
        | BreakOff
        | Move
        | Fire
        | Sacrifice
        | Breakthrough
        | Auto
        | Place
        | SetStatus
        | Undo
        | Redo
        | Switch
        | Propose
        | Note
        | Phrase
        | Reveal
        | Ruling
        | LetStand
        | Assumed
      )
    | null;
}
/**
 * Newest first. Send `next` as `before` for the following page.
 */
export interface Listing {
  assaults: Listed[];
  next: number | null;
}
/**
 * `title` and `meta` are as the scenario has them, and `name`, `sides`, `table` and `standing` are fit to show.
 *
 * `order` grows with each one that is created. `open` says that a decision waits.
 * `last_move` is in seconds since 1970.
 */
export interface Listed {
  id: string;
  title: string;
  meta: {
    [k: string]: string;
  };
  order: number;
  name: string;
  sides: string[];
  table: string | null;
  standing: string;
  open: boolean;
  last_move: number | null;
}
export interface Meant {
  command: Charge | Move | Take | Place;
}
/**
 * It is sent again every `heartbeat` seconds. A table with no assault that can be read has no `assault`.
 */
export interface News {
  heartbeat: number;
  assault?: string | null;
  seq?: number;
  last_move?: number | null;
}
/**
 * One scenario as a file's `text` and as its structure. `notes` say what was kept and what was cleared.
 *
 * `attackers` are the platoons that have a team left, each with what a person reads for it.
 */
export interface NextAssault {
  text: string;
  scenario: {
    [k: string]: unknown;
  };
  notes: string[];
  attackers: {
    [k: string]: string;
  };
}
/**
 * `round` is null once the assault has ended. `cut_short` is set if the time limit stopped the runs.
 *
 * `sections` is the same as a table, which `--json` leaves out.
 */
export interface OddsReport {
  seq: number;
  seed: string;
  runs: number;
  win: {
    [k: string]: number;
  };
  win_interval: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  no_winner: number;
  losses: {
    [k: string]: number;
  };
  losses_interval: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  rounds: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  rounds_interval: [number, number];
  no_winner_by: {
    [k: string]: number;
  };
  value: {
    [k: string]: number;
  };
  play: {
    [k: string]: "default" | "good";
  };
  round: RoundReport | null;
  choices: ChoiceReport[];
  warnings: string[];
  cut_short: boolean;
  sections?: Section[];
}
/**
 * For `side`, up to the Motivation test. A figure is null where there are too many throws to count.
 *
 * `hits` and `losses` hold the chance of each count, from 0 up.
 */
export interface RoundReport {
  round: number;
  side: string;
  hits: Exact[] | null;
  losses: Exact[] | null;
  win_now: Exact | null;
  test: Exact | null;
  motivation: {
    [k: string]: Exact;
  };
}
/**
 * One that is `level` cannot be told apart from the first, which is the best.
 */
export interface ChoiceReport {
  move: string;
  command:
    | Charge
    | Hold
    | Done
    | Roll
    | Allocate
    | AntiTank
    | Take
    | Counterattack
    | BreakOff
    | Move
    | Fire
    | Sacrifice
    | Breakthrough;
  default: boolean;
  level: boolean;
  runs: number;
  win: {
    [k: string]: number;
  };
  win_interval: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  no_winner: number;
  losses: {
    [k: string]: number;
  };
  losses_interval: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  rounds: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  rounds_interval: [number, number];
  no_winner_by: {
    [k: string]: number;
  };
  value: {
    [k: string]: number;
  };
  play: {
    [k: string]: "default" | "good";
  };
}
/**
 * `at` is where the team in hand ended up, in the game's units. `handle`, which turns it, is on the board.
 */
export interface Preview {
  pieces: {
    [k: string]: Shape;
  };
  layers: string[];
  /**
   * @minItems 4
   * @maxItems 4
   */
  box: [number, number, number, number];
  legend: {
    [k: string]: string;
  };
  fault: string | null;
  warnings: string[];
  at?: [number, number] | null;
  handle?: [number, number] | null;
  distances?: string;
  laid?: Laid[];
}
export interface Laid {
  id: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  facing: number;
}
/**
 * The sides are called `attacker` and `defender`. `understood` says in words how the request was read.
 */
export interface QuickOddsReport {
  seq: number;
  seed: string;
  runs: number;
  win: {
    [k: string]: number;
  };
  win_interval: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  no_winner: number;
  losses: {
    [k: string]: number;
  };
  losses_interval: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  rounds: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  rounds_interval: [number, number];
  no_winner_by: {
    [k: string]: number;
  };
  value: {
    [k: string]: number;
  };
  play: {
    [k: string]: "default" | "good";
  };
  round: RoundReport | null;
  choices: ChoiceReport[];
  warnings: string[];
  cut_short: boolean;
  sections?: Section[];
  understood: string[];
}
/**
 * The enemies that a team could charge, the same in words, and its routes as shapes.
 *
 * While teams break off, the words and shapes are of how far it may move.
 */
export interface Reachable {
  enemies: string[];
  words: string;
  pieces: {
    [k: string]: Shape;
  };
}
/**
 * `caught` says who would be Destroyed for failing to break off. `instead` labels a legal move.
 *
 * `appeal` is the note that asks the referee to let the move stand. Each is empty where there is none.
 */
export interface Rehearsal {
  caught?: string;
  objections?: Objection[];
  instead?: string;
  appeal?: string;
}
/**
 * `rule` names the one that is broken, with its basis. It is empty where the move is only unclear.
 */
export interface Objection {
  message: string;
  rule?: string;
}
/**
 * `lines` are to be read aloud, and `answer` is the same as data. `legal` is false if what was proposed is not.
 */
export interface Reply {
  lines: string[];
  rules: {
    [k: string]: "book" | "house" | "reading" | "secondary" | "unconfirmed";
  };
  answer: AnswerData;
  legal: boolean;
}
/**
 * Each kind of question has its own fields.
 *
 * allocate: `allocations`, `more` and `breaks`.
 * save: `top` and `side`, by the die's face; or only `save`, for a team that has none; or only `breaks`.
 * motivation: `test` and `may_counterattack`, by platoon, which is null until the last die is known.
 * terror and morale: `test`, `needs` and `passed`, which is null until the last die is known.
 * fire: `shots`, `saves`, `to_stop` (in vehicles if `armour`, else in hits) and `stopped`, null if that is open.
 * hit: `to_hit`, the score by team, which is null for one that does not roll.
 * win: `won`, and the teams that are close but `ignored`.
 * caught: `caught`.
 */
export interface AnswerData {
  allocations?: string[][];
  more?: boolean;
  breaks?: string[];
  save?: null;
  top?: {
    [k: string]: "bailed" | "destroyed" | "saved";
  };
  side?: {
    [k: string]: FirepowerEffects;
  } | null;
  test?: boolean;
  may_counterattack?: {
    [k: string]: boolean | null;
  };
  needs?: number | null;
  passed?: boolean | null;
  shots?: DiceOfAWeapon[];
  saves?: SaveAgainstFire[];
  to_stop?: number;
  armour?: boolean;
  stopped?: boolean | null;
  to_hit?: {
    [k: string]: number | null;
  };
  won?: boolean;
  ignored?: string[];
  caught?: string[];
}
/**
 * What a hit does if the Firepower test is passed, and if it is failed.
 */
export interface FirepowerEffects {
  pass: "bailed" | "destroyed" | "saved";
  fail: "bailed" | "destroyed" | "saved";
}
export interface DiceOfAWeapon {
  team: string;
  weapon: string;
  dice: number;
  needs: number;
}
/**
 * What one hit by the weapon does to the team, which is named as in the lines, by the face of its save.
 */
export interface SaveAgainstFire {
  team: string;
  weapon: string;
  faces: {
    [k: string]: FirepowerEffects;
  };
}
export interface ScenarioForm {
  title?: string;
  units: "cm" | "in";
  rules?: "v3-core" | "v3-full" | "v4";
  revision?: number | null;
  attacker: string;
  gap?: number | null;
  laid_out?: boolean;
  options?: OptionsForm | null;
  meta?: {
    [k: string]: string;
  };
  /**
   * @maxItems 50
   */
  armies?: string[];
  profiles?: {
    [k: string]: ProfileForm;
  };
  specials?: {
    [k: string]: HouseRuleForm;
  };
  start?: StartForm | null;
  /**
   * @maxItems 400
   */
  platoons: PlatoonForm[];
  /**
   * @maxItems 2000
   */
  terrain?: TerrainForm[];
  record?: RecordForm | null;
}
export interface OptionsForm {
  tolerance?: number | null;
  slack?: number | null;
  defending_range?: number | null;
  break_off_clearance?: number | null;
  consolidate_move?: number | null;
  hit_reach?: ("any" | "scorer") | null;
  failed_firepower?: ("bailed" | "none") | null;
  undo_dice?: ("free" | "ruling") | null;
  launch?: boolean | null;
  tank_terror?: boolean | null;
  bogging?: boolean | null;
  sight?: boolean | null;
  hit_tanks?: boolean | null;
  defensive_fire?: boolean | null;
  re_rolls?: boolean | null;
  independent_teams?: boolean | null;
  breakthrough?: boolean | null;
  morale?: boolean | null;
  special_rules?: boolean | null;
  breakthrough_range?: number | null;
  across_obstacles?: boolean | null;
  mobility?: boolean | null;
  mixed_ratings?: boolean | null;
  stalemate?: boolean | null;
  remembered_dice?: boolean | null;
  vehicle_weapons?: boolean | null;
  arcs?: boolean | null;
  flame?: boolean | null;
  openings?: boolean | null;
  passengers?: boolean | null;
  slow_going?: boolean | null;
  bunkers?: boolean | null;
}
export interface ProfileForm {
  rating?: string | null;
  skill?: (("conscript" | "trained" | "veteran") | number) | null;
  motivation?: (("confident" | "fearless" | "reluctant") | number) | null;
  hit_on?: number | null;
  assault?: number | null;
  counterattack?: number | null;
  remount?: number | null;
  profile?: string | null;
  unit?: string | null;
  kind?: ("gun" | "infantry" | "man-packed" | "nest" | "pillbox" | "tank" | "transport" | "turret-bunker") | null;
  base?: ("large" | "medium" | "small") | [number, number] | null;
  armour?: Armour | null;
  tank_assault?: number;
  /**
   * @maxItems 8
   */
  weapons?: WeaponForm[];
  mortar?: boolean;
  move?: number | null;
  concealed?: boolean;
  independent?: boolean;
  warrior?: boolean;
  /**
   * @maxItems 50
   */
  special?: string[];
  mobility?:
    | (
        | "half-tracked"
        | "immobile"
        | "jeep"
        | "light-gun"
        | "light-tank"
        | "slow-tank"
        | "slow-wheeled"
        | "standard-tank"
        | "very-slow-tank"
        | "wheeled"
      )
    | null;
  slits?: ("front" | "left" | "rear" | "right")[] | null;
  save?: number | null;
  cross?: number | null;
  heavy_weapon?: boolean;
}
export interface Armour {
  front: number;
  side: number;
  top: number;
}
export interface WeaponForm {
  name: string;
  rof: number;
  anti_tank: number;
  firepower: number;
  range?: number | null;
  pinned_rof?: number | null;
  machine_gun?: boolean | null;
  arc?: ("all-round" | "front-180" | "front-90" | "rear-180") | null;
  flame?: boolean;
  moving_rof?: number | null;
  limited?: number | null;
}
export interface HouseRuleForm {
  text: string;
  hit_score?: number | null;
  charge?: number | null;
  tank_assault?: number | null;
  assault_save?: number | null;
  hits_to_stop?: number | null;
  /**
   * @maxItems 10
   */
  re_roll?: ("banzai" | "counterattack" | "hit" | "morale" | "terror")[];
  /**
   * @maxItems 10
   */
  ignores?: ("banzai" | "counterattack" | "crew" | "morale" | "terror")[];
}
export interface StartForm {
  round?: number;
  phase?: "Allocate" | "ChargeIntoContact" | "CheckWin" | "DefensiveFire" | "Motivation" | "RollToHit";
  assaulting?: string[];
  hits?: string[];
  held?: string[];
  broken_off?: string[];
}
export interface PlatoonForm {
  rating?: string | null;
  skill?: (("conscript" | "trained" | "veteran") | number) | null;
  motivation?: (("confident" | "fearless" | "reluctant") | number) | null;
  hit_on?: number | null;
  assault?: number | null;
  counterattack?: number | null;
  remount?: number | null;
  id: string;
  name?: string;
  side: string;
  pinned?: boolean;
  at_the_double?: boolean;
  lost?: number;
  /**
   * @maxItems 50
   */
  special?: string[];
  profile?: string | null;
  unit?: string | null;
  /**
   * @maxItems 400
   */
  teams: TeamForm[];
}
/**
 * With `count`, a row: the first is `at`, each next one a `step` on, and their ids are numbered.
 */
export interface TeamForm {
  rating?: string | null;
  skill?: (("conscript" | "trained" | "veteran") | number) | null;
  motivation?: (("confident" | "fearless" | "reluctant") | number) | null;
  hit_on?: number | null;
  assault?: number | null;
  counterattack?: number | null;
  remount?: number | null;
  profile?: string | null;
  unit?: string | null;
  kind?: ("gun" | "infantry" | "man-packed" | "nest" | "pillbox" | "tank" | "transport" | "turret-bunker") | null;
  base?: ("large" | "medium" | "small") | [number, number] | null;
  armour?: Armour | null;
  tank_assault?: number;
  /**
   * @maxItems 8
   */
  weapons?: WeaponForm[];
  mortar?: boolean;
  move?: number | null;
  concealed?: boolean;
  independent?: boolean;
  warrior?: boolean;
  /**
   * @maxItems 50
   */
  special?: string[];
  mobility?:
    | (
        | "half-tracked"
        | "immobile"
        | "jeep"
        | "light-gun"
        | "light-tank"
        | "slow-tank"
        | "slow-wheeled"
        | "standard-tank"
        | "very-slow-tank"
        | "wheeled"
      )
    | null;
  slits?: ("front" | "left" | "rear" | "right")[] | null;
  save?: number | null;
  cross?: number | null;
  heavy_weapon?: boolean;
  id: string;
  name?: string;
  at?: [number, number] | null;
  carried_by?: string | null;
  facing?: number | null;
  count?: number | null;
  step?: [number, number] | null;
  status?: "active" | "bailed" | "bogged" | "destroyed" | "removed" | "wrecked";
  shot_at?: string | null;
  moved?: boolean;
  flamed?: boolean;
  dashed?: boolean;
}
export interface TerrainForm {
  kind: "building" | "difficult" | "impassable" | "slow" | "very-difficult" | "wall";
  /**
   * @maxItems 2000
   */
  points: [number, number][];
  /**
   * In the game's units
   */
  width?: number;
  name?: string;
  openings?: [[number, number], [number, number]][] | null;
}
export interface RecordForm {
  moves?: string;
}
export interface Seat {
  seat: string;
}
export interface Seated {
  id: string;
  tokens: Tokens;
  state: StateView;
}
/**
 * Shown once. The server keeps only their hashes.
 */
export interface Tokens {
  referee: string;
  sides: {
    [k: string]: string;
  };
}
/**
 * As things stood just after `seq`. `unit` is an inch or a centimetre. `undo` and `redo` are seqs.
 */
export interface StateView {
  seq: number;
  round: number;
  phase:
    | "Allocate"
    | "BreakOff"
    | "ChargeIntoContact"
    | "CheckWin"
    | "Consolidate"
    | "Counterattack"
    | "DefensiveFire"
    | "Ended"
    | "MarkDestroyed"
    | "Morale"
    | "Motivation"
    | "RollToHit"
    | "Saves"
    | "TankTerror";
  assaulting: string;
  winner: string | null;
  standing: string;
  units: "cm" | "in";
  unit: number;
  teams: {
    [k: string]: TeamView;
  };
  platoons: {
    [k: string]: PlatoonView;
  };
  scorers: string[];
  pending: PendingView | null;
  undo?: number | null;
  redo?: number | null;
  proposal?: Proposed | null;
  lapsed?: Proposed | null;
}
/**
 * `corners` run clockwise from the front left. `hits` counts those placed on it this round.
 */
export interface TeamView {
  platoon: string;
  side: string;
  kind: "gun" | "infantry" | "man-packed" | "nest" | "pillbox" | "tank" | "transport" | "turret-bunker";
  status: "active" | "bailed" | "bogged" | "removed" | "wrecked";
  marker: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  facing: number;
  corners: [number, number][];
  role: ("assaulting" | "defending") | null;
  hits: number;
}
export interface PlatoonView {
  side: string;
  pinned: boolean;
  broken_off: boolean;
}
/**
 * The open decision. Typed routes and dice are legal too, but too many to list in `choices`.
 */
export interface PendingView {
  kind:
    "allocate" | "charge" | "consolidate" | "fire" | "respond" | "roll" | "sacrifice" | "take" | "weapon" | "withdraw";
  side: string;
  purpose:
    | (
        | "banzai"
        | "bog"
        | "crew"
        | "cross"
        | "fire"
        | "firepower"
        | "hit"
        | "morale"
        | "motivation"
        | "passenger"
        | "remount"
        | "save"
        | "save-again"
        | "second-hit"
        | "second-save"
        | "terror"
      )
    | null;
  dice: Due[];
  task: string;
  default: Choice;
  choices: Choice[];
}
/**
 * One die that is to be rolled for the team `name`, and the least face that succeeds.
 *
 * `by` is the scorer of the hit that calls for it. A die that platoons share is named for their side,
 * and `serves` lists each platoon with its own score.
 * `weapon` is the one fired, and `rule` a special rule that set the score.
 */
export interface Due {
  name: string;
  needs: number;
  by?: string | null;
  save?: Save | null;
  serves?: [string, number][];
  weapon?: string | null;
  rule?: string | null;
}
/**
 * A die plus `armour` is compared with `against`.
 */
export interface Save {
  plate: "side" | "top";
  armour: number;
  against: number;
}
/**
 * A legal command, and the same in notation.
 */
export interface Choice {
  command:
    | Charge
    | Hold
    | Done
    | Roll
    | Allocate
    | AntiTank
    | Take
    | Counterattack
    | BreakOff
    | Move
    | Fire
    | Sacrifice
    | Breakthrough;
  move: string;
}
export interface Proposed {
  type: "proposed";
  to: number;
  side: string;
}
/**
 * `link` and `qr_code` are null if the file is too long for them. `receipt` is that of a log whose chain holds.
 */
export interface Shared {
  link: string | null;
  qr_code: Shape | null;
  receipt: string | null;
}
/**
 * `labels` words each choice, by its notation. `shooters` may give Defensive Fire, each with one of its weapons.
 *
 * `meanwhile` is the decision whose moves may go on while the dice that are due wait.
 * `names` has what people call each team, by its id, and `rollers` the same for each die that is due.
 * `not_played` has the statuses and kinds of ground that these rules lack. `focus` are the teams that the open
 * decision concerns, those of its default answer first. `table` is its table's exact name.
 */
export interface Showing {
  film: Storyboard;
  state: StateView;
  labels: {
    [k: string]: string;
  };
  sealed: boolean;
  shooters: {
    [k: string]: string[];
  };
  meanwhile: Meanwhile | null;
  names: {
    [k: string]: string;
  };
  rollers: string[];
  not_played: string[];
  table: string | null;
  focus: string[];
  panel: Panel;
}
export interface Meanwhile {
  kind:
    "allocate" | "charge" | "consolidate" | "fire" | "respond" | "roll" | "sacrifice" | "take" | "weapon" | "withdraw";
  choices: Choice[];
}
/**
 * `position` is the seq at which play stands, which a note or the like leaves alone.
 *
 * `opened` is the one at which the open decision began. `weapons` has what people call each, by its name.
 * `phrases_due` are the sides that may still add a phrase to sealed dice. `change` is that of the state's proposal,
 * open or lapsed.
 */
export interface Panel {
  position: number;
  opened: number;
  weapons: {
    [k: string]: string;
  };
  hits: Hits | null;
  too_close: TooClose | null;
  phrases_due: string[];
  change: Change | null;
  appeal: Appeal | null;
}
/**
 * `targets` words every team that stands to be hit, by its id, with any armour.
 */
export interface Hits {
  each: HitToPlace[];
  targets: {
    [k: string]: string;
  };
}
/**
 * `words` name the scorer, and the weapon where that matters. `reach` are the teams that the hit could go on.
 */
export interface HitToPlace {
  scorer: string;
  words: string;
  reach: string[];
}
/**
 * The teams that would be caught if the break off ended now, in words and marked on the table.
 */
export interface TooClose {
  words: string;
  pieces: {
    [k: string]: Shape;
  };
}
/**
 * What going to another point of play would do, in the lines of the account.
 *
 * `answer` is the note with which the request was ended, if it was.
 */
export interface Change {
  taken_back: string[];
  put_back: string[];
  answer?: string;
}
/**
 * A refused move that a side has asked the referee to let stand. `pieces` draw where it would go.
 *
 * A note that begins with `to_turn_down` does so. `turned_down` is then the rest of that note.
 */
export interface Appeal {
  side: string;
  command:
    | Charge
    | Hold
    | Done
    | Roll
    | Allocate
    | AntiTank
    | Take
    | Counterattack
    | BreakOff
    | Move
    | Fire
    | Sacrifice
    | Breakthrough;
  label: string;
  objections: Objection[];
  pieces: {
    [k: string]: Shape;
  };
  to_turn_down: string;
  turned_down: string | null;
}
/**
 * `expect` is the seq at which the sender believes the log ends. A retry with the same `key` is applied once.
 */
export interface Submission {
  command?:
    | (
        | Charge
        | Hold
        | Done
        | Roll
        | Allocate
        | AntiTank
        | Take
        | Counterattack
        | BreakOff
        | Move
        | Fire
        | Sacrifice
        | Breakthrough
        | Auto
        | Place
        | SetStatus
        | Undo
        | Redo
        | Switch
        | Propose
        | Note
        | Phrase
        | Reveal
        | Ruling
        | LetStand
        | Assumed
      )
    | null;
  move?: string | null;
  expect: number;
  key?: string | null;
}
/**
 * `groups` words each option that turns a group of rules off.
 */
export interface Terms {
  rule_sets: string[];
  groups: {
    [k: string]: string;
  };
  specials: SpecialRule[];
  editions: Edition[];
}
export interface SpecialRule {
  name: string;
  text: string;
  needs_a_team: boolean;
  rules: string;
}
/**
 * The groups of rules and the special rules that one revision of a rule set has, by name.
 *
 * `groups` can be turned off, and those `always_in_play` cannot. What is `not_played` is refused: keys, kinds of
 * ground and statuses.
 */
export interface Edition {
  rules: string;
  revision: number;
  groups: string[];
  specials: string[];
  house_rules: boolean;
  always_in_play: string[];
  not_played: string[];
  options_not_played: string[];
  any_score: boolean;
}
