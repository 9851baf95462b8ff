/** A tile's number or, with two rows, its label: "5f" (front) or "5b" (back). */
export type Tile = number | string;

/** The faces of a roll, in any order, or its total where the faces don't matter. */
export type Roll = number | readonly number[];

/**
 * "score" and "shut" play best for those goals, and "level:4.5" at a level from 0 to 10. All but Hard
 * ignore the standings.
 */
export type Cpu =
  "easy" | "normal" | "hard" | "high-tile" | "random" | "score" | "shut" | `level:${number}`;

/** The CPUs that some seats play as, such as `{ 1: "easy" }`. The rest are taken to play as Hard. */
export type Rivals = Readonly<Record<number, Cpu>>;

/** The lowest score, a shut box, a score of at most so much, or the most of what scores are worth. */
export type Goal = "score" | "shut" | { readonly atMost: number } | ((score: number) => number);

/** What a hint ranks the choices for. */
export interface Aims {
  /** By default, the win chance if there are rivals, and otherwise the score. */
  readonly goal?: Goal | null | undefined;
  readonly rivals?: Rivals | null | undefined;
}

/**
 * A seat is out once it reaches `elimination`; or the round in which any reaches `until` is last;
 * or each round is played afresh, and the first seat to win `firstTo` of them wins.
 */
export type Ending =
  { readonly elimination: number } | { readonly until: number } | { readonly firstTo: number };

export type Preset =
  | "standard"
  | "1-10"
  | "1-12"
  | "simple"
  | "thai"
  | "the-300"
  | "double-shutter"
  | "2-to-go"
  | "3-to-go"
  | "unlucky-seven"
  | "high-rollers"
  | "arithmetic";

/** A number of sides, a list of faces, or `{ face: weight }`. */
export type Die = number | readonly number[] | Readonly<Record<number, number>>;

/** Whether tiles with these numbers may be shut for these faces. Both are ascending. */
export type MoveFunction = (faces: number[], numbers: number[]) => boolean;

/** A move function's answers: for every roll, such as "3+4", the sets of numbers that it may shut. */
export interface MoveTable {
  readonly rolls: Readonly<Record<string, readonly (readonly number[])[]>>;
  /** The numbers that it speaks of. */
  readonly tiles?: readonly number[];
  /** The most tiles at once that it speaks of. */
  readonly max_tiles?: number;
}

/** Every setting of a box, each in one form. */
export interface FullSettings {
  /** The numbers of the front row. They may repeat if it is the only row. */
  tiles: number[];
  /** 1, or 2 for a back row with the same numbers in reverse. */
  rows: number;
  scoring: "sum" | "digits" | "count";
  /** When a single die may, or must, be thrown. */
  oneDie: `${"optional" | "required"}-${"high-shut" | "low-total"}` | "never";
  moves: "any" | "simple" | "thai" | "faces" | MoveTable;
  /** The most tiles that one move may shut. */
  maxTiles: number | null;
  /** A count, or each die. */
  dice: number | Die[];
  /** The sides of each die, where `dice` is a count. */
  faces?: number;
  /** Whether a shut box wins the whole game at once. */
  instantWin: boolean;
  /** For numbers that don't score themselves. */
  points: Record<number, number>;
  /** How two faces may make the number that tiles add up to. */
  operations: ("sum" | "difference" | "product" | "quotient" | "face")[];
  /** A number that the first move must include. */
  openingTile: number | null;
  /** Totals that have no move. */
  unlucky: number[];
  /** How many rolls with no move a turn can take. */
  lives: number;
  doublesEarnLife: boolean;
  /** Under a "low-total" rule, the open total that brings in one die; null for the highest face. */
  lowTotal: number | null;
}

/** The shorter forms and the other names that `createBox` also takes. */
interface OtherForms {
  tiles: number;
  scoring: "golf" | "missionary" | "digital";
  oneDie: "optional" | "required";
  moves: MoveFunction;
}

/** Changes to a preset, which by default is the standard game. */
export type Settings = { readonly preset?: Preset | "jackpot" | undefined } & {
  readonly [Name in keyof FullSettings]?:
    | Readonly<FullSettings[Name]>
    | (Name extends keyof OtherForms ? OtherForms[Name] : never)
    | undefined;
};

/** What Python's `Rules.to_dict` gives. */
export interface StoredSettings {
  readonly one_die: string;
  readonly [name: string]: unknown;
}

/** The names of the presets. */
export const presets: readonly Preset[];

/** The box of a preset, or of any settings. Equal rules share a box, and all that it has solved. */
export function createBox(
  rules?:
    | Exclude<Preset, "double-shutter">
    | "jackpot"
    | (Settings & {
        readonly preset?: Exclude<Preset, "double-shutter"> | undefined;
        readonly rows?: 1 | undefined;
      }),
): Box<number>;
export function createBox(rules: "double-shutter" | (Settings & { readonly rows: 2 })): Box<string>;
export function createBox(rules: Preset | Settings | StoredSettings): Box;

/** What a seat knows of the game before its turn. Seats count from 0. */
export interface Standings {
  /** Each seat's total before this turn, so earlier seats' totals include this round. */
  readonly totals: readonly number[];
  readonly seat: number;
  /** The rounds after this one: 0 by default, and left out under an ending. */
  readonly roundsLeft?: number | null | undefined;
  readonly ending?: Ending | null | undefined;
  /** Eliminated seats. Those whose totals show it need not be listed. */
  readonly out?: readonly number[] | undefined;
  /** Those that went out in this round, and can still win if all the others follow. */
  readonly justOut?: readonly number[] | undefined;
  /** Under `firstTo`, each seat's count; otherwise empty. */
  readonly roundsWon?: readonly number[] | undefined;
  /** Under `firstTo`, what each round starts from: by default, 0 for the seats that have played. */
  readonly startingTotals?: readonly number[] | undefined;
}

/** Standings with every field filled in. */
export interface FullStandings extends Standings {
  readonly roundsLeft: number | null;
  readonly ending: Ending | null;
  readonly out: number[];
  readonly justOut: number[];
  readonly roundsWon: number[];
  readonly startingTotals: number[];
}

export interface Position {
  /** The open tiles; by default, all of them. */
  readonly open?: readonly Tile[] | undefined;
  /** The lives before the roll; by default, those that a turn starts with. */
  readonly lives?: number | undefined;
  readonly roll?: Roll | null | undefined;
  /** Without them, the seat plays alone. */
  readonly standings?: Standings | null | undefined;
}

export interface Rolled extends Position {
  readonly roll: Roll;
}

export interface Unrolled extends Position {
  readonly roll?: null | undefined;
}

/** A position before its roll. It keeps the standings of the position that led to it. */
export interface Board<T extends Tile = Tile> {
  open: T[];
  lives: number;
  standings?: Standings;
}

/** Where a player stands while picking the tiles for a roll. */
export interface Pick<T extends Tile = Tile> {
  /** Whether the picked tiles may be shut. */
  isLegal: boolean;
  /** The legal move that the pick is, if it is one. */
  move: T[] | null;
  /** What is left to make: 0 once the pick is a move, negative if it overshoots. */
  remaining: number;
  /** The legal moves that hold every picked tile. */
  completions: T[][];
  /** The tiles that can be added on the way to a legal move. */
  nextTiles: T[];
  /** Such as "5 + 3 = 8", "5 + ? = 8", "1 can't make 2" or "3 × 4 = 12". */
  equation: string;
  /** Why no legal move holds the picked tiles; null while one does. */
  reason: string | null;
  /** The kind of `reason`, for an app's own wording. docs/reasons.md lists the codes. */
  code: string | null;
  /** All that `reason` is made from. */
  facts: Record<string, unknown>;
}

/** One choice. Each of its figures assumes the best play for that figure afterwards. */
export interface Option<Choice> {
  choice: Choice;
  /** The figure that the options are ranked by. */
  value: number;
  expectedScore: number;
  shutChance: number;
  /** The expected share of first place; null without rivals, or if `hasWinChances` is false. */
  winChance: number | null;
  /** Whether that rests on a simpler model of the turns to come than best play. */
  isEstimate: boolean;
  /** That the next roll has a move. Null for a move that shuts the box. */
  survivalChance: number | null;
}

/** Why one choice beats another. docs/reasons.md lists the codes and their facts. */
export interface Reason {
  /** Such as "hard-tile". Show `text` for a code that you don't know. */
  code: string;
  /** All that the sentence is made from, named as in Python. */
  facts: {
    /** With `other`, a move's labels, highest first, or a number of dice. */
    best: string[] | number;
    other: string[] | number | null;
    [name: string]: unknown;
  };
  /** One short sentence in English. */
  text: string;
}

/** What a limit changed in a hint or a review. docs/reasons.md lists the codes. */
export interface Note {
  code: string;
  facts: Record<string, unknown>;
  text: string;
}

export interface Hint<Choice> {
  /** Null if there is nothing to choose. */
  best: Choice | null;
  /** Best first. */
  options: Option<Choice>[];
  /** Whether any option's win chance is an estimate. */
  isEstimate: boolean;
  /** What the options are ranked for. */
  goal: Goal | "win";
  /** Whether the roll has no move, but a life lets the turn go on. */
  rollsAgain: boolean;
  /** Why there are no win chances, if the seat has rivals and a limit ruled them out. */
  note: Note | null;
  /** Why the best choice beats the runner-up; null if there is nothing to choose. */
  readonly reason: Reason | null;
  /**
   * Why it beats another move or number of dice, by default the runner-up; null for the best one.
   * Copies lack this method.
   */
  whyNot(choice?: readonly Tile[] | number): Reason | null;
}

/** Which seeded roll to make. All but the seed and the dice count from 0, and default to it. */
export interface SeededRoll {
  /** From 0 to `Number.MAX_SAFE_INTEGER`. */
  readonly seed: number;
  readonly round?: number | undefined;
  readonly seat?: number | undefined;
  /** The roll's place in its turn. */
  readonly number?: number | undefined;
  /** How many dice to throw; by default, all. */
  readonly dice?: number | undefined;
}

/** A board with its future rolls in view, each of all the dice. */
export interface Study {
  readonly open?: readonly Tile[] | undefined;
  readonly lives?: number | undefined;
  /** One that has no move spends a life by itself, if there is one. */
  readonly rolls: readonly Roll[];
}

export interface BuiltInStudy extends Study {
  readonly pack: "basic" | "advanced";
  readonly id: string;
  readonly title: string;
  readonly lesson: string;
  /** The rules that it is played by. */
  readonly box: Box<number>;
  readonly open: readonly number[];
  readonly rolls: readonly number[];
}

export interface StudySolution<T extends Tile = Tile> {
  solvable: boolean;
  /** How many lines shut the box. */
  solutions: number;
  /** The lowest score that any line ends on. */
  bestScore: number;
  /** The first line that ends on `bestScore`. */
  moves: T[][];
}

export interface StudyHint<T extends Tile = Tile> {
  /** The first winning move; null if the position is already lost. */
  move: T[] | null;
  /** How many moves to undo before a win is possible; null if the study can't be won at all. */
  takeBack: number | null;
}

/** One rule set. No method changes its arguments, and lists of tiles come back ascending. */
export interface Box<T extends Tile = Tile> {
  /** The name of the preset with these rules, if there is one. */
  readonly name: string | null;
  /** The rules in a few plain sentences. */
  readonly description: string;
  /** The tiles from left to right: the front row, and then any back row. */
  readonly rows: readonly (readonly T[])[];
  /** The faces of each die. A single die is the first. */
  readonly dice: readonly (readonly number[])[];
  /** Whether a shut box wins the whole game at once. */
  readonly instantWin: boolean;
  /** Whether a turn starts with lives, or can earn them. */
  readonly hasLives: boolean;
  /** Whether the box is small enough for levels, and for Hard and hints to heed the standings. */
  readonly hasWinChances: boolean;
  /** Whether it is small enough for Hard, hints and reviews at all. */
  readonly canSolve: boolean;
  /** Its settings, which `createBox` takes back, changed or not. */
  readonly settings: FullSettings;

  /** The board as a turn starts. */
  start(): Board<T>;
  /** What the board scores if the turn ends here. */
  score(position: Position): number;
  /** The numbers of dice that may be thrown, all of them first. */
  diceOptions(position: Position): number[];
  /** The legal moves, those with the highest tile first. */
  moves(position: Rolled): T[][];
  /** What a tile picker needs to show, given the tiles picked so far. */
  pick(position: Rolled, tiles?: readonly Tile[]): Pick<T>;
  /** The board after a legal move, with any life that the roll has earned. */
  shut(position: Rolled, tiles: readonly Tile[]): Board<T>;
  /** The board after a roll with no move has spent a life; null if the turn is over. */
  miss(position: Rolled): Board<T> | null;
  /** The faces that the library's `Game` rolls with this seed. */
  roll(which: SeededRoll): number[];

  /** A CPU's move or, with no roll, its number of dice. */
  choose(cpu: Cpu, position: Rolled): T[];
  choose(cpu: Cpu, position: Unrolled): number;
  choose(cpu: Cpu, position: Position): T[] | number;
  /** Every move or, with no roll, every number of dice, ranked. */
  hint(position: Rolled & Aims): Hint<T[]>;
  hint(position: Unrolled & Aims): Hint<number>;
  hint(position: Position & Aims): Hint<T[] | number>;

  solveStudy(study: Study): StudySolution<T>;
  /** What to do in a study, after the moves played so far. */
  studyHint(study: Study, played?: readonly (readonly Tile[])[]): StudyHint<T>;
}

/** The seed of a day's dice, by the local calendar; by default, today's. Every seat rolls as seat 0. */
export function dailySeed(date?: Date | string): number;

/** A new seed. No one can foresee it, unless the host lacks `crypto`, as embedded engines do. */
export function freshSeed(): number;

/** Any refusal. Its message names the input and what would be right. */
export class StbError extends Error {
  /** Such as "game-over", for an app's own wording; "other" if no player meets it in play. */
  code: string;
  /** All that the code's message is made from, named as in Python. docs/reasons.md lists them. */
  facts: Record<string, unknown>;
}
