// Hints, CPU moves, reviews and ratings from a worker, so that a page keeps drawing while they are solved.

import { StbError, fieldsOf, show } from "../base/checks.js";
import { playersOf } from "../box.js";
import { Game } from "../game/game.js";
import { readGames } from "../game/rating.js";
import { readChoice } from "../rules/picker.js";
import { readRoll } from "../rules/rolls.js";
import { readState } from "../rules/tiles.js";

/**
 * @typedef {{ saves: string[], method: "hint" | "choose" | "review" | "rate", args: unknown[] }} Question
 * @typedef {{ question: Question, resolve(result: any): void, reject(error: unknown): void }} Job
 * @typedef {{ signal?: AbortSignal | undefined }} Cancellable
 */

// Bundlers find a worker's script by this very form of words.
const startOwnWorker = () =>
  new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

/** @param {Game} game */
const momentOf = (game) => JSON.stringify([game.actions.length, game.position]);

export class Thinker {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job[]} The worker is busy with the first. */
  #jobs = [];
  #startWorker;

  /** @param {() => Worker} startWorker */
  constructor(startWorker = startOwnWorker) {
    if (typeof startWorker !== "function")
      throw new StbError(`expected a function that starts a worker, not ${show(startWorker)}`);
    this.#startWorker = startWorker;
  }

  /**
   * @param {Game} game
   * @param {Cancellable} options
   */
  async hint(game, options = {}) {
    const { signal, ...aims } = readOptions(options, "goal", "rivals", "policy");
    return this.#ask(game, "hint", aims, signal, (hint, reasons) => {
      game.countHint();
      const { table } = playersOf(game.box);
      const [state, faces] = [readState(table, game.board), game.currentRoll];
      /** @param {unknown} choice */
      const read = (choice) => readChoice(table, state, faces && readRoll(table, faces), choice);
      const choices = hint.options.map((/** @type {any} */ { choice }) => read(choice));
      /** @param {unknown} choice */
      const whyNot = (choice) =>
        structuredClone(
          choice === undefined ? hint.reason : reasons[choices.indexOf(read(choice))],
        );
      return Object.defineProperty(hint, "whyNot", { value: whyNot });
    });
  }

  /**
   * @param {Game} game
   * @param {string} policy
   * @param {Cancellable} options
   */
  async choose(game, policy, options = {}) {
    return this.#ask(game, "choose", policy, readOptions(options).signal, (choice) => choice);
  }

  /**
   * @param {Game} game
   * @param {string} policy
   * @param {Cancellable} options
   */
  async step(game, policy, options = {}) {
    return this.#ask(game, "choose", policy, readOptions(options).signal, (choice) => {
      if (game.currentRoll) game.shut(choice);
      else game.roll(choice);
      return game.actions.at(-1);
    });
  }

  /**
   * @param {Game} game
   * @param {string} policy
   * @param {Cancellable} options
   */
  async playTurn(game, policy, options = {}) {
    let action;
    do action = await this.step(game, policy, options);
    while (!action?.endsTurn);
    return game.turns.at(-1);
  }

  /**
   * @param {Game} game
   * @param {Cancellable} options
   */
  async review(game, options = {}) {
    const { signal, ...others } = readOptions(options, "rivals", "winChances");
    return this.#ask(game, "review", others, signal, (review) => review);
  }

  /**
   * @param {unknown} games
   * @param {string | number} player
   * @param {Cancellable} options
   */
  async rate(games, player = 0, options = {}) {
    const { signal, ...others } = readOptions(options, "costliest", "rivals");
    return (await this.#answer(readGames(games), "rate", [player, others], signal)).result;
  }

  close() {
    this.#stopWorker();
    const reason = new DOMException("the thinker was closed", "AbortError");
    for (const job of this.#jobs.splice(0)) job.reject(reason);
  }

  /**
   * @template Result
   * @param {Game} game
   * @param {Question["method"]} method
   * @param {unknown} argument
   * @param {AbortSignal | undefined} signal
   * @param {(result: any, reasons: unknown[]) => Result} use Called only if the game still stands where it stood.
   */
  async #ask(game, method, argument, signal, use) {
    if (!(game instanceof Game)) throw new StbError("a thinker's first argument must be a Game");
    const moment = momentOf(game);
    const { result, reasons } = await this.#answer([game], method, [argument], signal);
    signal?.throwIfAborted();
    if (momentOf(game) !== moment) throw new StbError("the game moved on during the thinking");
    return use(result, reasons);
  }

  /** @type {(games: Game[], method: Question["method"], args: unknown[], signal?: AbortSignal) => Promise<any>} */
  #answer(games, method, args, signal) {
    signal?.throwIfAborted();
    const question = { saves: games.map((game) => game.save()), method, args: args.map(sendable) };
    let cancel = () => {};
    return new Promise((resolve, reject) => {
      const job = { question, resolve, reject };
      cancel = () => this.#cancel(job, signal?.reason);
      signal?.addEventListener("abort", cancel);
      if (this.#jobs.push(job) === 1) this.#sendFirst();
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  #sendFirst() {
    if (!this.#jobs.length) return;
    try {
      (this.#worker ??= this.#newWorker()).postMessage(this.#jobs[0].question);
    } catch (error) {
      this.#cancel(this.#jobs[0], new StbError(`the worker can't start: ${error}`));
    }
  }

  #newWorker() {
    const worker = this.#startWorker();
    worker.onmessage = ({ data: { refusal, error, ...answer } }) => {
      const job = this.#jobs.shift();
      if (refusal) job?.reject(Object.assign(new StbError(refusal.message), refusal));
      else if (error) job?.reject(error);
      else job?.resolve(answer);
      this.#sendFirst();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      const why = event.message ?? "its script didn't load";
      this.#cancel(this.#jobs[0], new StbError(`the worker failed: ${why}`));
    };
    return worker;
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #cancel(job, reason) {
    const place = this.#jobs.indexOf(job);
    if (place < 0) return;
    this.#jobs.splice(place, 1);
    job.reject(reason);
    if (place) return;
    // A busy worker hears no message, so the only way to stop its work is to end it.
    this.#stopWorker();
    this.#sendFirst();
  }

  #stopWorker() {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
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

/** @param {unknown} argument */
function sendable(argument) {
  try {
    return structuredClone(argument);
  } catch {
    throw new StbError(
      'a function can\'t be sent to a worker: name the CPU or the goal, such as "score"',
    );
  }
}
