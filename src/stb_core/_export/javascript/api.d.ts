/** A tile's number or, with two rows, its label: "5f" (front) or "5b" (back). */
export type Tile = number | string;

/** The faces of a roll, in any order, or its total where the faces don't matter. */
export type Roll = number | readonly number[];

export type Cpu = "easy" | "normal" | "hard";

/** What a seat knows of the game before its turn. Seats count from 0. */
export interface Standings {
  /** Each seat's total before this turn, so earlier seats' totals include this round. */
  readonly totals: readonly number[];
  readonly seat: number;
  /** The rounds after this one: 0 by default, and left out under an ending. */
  readonly roundsLeft?: number | null | undefined;
  readonly ending?:
    { readonly elimination: number } | { readonly until: number } | null | undefined;
  /** Eliminated seats. Those whose totals show it need not be listed. */
  readonly out?: readonly number[] | undefined;
  /** Those that went out in this round, and can still win if all the others follow. */
  readonly justOut?: readonly number[] | undefined;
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
}

/** One choice. Each of its figures assumes the best play for that figure afterwards. */
export interface Option<Choice> {
  choice: Choice;
  expectedScore: number;
  shutChance: number;
  /** The expected share of first place; null without rivals, or if `hasWinChances` is false. */
  winChance: number | null;
}

export interface Hint<Choice> {
  /** Null if there is nothing to choose. */
  best: Choice | null;
  /** Best first: by win chance if there is one, else by expected score. */
  options: Option<Choice>[];
  /** Whether a win chance rests on a simpler model of the turns to come than best play. */
  isEstimate: boolean;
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
  /** Whether the box is small enough for Hard and hints to heed the standings. */
  readonly hasWinChances: boolean;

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
  hint(position: Rolled): Hint<T[]>;
  hint(position: Unrolled): Hint<number>;
  hint(position: Position): Hint<T[] | number>;

  solveStudy(study: Study): StudySolution<T>;
  /** What to do in a study, after the moves played so far. */
  studyHint(study: Study, played?: readonly (readonly Tile[])[]): StudyHint<T>;
}

/** Both built-in packs, each with its easiest study first. */
export const studies: readonly BuiltInStudy[];

/** The seed of a day's dice, by the local calendar; by default, today's. Every seat rolls as seat 0. */
export function dailySeed(date?: Date): number;

/** A new seed. No one can foresee it, unless the host lacks `crypto`, as embedded engines do. */
export function freshSeed(): number;

/** Any refusal. Its message names the input and what would be right. */
export class StbError extends Error {}
