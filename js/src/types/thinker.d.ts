import type { Aims, Cpu, Hint, Tile } from "./box.js";
import type {
  Action,
  BaseGame,
  Game,
  Rating,
  RatingOptions,
  Review,
  ReviewOptions,
  Turn,
} from "./game.js";
import type * as versus from "./versus.js";

export interface Cancellable {
  /** Aborting it stops the work, and rejects the promise with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * The slow methods of any game, run in a web worker so that the page keeps drawing. Questions are
 * answered in turn. A promise is rejected with an `StbError` for whatever the game would refuse,
 * and if the game has moved on before the answer comes.
 */
export class Thinker {
  /**
   * The worker starts with the first question, and again after a cancelled one.
   * @param startWorker Starts `shut-the-box-core/worker` as a module, if you serve it yourself.
   */
  constructor(startWorker?: () => Worker);

  /** Ranks the choices now, and counts the hint once it comes. */
  hint<T extends Tile>(
    game: Game<T>,
    options?: Aims & Cancellable & { readonly policy?: Cpu | undefined },
  ): Promise<Hint<T[] | number> & { best: T[] | number }>;
  hint<T extends Tile>(game: versus.Game<T>, options?: Cancellable): Promise<versus.Hint<T>>;
  /** What a CPU would do now: its tiles or, before the roll, its number of dice. */
  choose<T extends Tile>(game: Game<T>, cpu: Cpu, options?: Cancellable): Promise<T[] | number>;
  choose<T extends Tile>(
    game: versus.Game<T>,
    cpu: Cpu,
    options?: Cancellable,
  ): Promise<versus.Move<T> | number>;
  /** Lets a CPU take one action: a roll or a move. */
  step<T extends Tile>(game: Game<T>, cpu: Cpu, options?: Cancellable): Promise<Action<T>>;
  step<T extends Tile>(
    game: versus.Game<T>,
    cpu: Cpu,
    options?: Cancellable,
  ): Promise<versus.Action<T>>;
  /** Lets a CPU finish the turn. If that is cancelled, its actions so far stand. */
  playTurn<T extends Tile>(game: Game<T>, cpu: Cpu, options?: Cancellable): Promise<Turn<T>>;
  playTurn<T extends Tile>(
    game: versus.Game<T>,
    cpu: Cpu,
    options?: Cancellable,
  ): Promise<versus.Action<T>[]>;
  /** Measures each decision against the best one, and each roll against the average one. */
  review<T extends Tile>(game: Game<T>, options?: ReviewOptions & Cancellable): Promise<Review<T>>;
  review<T extends Tile>(game: versus.Game<T>, options?: Cancellable): Promise<versus.Review<T>>;
  /** The package's `rate`, for the games as they stand now. */
  rate(
    games: Game | Iterable<BaseGame>,
    player?: string | number,
    options?: RatingOptions & Cancellable,
  ): Promise<Rating>;
  /** Cancels every question, and frees the worker's memory. */
  close(): void;
}
