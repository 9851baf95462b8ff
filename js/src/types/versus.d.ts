import type * as alone from "./index.js";
import type { BaseGame, Board, Box, Cpu, Followed, Frozen, SharedField, Tile } from "./index.js";

export type FormName = "freeze" | "race" | "shared" | "canoga";

/**
 * A kind of head-to-head game, on a box. A move must be played if there is one, and shutting your
 * last tile wins at once. If no seat can ever move again, the lowest score wins.
 */
export interface Form<T extends Tile = Tile> {
  readonly name: FormName;
  /** The name as it is written in a sentence, such as "Race". */
  readonly title: string;
  /** How it is played, with the box's rules, in a few plain sentences. */
  readonly description: string;
  readonly box: Box<T>;
  /** 2 or 4. */
  readonly mostSeats: number;
  /** Whether the seats play on one board. */
  readonly sharesBoard: boolean;
  /** Whether a move may reopen the rival's tiles. */
  readonly reopens: boolean;
  /** Whether the box is small enough for `solve`, Hard, levels, hints and reviews. */
  readonly canSolve: boolean;
}

/** Two to four seats. The dice pass after each roll, and a roll with no move ends that seat's play. */
export function freeze<T extends Tile = number>(box?: Box<T>): Form<T>;
/** Two to four seats. The dice pass after each roll, even one with no move. */
export function race<T extends Tile = number>(box?: Box<T>): Form<T>;
/** Two seats on one board. The dice pass after each roll, and a roll with no move loses. */
export function shared<T extends Tile = number>(box?: Box<T>): Form<T>;
/** Two seats. A move shuts your tiles or reopens the rival's, and you roll until you have none. */
export function canoga<T extends Tile = number>(box?: Box<T>): Form<T>;

/** The names that `formNamed` takes. */
export const formNames: readonly FormName[];
/** A form by its name, in any case. The box is the standard one by default. */
export function formNamed<T extends Tile = number>(name: string, box?: Box<T>): Form<T>;

/** A form solved for two seats who both play to win. */
export interface Solution<T extends Tile = Tile> {
  form: Form<T>;
  /** No value is further than this from the truth. */
  errorBound: number;
  /**
   * The win chance of the seat about to roll, with a tie counting half.
   * @param mine That seat's open tiles, or those of a shared board. Leave both out for the start.
   * @param options In Freeze, `rivalEnded` says that the rival's play has ended on its board.
   */
  value(
    mine?: readonly Tile[],
    theirs?: readonly Tile[],
    options?: { readonly rivalEnded?: boolean | undefined },
  ): number;
}

export function solve<T extends Tile>(form: Form<T>): Solution<T>;

/** A move of Canoga that reopens some of the rival's shut tiles. */
export interface Reopening<T extends Tile = Tile> {
  reopen: T[];
}

/** The tiles to shut, or a reopening. */
export type Move<T extends Tile = Tile> = T[] | Reopening<T>;

/** A move as a caller may give it. */
export type GivenMove = readonly Tile[] | { readonly reopen: readonly Tile[] };

/**
 * A CPU, or a function that gives a move or, with no roll, the number of dice. If the seat can only
 * reopen, `open` is the rival's shut tiles, and the tiles that the function gives are reopened.
 */
export type Policy<T extends Tile = Tile> =
  Cpu | ((position: { open: T[]; lives: number; roll: number[] | null }) => GivenMove | number);

/** A roll, or the move played for it. Its `round` counts the seat's own turns. */
export interface Action<T extends Tile = Tile> extends Omit<alone.Action<T>, "move"> {
  move: Move<T> | null;
  /** Each seat's board after the action. */
  boards: Board<T>[];
}

export interface Pick<T extends Tile = Tile> extends Omit<alone.Pick<T>, "move" | "completions"> {
  move: Move<T> | null;
  completions: Move<T>[];
}

/** Its `expectedScore` and `shutChance` are those of the seat's board, if it were played on alone. */
export interface Option<T extends Tile = Tile> extends alone.Option<Move<T> | number> {
  winChance: number;
}

/** Every choice, ranked by its win chance. The first is the one that Hard makes. */
export interface Hint<T extends Tile = Tile> extends alone.Hint<Move<T> | number> {
  best: Move<T> | number;
  options: Option<T>[];
  /** The seat's, if it makes the best choice. */
  winChance: number;
  whyNot(choice?: GivenMove | number): alone.Reason | null;
}

export interface ReviewedDecision<T extends Tile = Tile> extends Omit<
  alone.ReviewedDecision<T>,
  "played" | "best" | "bestForScore"
> {
  played: Move<T> | number;
  best: Move<T> | number;
  /** The same as `best`, since only the win counts. */
  bestForScore: Move<T> | number;
}

export interface TurnReview<T extends Tile = Tile> extends Omit<
  alone.TurnReview<T>,
  "steps" | "decisions"
> {
  steps: (ReviewedDecision<T> | alone.ReviewedRoll<T>)[];
  decisions: ReviewedDecision<T>[];
}

/** Every `luck` and `cost` is in win chance, and the `totals` are the boards' scores. */
export interface Review<T extends Tile = Tile> extends Omit<alone.Review<T>, "turns"> {
  turns: TurnReview<T>[];
}

export interface GameOptions {
  /** A count or the names; by default, two players. */
  readonly players?: number | readonly string[] | undefined;
  /** From 0 to `Number.MAX_SAFE_INTEGER`. Without one, it is drawn. */
  readonly seed?: number | null | undefined;
  /** Each seat's open tiles or board, or the one that is shared. By default all tiles are open. */
  readonly boards?:
    readonly (readonly Tile[] | { readonly open: readonly Tile[] })[] | null | undefined;
  /** The seat that rolls first; by default, 0. */
  readonly seat?: number | undefined;
  /** In Freeze, the seats whose play has already ended. */
  readonly ended?: readonly number[] | undefined;
}

/** A game at one moment, under the game's own names. */
export type GameSnapshot<T extends Tile = Tile> = {
  readonly [Name in SharedField | "boards" | "ended" | "winners" | "points"]: Frozen<Game<T>[Name]>;
};

export interface Game<T extends Tile = Tile> extends BaseGame<T>, Followed<GameSnapshot<T>> {}

/**
 * A game of one form. A turn lasts until the dice pass.
 * A refused action throws an `StbError` and changes nothing. Every result is the caller's own copy.
 */
export class Game<T extends Tile = Tile> {
  constructor(form: Form<T>, options?: GameOptions);
  /** Continues a game saved here or in Python. Its actions are replayed and checked. */
  static load(text: string): Game;

  readonly form: Form<T>;
  /** Each seat's board. A shared one stands here for both. */
  readonly boards: Board<T>[];
  /** In Freeze, the seats whose play has ended. */
  readonly ended: number[];
  /** The seats that share first place: none until the game is over. */
  readonly winners: number[];
  /** Each seat's points in Canoga, where only a sole winner has any. Null in the other forms. */
  readonly points: number[] | null;
  /** The legal moves for the current roll, if there is one. Reopenings come last. */
  readonly moves: Move<T>[];
  /** Every roll and move so far. */
  readonly actions: Action<T>[];

  /** Plays a move for the current roll. It takes a hint's `best`, and refuses a number of dice. */
  shut(move: GivenMove | number): Move<T>;
  /** In Canoga, plays the current roll by reopening some of the rival's shut tiles. */
  reopen(tiles: readonly Tile[]): Reopening<T>;
  /** What a tile picker needs to show. With `reopen`, the tiles are the rival's shut ones. */
  pick(tiles?: readonly Tile[], options?: { readonly reopen?: boolean | undefined }): Pick<T>;
  /** Ranks the choices now, and counts the hint. */
  hint(): Hint<T>;
  /** What a policy would do now: its move or, before the roll, its number of dice. */
  choose(policy: Policy<T>): Move<T> | number;
  /** Lets a policy take one action: a roll or a move. */
  step(policy: Policy<T>): Action<T>;
  /** Lets a policy play until the dice pass, and gives the actions that it took. */
  playTurn(policy: Policy<T>): Action<T>[];
  /** Takes back the last action, even one that ended the game. */
  undo(): Action<T>;
  /** Another game with the same form, players and start, and a fresh seed. */
  newGame(): Game<T>;
  /** Measures each decision against the best one, and each roll against the average one. */
  review(): Review<T>;
}
