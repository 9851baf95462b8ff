import type {
  Aims,
  Board,
  Box,
  Cpu,
  Ending,
  FullStandings,
  Hint,
  Pick,
  Note,
  Reason,
  Rivals,
  Tile,
} from "./box.js";

export interface GameOptions {
  /** A count or the names; by default, one player. */
  readonly players?: number | readonly string[] | undefined;
  /** 1 by default, and left out under an ending. */
  readonly rounds?: number | null | undefined;
  /** From 0 to `Number.MAX_SAFE_INTEGER`. Without one, it is drawn. */
  readonly seed?: number | null | undefined;
  readonly ending?: Ending | null | undefined;
  /** Each seat's total before its first turn, as a handicap; by default, 0. */
  readonly startingTotals?: readonly number[] | null | undefined;
}

/** Where a game stands, in the form that a box's methods take. */
export interface GamePosition<T extends Tile = Tile> {
  open: T[];
  lives: number;
  roll: number[] | null;
  standings: FullStandings | null;
}

/** A CPU, or a function that gives the tiles to shut or, with no roll, the number of dice. */
export type Policy<T extends Tile = Tile> =
  Cpu | ((position: GamePosition<T>) => readonly Tile[] | number);

/** A roll; or, if it has a `move`, the move played for that roll; or giving up. */
export interface Action<T extends Tile = Tile> {
  round: number;
  seat: number;
  /** Before the action. */
  board: Board<T>;
  /** Empty if the seat gave up before it rolled. */
  roll: number[];
  move: T[] | null;
  /** After it. A life that a roll earns shows once its move is played. */
  after: Board<T>;
  /** Whether the roll came from real dice. */
  isEntered: boolean;
  /** Whether the dice were thrown in it. */
  isRoll: boolean;
  /** Whether it is a roll with no move. */
  isMiss: boolean;
  earnsLife: boolean;
  spendsLife: boolean;
  /** Whether the seat chose to end its turn here. */
  givesUp: boolean;
  endsTurn: boolean;
  /** Such as "rolled 5+3" or "shut 6+2". */
  text: string;
}

/** One seat's actions in a round, of which there is at least one. */
export interface Turn<T extends Tile = Tile> {
  round: number;
  seat: number;
  /** Before the turn. */
  standings: FullStandings;
  actions: Action<T>[];
  /** After the latest action. */
  board: Board<T>;
  /** Null until the turn is over. */
  score: number | null;
  text: string;
}

/** A move or, without a roll, a choice of how many dice to throw. */
export interface ReviewedDecision<T extends Tile = Tile> {
  kind: "decision";
  board: Board<T>;
  roll: number[] | null;
  /** Null if the seat gave up. */
  played: T[] | number | null;
  /** For the win chance where there is one, else for the score. */
  best: T[] | number;
  bestForScore: T[] | number;
  /** The expected points lost against `bestForScore`. */
  cost: number;
  /** The win chance lost against `best`. */
  winCost: number | null;
  /** Whether there was only one choice. */
  isForced: boolean;
  /** Why `best` was better than `played` or, if it was played, `bestForScore`. Null if all agree. */
  reason: Reason | null;
}

/** How much better a roll was than the average of its dice. Positive is good. */
export interface ReviewedRoll<T extends Tile = Tile> {
  kind: "roll";
  board: Board<T>;
  roll: number[];
  /** In points. */
  luck: number;
  /** In win chance. */
  winLuck: number | null;
}

/**
 * Once a turn is over, `score` is `expectedScore - luck + cost`. Figures in win chance are null
 * without rivals, on a box too large for them, and if the review left them out.
 */
export interface TurnReview<T extends Tile = Tile> {
  round: number;
  seat: number;
  score: number | null;
  /** With `winChance`, as the turn began. */
  expectedScore: number;
  luck: number;
  cost: number;
  winChance: number | null;
  isEstimate: boolean | null;
  winLuck: number | null;
  winCost: number | null;
  /** The `decisions` and the `rolls`, in the order that they happened. */
  steps: (ReviewedDecision<T> | ReviewedRoll<T>)[];
  decisions: ReviewedDecision<T>[];
  rolls: ReviewedRoll<T>[];
}

export interface Review<T extends Tile = Tile> {
  turns: TurnReview<T>[];
  /** Each seat's luck over the game, in points. */
  luck: number[];
  /** What each seat's decisions cost over the game, in points. */
  cost: number[];
  players: string[];
  totals: number[];
  places: number[];
  isOver: boolean;
  /** Why there are no win chances, if there are rivals and a limit ruled them out. */
  note: Note | null;
}

export interface ReviewOptions {
  readonly rivals?: Rivals | null | undefined;
  /** Whether to find them. By default they are left out only if they would take minutes. */
  readonly winChances?: boolean | undefined;
}

/** A decision that lowered a rating: a move, a choice of dice, or giving up. */
export interface Slip {
  /** The game's place among those given, from 0. */
  game: number;
  round: number;
  board: Board;
  roll: number[] | null;
  /** Null if the player gave up. */
  played: Tile[] | number | null;
  /** The choice that a player of level 10 makes. */
  best: Tile[] | number;
  /** The levels that it took off the rating, times the rating's `turns`. */
  cost: number;
  /** Why `best` beats `played`. */
  reason: Reason;
}

export interface Rating {
  /** An estimate of the player's level, from -10 to 10. */
  level: number;
  /** The CPU at that level, or at 0 if it is negative: an even match for the player. */
  cpu: Cpu;
  /** The true level is within two of these at least 9 times in 10. */
  standardError: number;
  /** How many finished turns it rests on. */
  turns: number;
  /** The decisions that cost the most, the worst first. */
  costliest: Slip[];
}

export interface RatingOptions {
  /** The most decisions to list; by default, 5. */
  readonly costliest?: number | undefined;
  /** The CPUs of other seats, if the hints were told of them. */
  readonly rivals?: Rivals | null | undefined;
}

/**
 * Estimates a player's level from their finished turns, under any mix of rules. A choice that the
 * game's hint puts first costs nothing, and a turn that several of the games hold counts once.
 * Head-to-head games are passed over.
 * @param player A name or a seat; by default, seat 0. Games without that player are passed over.
 */
export function rate(
  games: Game | Iterable<BaseGame>,
  player?: string | number,
  options?: RatingOptions,
): Rating;

/** Plain data that is frozen all the way down. */
export type Frozen<Data> = { readonly [Name in keyof Data]: Frozen<Data[Name]> };

/** What a page can follow. Both methods work when they are passed on their own. */
export interface Followed<Snapshot> {
  /** All that a page draws. It is the same object until the game changes, and holds no seed. */
  readonly snapshot: () => Snapshot;
  /** Calls the listener at once, and after each call that changes the game. It returns a way to stop. */
  readonly subscribe: (listener: (snapshot: Snapshot) => void) => () => void;
  /** The snapshot. To store the game, use `save`. */
  toJSON(): Snapshot;
}

/** What ordinary and head-to-head games share. Seats count from 0. */
export interface BaseGame<T extends Tile = Tile> {
  readonly box: Box<T>;
  /** Each seat's name. It is plain text, which a page must not read as markup. */
  readonly players: string[];
  readonly seed: number;
  /** The seat to play; once the game is over, the last that played. */
  readonly seat: number;
  /** The board of that seat. */
  readonly board: Board<T>;
  /** The roll that awaits a move; null until the seat has rolled. */
  readonly currentRoll: number[] | null;
  /** The numbers of dice that the seat to play may throw, all of them first. */
  readonly diceOptions: number[];
  /** Each seat's place so far, from 1. Equal seats share one. */
  readonly places: number[];
  readonly isOver: boolean;
  /** How many hints each seat has had. Undo doesn't give them back. */
  readonly hintsUsed: number[];

  /** The whole game, with its seed, for `load` or for Python. */
  save(): string;
  /** Throws the seeded dice: by default, as many as are allowed. A roll with no move plays itself. */
  roll(dice?: number): number[];
  /** Takes the faces of real dice, in any order, instead of seeded ones. */
  enterRoll(faces: readonly number[]): number[];
  /** Counts a hint that was worked out elsewhere, such as in a worker. */
  countHint(): void;
  /** Starts again with the same dice, and no hints used. */
  restart(): void;
}

/** The fields that the snapshots of all games have. */
export type SharedField =
  | Exclude<
      keyof BaseGame,
      "box" | "seed" | "save" | "roll" | "enterRoll" | "countHint" | "restart"
    >
  | "moves"
  | "actions";

type GameField =
  | SharedField
  | ("rounds" | "ending" | "startingTotals" | "day")
  | ("round" | "standings" | "totals" | "out" | "roundsWon" | "turns");

/** A game at one moment, under the game's own names. */
export type GameSnapshot<T extends Tile = Tile> = {
  readonly [Name in GameField]: Frozen<Game<T>[Name]>;
};

export interface Game<T extends Tile = Tile> extends BaseGame<T>, Followed<GameSnapshot<T>> {}

/**
 * Seats take turns for some rounds, or until an ending. Seats and rounds count from 0.
 * A refused action throws an `StbError` and changes nothing. Every result is the caller's own copy.
 */
export class Game<T extends Tile = Tile> {
  constructor(box: Box<T>, options?: GameOptions);
  /** The day's game: standard rules, and the same rolls for every seat, everywhere. */
  static daily(
    date?: Date | string,
    options?: Omit<GameOptions, "seed" | "ending" | "startingTotals">,
  ): Game<number>;
  /** Continues a game saved here or in Python. Its actions are replayed and checked. */
  static load(text: string): Game;

  /** Null under an ending. */
  readonly rounds: number | null;
  readonly ending: Ending | null;
  /** Each seat's total before its first turn. */
  readonly startingTotals: number[];
  /** The date of a daily game, such as "2026-01-31". */
  readonly day: string | null;
  /** The board with the roll and the standings. */
  readonly position: GamePosition<T>;
  /** The legal moves for the current roll, if there is one. */
  readonly moves: T[][];
  readonly round: number;
  /** What the seat to play knows of the game; null once it is over. */
  readonly standings: FullStandings | null;
  /** Each seat's starting total, plus the scores of its finished turns; under `firstTo`, of this round's. */
  readonly totals: number[];
  /** How many rounds each seat has won. They are counted only under `firstTo`. */
  readonly roundsWon: number[];
  /** The eliminated seats. */
  readonly out: number[];
  /** All that was done so far, in order. */
  readonly actions: Action<T>[];
  /** Every turn that has begun. */
  readonly turns: Turn<T>[];

  /** Plays tiles for the current roll. It takes a hint's `best`, and refuses a number of dice. */
  shut(tiles: readonly Tile[] | number): T[];
  /** Ends the turn on the score of the open tiles, before or after a roll. */
  giveUp(): Action<T>;
  /** What a tile picker needs to show for the current roll, given the tiles picked so far. */
  pick(tiles?: readonly Tile[]): Pick<T>;
  /** Ranks the choices now, and counts the hint. A `policy` puts its own choice first. */
  hint(
    options?: Aims & { readonly policy?: Policy<T> | undefined },
  ): Hint<T[] | number> & { best: T[] | number };
  /** What a policy would do now: its tiles or, before the roll, its number of dice. */
  choose(policy: Policy<T>): T[] | number;
  /** Lets a policy take one action: a roll or a move. */
  step(policy: Policy<T>): Action<T>;
  /** Lets a policy finish the current turn, from wherever it stands. */
  playTurn(policy: Policy<T>): Turn<T>;
  /** Takes back the last action, even one that ended a turn or the game. */
  undo(): Action<T>;
  /** Another game with the same rules, players, length and starting totals, and a fresh seed. */
  newGame(): Game<T>;
  /** Measures each decision against the best one, and each roll against the average one. */
  review(options?: ReviewOptions): Review<T>;
}
