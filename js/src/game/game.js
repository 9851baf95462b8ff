// A game in progress. `types/game.d.ts` documents its members.

import { StbError, fieldsOf, show, wholeNumber, wholeNumbers, within } from "../base/checks.js";
import { range, sum, zeros } from "../base/lists.js";
import { createBox, playersOf } from "../box.js";
import { MAX_GAME_ACTIONS, MAX_NAME_LENGTH, MAX_ROUNDS, MAX_SEATS } from "../generated/limits.js";
import {
  gameOver,
  gameTooLong,
  nameMissing,
  nameNotPlain,
  nameTooLong,
  nothingToUndo,
  rollFirst,
  rollStands,
  totalsMiscounted,
  totalEntered,
  totalPastEnding,
} from "../generated/refusals.js";
import { hintOf, readRivals } from "../players/hints.js";
import { readCpu } from "../players/players.js";
import { dailySeed, freshSeed, readDay, seededLuck } from "../rules/dice.js";
import { readChoice, readMove } from "../rules/picker.js";
import { readDice, readRoll } from "../rules/rolls.js";
import { afterScore, placesOf, scoreboardAt, standingsOf } from "../rules/scoreboard.js";
import { readEnding, readStandings } from "../rules/standings.js";
import { boardAt, tilesOf } from "../rules/tiles.js";
import { actionOf, byTurn, turnOf } from "./log.js";
import { reviewTurns } from "./review.js";
import { readGame, writeGame } from "./saving.js";
/** @import { CheckedRoll } from "../rules/rolls.js" */
/** @import { Aims, Box, Tile } from "../types/box.js" */
/** @import { Game as Declared, GameOptions, Policy, ReviewOptions } from "../types/game.js" */
/** @import { Entry, Moment } from "./log.js" */

/** @implements {Declared} */
export class Game {
  #box;
  #solver;
  #table;
  #names;
  #seed;
  #hints;
  /** @type {string | null} */
  #day = null;
  /** @type {Moment} */
  #start;
  /** @type {Entry[]} */
  #history = [];

  /**
   * @param {Box} box
   * @param {GameOptions} options
   */
  constructor(box, options = {}) {
    this.#box = box;
    this.#solver = playersOf(box);
    this.#table = this.#solver.table;
    const given = fieldsOf(options, "a game's options", [
      "players",
      "rounds",
      "seed",
      "ending",
      "startingTotals",
    ]);
    this.#names = readNames(given.players ?? 1);
    this.#seed = wholeNumber(given.seed ?? freshSeed(), "seed");
    this.#hints = zeros(this.#names.length);
    const roundsLeft = wholeNumber(given.rounds ?? 1, "rounds", 1, MAX_ROUNDS) - 1;
    const ending = readEnding(given.ending);
    if (ending.end && roundsLeft) throw new StbError("give rounds or an ending, not both");
    const totals = readTotals(given.startingTotals, this.#names.length, ending.end);
    const scoreboard = scoreboardAt({ totals, seat: 0, roundsLeft, ...ending }, box.instantWin);
    this.#start = { scoreboard, state: this.#table.start, roll: null, rollsPlayed: 0 };
  }

  /**
   * @param {Date | string} date
   * @param {Pick<GameOptions, "players" | "rounds">} options
   */
  static daily(date = new Date(), options = {}) {
    const given = fieldsOf(options, "a daily game's options", ["players", "rounds"]);
    const game = new this(createBox(), { ...given, seed: dailySeed(date) });
    game.#day = readDay(date);
    return game;
  }

  /** @param {string} text */
  static load(text) {
    return readGame(text, (box, options, day, hintsUsed) => {
      const game = new this(box, options);
      game.#hints = hintsUsed;
      game.#day = day === null ? null : readDay(day);
      const { ending, startingTotals } = game;
      const isDaily = () =>
        box.name === "standard" &&
        game.seed === dailySeed(`${day}`) &&
        !ending &&
        !sum(startingTotals);
      if (game.day && !isDaily())
        throw new StbError(`its rules, seed or totals aren't those of the daily game of ${day}`);
      return game;
    });
  }

  /** @returns {string} */
  save() {
    return writeGame(this, this.#history);
  }

  get box() {
    return this.#box;
  }

  get players() {
    return [...this.#names];
  }

  get rounds() {
    return this.ending ? null : this.#start.scoreboard.rounds;
  }

  get ending() {
    return standingsOf(this.#start.scoreboard).ending;
  }

  get startingTotals() {
    return [...this.#start.scoreboard.totals];
  }

  get seed() {
    return this.#seed;
  }

  get day() {
    return this.#day;
  }

  get board() {
    return boardAt(this.#table, this.#now.state);
  }

  get position() {
    return { ...this.board, roll: this.currentRoll, standings: this.standings };
  }

  get currentRoll() {
    return this.#now.roll?.faces.slice() ?? null;
  }

  get moves() {
    const { state, roll } = this.#now;
    return roll ? this.#table.moves(state, roll).map((move) => tilesOf(this.#table, move)) : [];
  }

  get diceOptions() {
    return [...this.#table.throws(this.#now.state)];
  }

  get round() {
    return this.#now.scoreboard.round;
  }

  get seat() {
    return this.#now.scoreboard.seat;
  }

  get standings() {
    return this.isOver ? null : standingsOf(this.#now.scoreboard);
  }

  get totals() {
    return [...this.#now.scoreboard.totals];
  }

  get places() {
    return placesOf(this.#now.scoreboard);
  }

  get out() {
    return standingsOf(this.#now.scoreboard).out;
  }

  get isOver() {
    return this.#now.scoreboard.isOver;
  }

  get hintsUsed() {
    return [...this.#hints];
  }

  get actions() {
    return this.#history.map((entry) => actionOf(this.#table, entry));
  }

  get turns() {
    return byTurn(this.#history).map((entries) => turnOf(this.#table, entries));
  }

  /** @param {number} [dice] */
  roll(dice) {
    // Daily dice are the first seat's, for every seat.
    const seat = this.#day ? 0 : this.seat;
    const which = { seed: this.#seed, round: this.round, seat, number: this.#now.rollsPlayed };
    return this.#rolled(this.#box.roll({ ...which, dice: this.#checkDice(dice) }), false);
  }

  /** @param {readonly number[]} faces */
  enterRoll(faces) {
    this.#checkDice();
    if (typeof faces === "number") {
      if (`${this.diceOptions}` !== "1") throw totalEntered({ given: faces });
      faces = [faces];
    }
    return this.#rolled(faces, true);
  }

  /** @param {readonly Tile[] | number} tiles */
  shut(tiles) {
    const table = this.#table;
    const roll = this.#awaitedRoll();
    const { state } = this.#now;
    const move = readMove(table, state, roll, tiles);
    const after = state + roll.earned - move;
    this.#record(roll, move, this.#last.isEntered, after, !(after & table.full));
    return tilesOf(table, move);
  }

  /** @param {readonly Tile[]} tiles */
  pick(tiles = []) {
    return this.#box.pick({ ...this.board, roll: this.#awaitedRoll().faces }, tiles);
  }

  /** @param {Aims & { policy?: Policy | undefined }} options */
  hint(options = {}) {
    const question = this.#question();
    fieldsOf(options, "a hint's options", ["goal", "rivals", "policy"]);
    const { goal, policy } = options;
    const rivals = readRivals(options.rivals ?? {}, this.#names.length, this.seat);
    const hint = hintOf(
      this.#solver,
      { rivals, ...question },
      goal,
      policy == null ? null : this.choose(policy),
    );
    this.countHint();
    return /** @type {ReturnType<Declared["hint"]>} */ (hint);
  }

  countHint() {
    this.#hints[this.#playing().scoreboard.seat]++;
  }

  /** @param {Policy} policy */
  choose(policy) {
    const { state, roll, rollsPlayed } = this.#playing();
    if (typeof policy !== "function") {
      const luck = seededLuck(this.#seed, [this.round, this.seat, rollsPlayed, +!!roll]);
      return this.#solver.choose(readCpu(policy), this.#question(), luck);
    }
    if (!roll && this.diceOptions.length === 1) return this.diceOptions[0];
    const answer = policy(this.position);
    const choice = within(`the policy answered ${show(answer)}`, () =>
      readChoice(this.#table, state, roll, answer),
    );
    return roll ? tilesOf(this.#table, choice) : choice;
  }

  /** @param {Policy} policy */
  step(policy) {
    const choice = this.choose(policy);
    if (typeof choice === "number") this.roll(choice);
    else this.shut(choice);
    return actionOf(this.#table, this.#last);
  }

  /** @param {Policy} policy */
  playTurn(policy) {
    let first = this.#history.length;
    while (first && !this.#history[first - 1].endsTurn) first--;
    const before = this.#history.length;
    try {
      while (!this.step(policy).endsTurn);
    } catch (error) {
      if (this.#history.length >= MAX_GAME_ACTIONS) this.#history.length = before;
      throw error;
    }
    return turnOf(this.#table, this.#history.slice(first));
  }

  undo() {
    const entry = this.#history.pop();
    if (entry) return actionOf(this.#table, entry);
    throw nothingToUndo();
  }

  restart() {
    this.#history = [];
    this.#hints.fill(0);
  }

  /** @returns {Game} */
  newGame() {
    const { box, players, rounds, ending, startingTotals } = this;
    return new Game(box, { players, rounds, ending, startingTotals });
  }

  /** @param {ReviewOptions} options */
  review(options = {}) {
    const given = fieldsOf(options, "a review's options", ["rivals", "winChances"]);
    const rivals = readRivals(given.rivals ?? {}, this.#names.length);
    const played = byTurn(this.#history);
    const { turns, note } = reviewTurns(this.#solver, played, rivals, options.winChances);
    /** @param {"luck" | "cost"} figure */
    const bySeat = (figure) =>
      this.#names.map((_, seat) =>
        sum(turns.map((turn) => (turn.seat === seat ? turn[figure] : 0))),
      );
    const { players, totals, places, isOver } = this;
    return {
      turns,
      luck: bySeat("luck"),
      cost: bySeat("cost"),
      players,
      totals,
      places,
      isOver,
      note,
    };
  }

  get #last() {
    return this.#history[this.#history.length - 1];
  }

  get #now() {
    return this.#last?.after ?? this.#start;
  }

  #playing() {
    if (this.isOver) throw gameOver();
    return this.#now;
  }

  #question() {
    return { situation: readStandings(this.standings), ...this.#playing() };
  }

  #awaitedRoll() {
    const { roll } = this.#playing();
    if (roll) return roll;
    throw rollFirst();
  }

  /**
   * A number of dice that may be thrown now: by default, as many as may.
   * @param {unknown} [dice]
   */
  #checkDice(dice) {
    const { state, roll } = this.#playing();
    if (roll) throw rollStands({ roll: roll.given });
    return readDice(this.#table, state, dice ?? this.diceOptions[0]);
  }

  /** @type {(faces: readonly number[], isEntered: boolean) => number[]} */
  #rolled(faces, isEntered) {
    if (this.#history.length >= MAX_GAME_ACTIONS) throw gameTooLong({ limit: MAX_GAME_ACTIONS });
    const table = this.#table;
    const { state } = this.#now;
    const roll = readRoll(table, faces);
    readDice(table, state, faces.length);
    const [after] = table.moves(state, roll).length ? [state] : table.successors(state, roll);
    this.#record(roll, 0, isEntered, after ?? state, after === undefined);
    return [...roll.faces];
  }

  /** @type {(roll: CheckedRoll, move: number, isEntered: boolean, state: number, endsTurn: boolean) => void} */
  #record(roll, move, isEntered, state, endsTurn) {
    const table = this.#table;
    const before = this.#now;
    /** @type {Moment} */
    let after = { ...before, state, roll: null, rollsPlayed: before.rollsPlayed + 1 };
    if (endsTurn) {
      const scoreboard = afterScore(before.scoreboard, table.score(state));
      wholeNumber(scoreboard.totals[this.seat], "a total");
      after = {
        scoreboard,
        state: scoreboard.isOver ? state : table.start,
        roll: null,
        rollsPlayed: 0,
      };
    } else if (!move && table.moves(before.state, roll).length) after = { ...before, roll };
    this.#history.push({ before, roll, move, isEntered, state, endsTurn, after });
  }
}

/** @param {unknown} players A count, or the names. */
function readNames(players) {
  const isListed = Array.isArray(players);
  const count = isListed ? players.length : players;
  return range(wholeNumber(count, "the number of players", 1, MAX_SEATS)).map((seat) => {
    const given = isListed ? players[seat] : `Player ${seat + 1}`;
    if (typeof given !== "string" || !given.trim()) throw nameMissing({ given });
    if ([...given].length > MAX_NAME_LENGTH) throw nameTooLong({ given, limit: MAX_NAME_LENGTH });
    if (/[\p{Cc}\p{Cs}]/u.test(given)) throw nameNotPlain({ given });
    return given;
  });
}

/** @type {(written: unknown, seats: number, limit: number) => number[]} The limit is 0 without an ending. */
function readTotals(written, seats, limit) {
  const given = wholeNumbers(written ?? zeros(seats), "startingTotals", MAX_SEATS);
  const total = Math.max(...given);
  if (given.length !== seats) throw totalsMiscounted({ given, seats });
  if (limit && total >= limit) throw totalPastEnding({ total, limit });
  return given;
}
