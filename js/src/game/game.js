// A game in progress. `types/game.d.ts` documents its members.

import { StbError, fieldsOf, listOf, show, someText, wholeNumber, within } from "../base/checks.js";
import { range, sum, zeros } from "../base/lists.js";
import { createBox, playersOf } from "../box.js";
import { MAX_GAME_ACTIONS, MAX_NAME_LENGTH, MAX_ROUNDS, MAX_SEATS } from "../generated/limits.js";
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
    const given = fieldsOf(options, "a game's options", ["players", "rounds", "seed", "ending"]);
    this.#names = readNames(given.players ?? 1);
    this.#seed = wholeNumber(given.seed ?? freshSeed(), "seed");
    this.#hints = zeros(this.#names.length);
    const roundsLeft = wholeNumber(given.rounds ?? 1, "rounds", 1, MAX_ROUNDS) - 1;
    const ending = readEnding(given.ending);
    if (ending.end && roundsLeft)
      throw new StbError("give rounds or an ending, not both: each ends the game");
    const totals = zeros(this.#names.length);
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
      if (
        game.day &&
        (box.name !== "standard" || game.seed !== dailySeed(game.day) || game.ending)
      ) {
        throw new StbError(`its rules or seed aren't those of the daily game of ${day}`);
      }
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
    const place = {
      round: this.round,
      seat: this.#day ? 0 : this.seat,
      number: this.#now.rollsPlayed,
    };
    return this.#rolled(
      this.#box.roll({ seed: this.#seed, ...place, dice: this.#checkDice(dice) }),
      false,
    );
  }

  /** @param {readonly number[]} faces */
  enterRoll(faces) {
    if (typeof faces === "number" && `${this.diceOptions}` === "1") faces = [faces];
    this.#checkDice(Array.isArray(faces) ? faces.length : null);
    if (Array.isArray(faces)) return this.#rolled(faces, true);
    throw new StbError(`give the faces, such as [5, 3] or [5], not ${show(faces)}`);
  }

  /** @param {readonly Tile[] | number} tiles */
  shut(tiles) {
    const [table, roll, { state }] = [this.#table, this.#awaitedRoll(), this.#now];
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
    const { state, roll } = this.#playing();
    fieldsOf(options, "a hint's options", ["goal", "rivals", "policy"]);
    const { goal, policy } = options;
    const rivals = readRivals(options.rivals ?? {}, this.#names.length, this.seat);
    const question = { state, roll, situation: readStandings(this.standings), rivals };
    const hint = hintOf(this.#solver, question, goal, policy == null ? null : this.choose(policy));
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
      return this.#solver.choose(
        readCpu(policy),
        { state, roll, situation: readStandings(this.standings) },
        luck,
      );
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
    while (!this.step(policy).endsTurn);
    return turnOf(this.#table, this.#history.slice(first));
  }

  undo() {
    const entry = this.#history.pop();
    if (entry) return actionOf(this.#table, entry);
    throw new StbError("there is nothing to undo: no one has rolled yet");
  }

  restart() {
    this.#history = [];
    this.#hints.fill(0);
  }

  /** @returns {Game} */
  newGame() {
    const { box, players, rounds, ending } = this;
    return new Game(box, { players, rounds, ending });
  }

  /** @param {ReviewOptions} options */
  review(options = {}) {
    const given = fieldsOf(options, "a review's options", ["rivals", "winChances"]);
    const rivals = readRivals(given.rivals ?? {}, this.#names.length);
    const turns = reviewTurns(this.#solver, byTurn(this.#history), rivals, options.winChances);
    /** @param {"luck" | "cost"} figure */
    const bySeat = (figure) =>
      this.#names.map((_, seat) =>
        sum(turns.map((turn) => (turn.seat === seat ? turn[figure] : 0))),
      );
    const { players, totals, places, isOver } = this;
    return { turns, luck: bySeat("luck"), cost: bySeat("cost"), players, totals, places, isOver };
  }

  get #last() {
    return this.#history[this.#history.length - 1];
  }

  get #now() {
    return this.#history.at(-1)?.after ?? this.#start;
  }

  #playing() {
    if (this.isOver) throw new StbError("the game is over: undo, restart or start a new game");
    return this.#now;
  }

  #awaitedRoll() {
    const { roll } = this.#playing();
    if (roll) return roll;
    throw new StbError("there is no roll to shut tiles for: roll first");
  }

  /**
   * A number of dice that may be thrown now: by default, as many as may.
   * @param {unknown} dice
   */
  #checkDice(dice) {
    const { state, roll } = this.#playing();
    if (roll) throw new StbError(`the roll ${roll.text} stands: shut tiles for it first`);
    return readDice(this.#table, state, dice ?? this.diceOptions[0]);
  }

  /** @type {(faces: readonly number[], isEntered: boolean) => number[]} */
  #rolled(faces, isEntered) {
    if (this.#history.length >= MAX_GAME_ACTIONS) {
      throw new StbError(`the game has ${MAX_GAME_ACTIONS} rolls and moves, which is the limit`);
    }
    const [table, { state }] = [this.#table, this.#now];
    const roll = readRoll(table, faces);
    const [after] = table.moves(state, roll).length ? [state] : table.successors(state, roll);
    this.#record(roll, 0, isEntered, after ?? state, after === undefined);
    return [...roll.faces];
  }

  /** @type {(roll: CheckedRoll, move: number, isEntered: boolean, state: number, endsTurn: boolean) => void} */
  #record(roll, move, isEntered, state, endsTurn) {
    const [table, before] = [this.#table, this.#now];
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
  const count = wholeNumber(
    isListed ? players.length : players,
    "the number of players",
    1,
    MAX_SEATS,
  );
  if (!isListed) return range(count).map((seat) => `Player ${seat + 1}`);
  return listOf(players, "players", MAX_SEATS).map((given) => {
    const name = someText(given, "a player's name", MAX_NAME_LENGTH);
    if (!/[\p{Cc}\p{Cs}]/u.test(name)) return name;
    throw new StbError(`the name ${show(name)} holds a control character: use plain text`);
  });
}
