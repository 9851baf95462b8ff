// Hints, CPU moves, reviews and ratings from a worker, so that a page keeps drawing while they are solved.

import { StbError, fieldsOf, isObject, show } from "../base/checks.js";
import { optionalFormats } from "../base/saves.js";
import { BaseGame } from "../game/base.js";
import { readGames } from "../game/rating.js";
import { LONG_RUN } from "../generated/limits.js";
import { Queue } from "./queue.js";
/** @import { Question } from "./queue.js" */

/**
 * @typedef {BaseGame<any, any, any> & { save(): string, playTurn(cpu: any): unknown, _played(actions: number): unknown }} AnyGame
 * @typedef {{ signal?: AbortSignal | undefined }} Cancellable
 */

// Bundlers find a worker's script by this very form of words.
const startSmallWorker = () =>
  new Worker(new URL("./small_worker.js", import.meta.url), { type: "module" });

export class Thinker {
  /** @param {() => Worker} [startWorker] */
  constructor(startWorker) {
    if (startWorker !== undefined && typeof startWorker !== "function")
      throw new StbError(`expected a function that starts a worker, not ${show(startWorker)}`);
    const queue = new Queue(startWorker ?? startSmallWorker);

    // The queue is reached only through these two, which work through a framework's Proxy.
    this.close = () => queue.close();
    /** @type {(games: AnyGame[], method: Question["method"], args: unknown[], signal?: AbortSignal) => Promise<any>} */
    this._answer = (games, method, args, signal) => {
      signal?.throwIfAborted();
      const question = { saves: games.map((game) => game.save()), method, args: sendable(args) };
      const optional = startWorker
        ? undefined
        : optionalFormats.get(games[0]?._state().kind.format);
      return queue.ask(question, optional?.startWorker, signal);
    };
  }

  /**
   * @param {AnyGame} game
   * @param {Cancellable} options
   */
  async hint(game, options = {}) {
    const { signal, ...aims } = readOptions(options, "goal", "rivals", "policy");
    return this._ask(game, "hint", aims, signal, ({ result: hint, reasons }) => {
      const [{ kind }, now] = [game._state(), game._now()];
      const choices = hint.options.map((/** @type {any} */ { choice }) => kind.read(now, choice));
      /** @param {unknown} choice */
      const whyNot = (choice) =>
        structuredClone(
          choice === undefined ? hint.reason : reasons[choices.indexOf(kind.read(now, choice))],
        );
      game.countHint();
      return Object.defineProperty(hint, "whyNot", { value: whyNot });
    });
  }

  /**
   * @param {AnyGame} game
   * @param {string} cpu
   * @param {Cancellable} options
   */
  async choose(game, cpu, options = {}) {
    return this._ask(game, "choose", cpu, readOptions(options).signal, ({ result }) => result);
  }

  /**
   * @param {AnyGame} game
   * @param {string} cpu
   * @param {Cancellable} options
   */
  async step(game, cpu, options = {}) {
    const { signal } = readOptions(options);
    return this._ask(game, "choose", cpu, signal, ({ result }) => game._take(result));
  }

  /**
   * @param {AnyGame} game
   * @param {string} cpu
   * @param {Cancellable} options
   */
  async playTurn(game, cpu, options = {}) {
    const { signal } = readOptions(options);
    let [taken, idleRolls] = [0, 0];
    /** @param {unknown} choice */
    function take(choice) {
      const action = game._take(choice);
      taken++;
      if (action.endsTurn) return game._played(taken);
      idleRolls = action.earnsLife && action.spendsLife ? idleRolls + 1 : 0;
      // Loaded dice can throw millions of doubles, which only the game itself can log or refuse.
      return idleRolls === LONG_RUN ? game.playTurn(cpu) : null;
    }
    let turn;
    do {
      turn = await this._ask(game, "choose", cpu, signal, ({ result }) =>
        game._atOnce(() => take(result)),
      );
    } while (!turn);
    return turn;
  }

  /**
   * @param {AnyGame} game
   * @param {Cancellable} options
   */
  async review(game, options = {}) {
    const { signal, ...others } = readOptions(options, "rivals", "winChances");
    return this._ask(game, "review", others, signal, ({ result }) => result);
  }

  /**
   * @param {unknown} games
   * @param {string | number} player
   * @param {Cancellable} options
   */
  async rate(games, player = 0, options = {}) {
    const { signal, ...others } = readOptions(options, "costliest", "rivals");
    const { games: rated, places } = readGames(games);
    const { result } = await this._answer(rated, "rate", [player, others], signal);
    for (const slip of result.costliest) slip.game = places[slip.game];
    return result;
  }

  /**
   * @template Result
   * @param {AnyGame} game
   * @param {Question["method"]} method
   * @param {unknown} argument
   * @param {AbortSignal | undefined} signal
   * @param {(answer: any) => Result} use Called only if the game's log is still the same.
   */
  async _ask(game, method, argument, signal, use) {
    if (!(game instanceof BaseGame))
      throw new StbError("a thinker's first argument must be a Game");
    const log = game._log();
    const answer = await this._answer([game], method, [argument], signal);
    signal?.throwIfAborted();
    if (game._log() !== log) throw new StbError("the game moved on during the thinking");
    return use(answer);
  }
}

/**
 * A signal that went unnoticed would leave the work running, so a misplaced one is refused.
 * @type {(options: unknown, ...fields: string[]) => Cancellable}
 */
function readOptions(options, ...fields) {
  const given = fieldsOf(options, "a thinker's options", [...fields, "signal"]);
  if (given.signal == null || given.signal instanceof AbortSignal) return given;
  throw new StbError(
    `signal must be an AbortSignal, such as controller.signal, not ${show(given.signal)}`,
  );
}

/**
 * A plain copy, since a worker can't be sent a framework's Proxy.
 * @type {(value: unknown, depth?: number) => any}
 */
function sendable(value, depth = 0) {
  const deepest = 4;
  if (typeof value === "function") {
    throw new StbError(
      'a function can\'t be sent to a worker: name the CPU or the goal, such as "score"',
    );
  }
  if (typeof value !== "symbol" && value !== Object(value)) return value;
  /** @param {unknown} part */
  const copy = (part) => sendable(part, depth + 1);
  if (depth < deepest && Array.isArray(value)) return Array.from(value, copy);
  if (depth < deepest && isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copy(part)]));
  throw new StbError(`${show(value)} can't be sent to a worker: give plain data`);
}
