// What every kind of game has: seats, dice, a log that can be undone, and listeners.
// `types/game.d.ts` documents its members.

import { show, wholeNumber, within } from "../base/checks.js";
import { range, zeros } from "../base/lists.js";
import { Store } from "../base/store.js";
import { boxOf, playersOf } from "../box.js";
import { MAX_GAME_ACTIONS, MAX_NAME_LENGTH, MAX_SEATS } from "../generated/limits.js";
import {
  gameOver,
  gameTooLong,
  nameMissing,
  nameNotPlain,
  nameTooLong,
  nothingToUndo,
  rollFirst,
  rollStands,
  totalEntered,
} from "../generated/refusals.js";
import { readCpu } from "../players/players.js";
import { freshSeed, seededFaces, seededLuck } from "../rules/dice.js";
import { readDice, readRoll } from "../rules/rolls.js";
import { boardAt } from "../rules/tiles.js";
import { actionsOf, emptyLog, entriesOf } from "./log.js";
/** @import { Cpu } from "../players/players.js" */
/** @import { CheckedRoll } from "../rules/rolls.js" */
/** @import { Table } from "../rules/table.js" */
/** @import { Box } from "../types/box.js" */
/** @import { AnyMoment, Entry, Log } from "./log.js" */

/** Of every game's snapshot. */
export const SHARED_FIELDS = [
  "players",
  "seat",
  "board",
  "currentRoll",
  "moves",
  "diceOptions",
  "places",
  "isOver",
  "hintsUsed",
];

/**
 * How one kind of game is played. A choice is a number of dice or, after a roll, a move's mask.
 * @template {AnyMoment} Moment
 * @template Action
 * @typedef {object} Kind
 * @property {string} format That of its saves.
 * @property {(now: Moment) => number[]} throws The numbers of dice that may be thrown.
 * @property {(now: Moment) => [round: number, seat: number]} luck Whose seeded choices these are.
 * @property {(now: Moment) => [round: number, seat: number]} dice Whose seeded dice these are.
 * @property {(log: Log<Moment>, roll: CheckedRoll, move: number, isEntered: boolean) => Log<Moment>} after
 *   Logs a roll or, with a move, the move for it.
 * @property {(now: Moment, cpu: Cpu, luck: number) => number} choose
 * @property {(now: Moment, choice: unknown) => number} read A caller's choice, which must be legal.
 * @property {(move: number) => any} named A move as callers see it.
 * @property {(entry: Entry<Moment>) => Action} actionOf
 */

/**
 * @template {AnyMoment} Moment
 * @template {{ endsTurn: boolean }} Action
 * @template Setup What else a subclass keeps.
 * @extends {Store<{ box: Box, table: Table, names: string[], seed: number, start: Log<Moment>, log: Log<Moment>, hints: number[], kind: Kind<Moment, Action>, setup: Setup }>}
 */
export class BaseGame extends Store {
  /**
   * @param {{ box: Box, names: string[], seed: unknown, start: Moment, kind: Kind<Moment, Action>, setup: Setup }} parts
   * @param {(game: any) => object} draw Gives the fields of a snapshot.
   */
  constructor({ box, names, seed, start, kind, setup }, draw) {
    const log = emptyLog(start);
    const state = {
      box: boxOf(box),
      table: playersOf(box).table,
      names,
      seed: wholeNumber(seed ?? freshSeed(), "seed"),
      hints: zeros(names.length),
    };
    super({ ...state, start: log, log, kind, setup }, draw);
  }

  get box() {
    return this._state().box;
  }

  get players() {
    return [...this._state().names];
  }

  get seed() {
    return this._state().seed;
  }

  get seat() {
    return this._now().scoreboard.seat;
  }

  get isOver() {
    return this._now().scoreboard.isOver;
  }

  get board() {
    return boardAt(this._state().table, this._now().state);
  }

  get currentRoll() {
    return this._now().roll?.faces.slice() ?? null;
  }

  get diceOptions() {
    return [...this._state().kind.throws(this._now())];
  }

  get hintsUsed() {
    return [...this._state().hints];
  }

  get actions() {
    return actionsOf(this._entries(), this._state().kind.actionOf);
  }

  /** @param {number} [dice] */
  roll(dice) {
    const { table, seed, log, kind } = this._state();
    const thrown = table.settings.dice.slice(0, this._readDice(dice));
    return this._rolled(seededFaces(thrown, seed, ...kind.dice(log.now))(log.rollNumber), false);
  }

  /** @param {readonly number[]} faces */
  enterRoll(faces) {
    this._readDice();
    if (typeof faces === "number") {
      if (`${this.diceOptions}` !== "1") throw totalEntered({ given: faces });
      faces = [faces];
    }
    return this._rolled(faces, true);
  }

  /** @param {unknown} tiles */
  shut(tiles) {
    const roll = this._awaitedRoll();
    const { kind, log } = this._state();
    const move = kind.read(log.now, tiles);
    this._change({ log: kind.after(log, roll, move, !!log.entry?.isEntered) });
    return kind.named(move);
  }

  countHint() {
    const { seat } = this._playing().scoreboard;
    const hints = [...this._state().hints];
    hints[seat]++;
    this._change({ hints });
  }

  /** @param {unknown} policy */
  choose(policy) {
    const now = this._playing();
    const { kind, seed, log } = this._state();
    let choice;
    if (typeof policy !== "function") {
      const luck = seededLuck(seed, [...kind.luck(now), log.rollNumber, +!!now.roll]);
      choice = kind.choose(now, readCpu(policy), luck);
    } else if (!now.roll && this.diceOptions.length === 1) [choice] = this.diceOptions;
    else {
      const answer = policy(this.position);
      choice = within(`the policy answered ${show(answer)}`, () => kind.read(now, answer));
    }
    return now.roll ? kind.named(choice) : choice;
  }

  /** What a function is told when it is asked to choose. */
  get position() {
    return { ...this.board, roll: this.currentRoll };
  }

  /** @param {unknown} policy */
  step(policy) {
    return this._take(this.choose(policy));
  }

  undo() {
    const { log, kind } = this._state();
    if (!log.entry || !log.earlier) throw nothingToUndo();
    this._change({ log: log.earlier });
    return kind.actionOf(log.entry);
  }

  restart() {
    const { start, log, hints } = this._state();
    if (log === start && !hints.some(Boolean)) return;
    this._change({ log: start, hints: zeros(hints.length) });
  }

  _log() {
    return this._state().log;
  }

  _now() {
    return this._log().now;
  }

  _entries() {
    return entriesOf(this._log());
  }

  _playing() {
    if (this.isOver) throw gameOver();
    return this._now();
  }

  _awaitedRoll() {
    const { roll } = this._playing();
    if (roll) return roll;
    throw rollFirst();
  }

  /**
   * Throws so many dice, or plays a move.
   * @param {unknown} choice
   */
  _take(choice) {
    return this._atOnce(() => {
      if (typeof choice === "number") this.roll(choice);
      else this.shut(choice);
      return this._state().kind.actionOf(/** @type {Entry<Moment>} */ (this._log().entry));
    });
  }

  /**
   * A number of dice that may be thrown now: by default, as many as may.
   * @param {unknown} [dice]
   */
  _readDice(dice) {
    const now = this._playing();
    if (now.roll) throw rollStands({ roll: now.roll.given });
    const allowed = this._state().kind.throws(now);
    return readDice(this._state().table, now.state, dice ?? allowed[0], allowed);
  }

  /** @type {(faces: readonly number[], isEntered: boolean) => number[]} */
  _rolled(faces, isEntered) {
    const { table, kind, log } = this._state();
    if (log.length >= MAX_GAME_ACTIONS) throw gameTooLong({ limit: MAX_GAME_ACTIONS });
    const roll = readRoll(table, faces);
    if (isEntered) this._readDice(roll.faces.length);
    this._change({ log: kind.after(log, roll, 0, isEntered) });
    return [...roll.faces];
  }
}

/** @param {unknown} players A count, or the names. */
export function readNames(players) {
  const isListed = Array.isArray(players);
  const count = wholeNumber(
    isListed ? players.length : players,
    "the number of players",
    1,
    MAX_SEATS,
  );
  if (!isListed) return range(count).map((seat) => `Player ${seat + 1}`);
  return Array.from(players, (given) => {
    if (typeof given !== "string" || !given.trim()) throw nameMissing({ given });
    if ([...given].length > MAX_NAME_LENGTH) throw nameTooLong({ given, limit: MAX_NAME_LENGTH });
    if (/[\p{Cc}\p{Cs}]/u.test(given)) throw nameNotPlain({ given });
    return given;
  });
}
