// A rule set as one table, and the turn machine that steps it. Solvers read only the table.
// A state is one integer: the mask of the open tiles, with the lives in the bits above it.

import { checkCount } from "../base/checks.js";
import { ascending, bitsOf, byItems, cached, distinct, range, sum } from "../base/lists.js";
import {
  MAX_MATCH_BOARDS,
  MAX_MATCH_BOARD_SCORES,
  MAX_MATCH_BOARD_SETS,
  MAX_MODULE_BOARDS,
  MAX_MODULE_LINKS,
  MAX_ROLL_TILE_SETS,
} from "../generated/limits.js";
import { kindsOfRoll, waysOf } from "./dice.js";
import { checkSetCount, maskOfNumbers, tileSetFinder } from "./move_rules.js";
import { usesOperations } from "./settings.js";

/**
 * Rolls that the rules can't tell apart.
 * @typedef {object} Outcome
 * @property {number} ways Their weight, out of the same total for any number of dice.
 * @property {number} earned What they add to a state: a life, or nothing.
 * @property {number[]} moves
 * @property {number[]} footprints For each move, its own tiles and those that must be shut first.
 */

export class Table {
  #shifts;
  #points;
  #loads;
  #lowLimit;
  /** The numbers of dice that a low board may throw. */
  #whenLow;

  /** @param {import("./settings.js").Settings} settings */
  constructor(settings) {
    const { tiles, dice, scoring, oneDie, openingTile } = settings;
    this.settings = settings;
    this.numbers = settings.rows === 2 ? [...tiles, ...[...tiles].reverse()] : [...tiles];
    this.columns = tiles.length;
    this.life = 1 << this.numbers.length;
    this.full = this.life - 1;
    this.start = settings.lives * this.life + this.full;
    this.covering = settings.rows === 2 ? (1 << this.columns) - 1 : 0;
    /** A move on the full board must hold one of these tiles. */
    this.openers = openingTile ? maskOfNumbers(this.numbers, [openingTile]) : this.full;

    // A score is built tile by tile, as score * shift + points.
    this.#shifts = this.numbers.map((number) =>
      scoring === "digits" ? 10 ** `${number}`.length : 1,
    );
    this.#points = this.numbers.map((number, bit) => {
      const points = scoring === "count" ? 1 : (settings.points[number] ?? number);
      return (this.covering >> bit) & 1 ? 2 * points : points;
    });
    // JavaScript can't count exactly past this.
    const most = Number.MAX_SAFE_INTEGER;
    checkCount(
      this.score(this.full),
      most,
      "points in the highest score, roughly",
      "use fewer tiles",
    );
    checkCount(
      waysOf(dice),
      most,
      "ways for the dice to fall, roughly",
      "use fewer dice or smaller weights",
    );

    // A board is low when the loads of its exposed tiles add up to the limit or less.
    const highest = Math.max(...dice[0].faces);
    const byTotal = oneDie.endsWith("total");
    this.#loads = this.numbers.map((number) => (byTotal ? number : +(number > highest)));
    this.#lowLimit = byTotal ? (settings.lowTotal ?? highest) : 0;
    this.dice = dice.length;
    const whenLow =
      oneDie === "never" ? [this.dice] : oneDie.startsWith("required") ? [1] : [this.dice, 1];
    this.#whenLow = [...new Set(whenLow)];
    /** Every number of dice that some board may throw. */
    this.diceCounts = distinct([this.dice, ...whenLow]);

    this.facesMatter =
      this.dice > 1 &&
      (settings.moves !== "any" || usesOperations(settings) || settings.doublesEarnLife);
    /** By the number of dice, and then by the kind of roll. One die may always be asked about. */
    this.outcomes = this.#findOutcomes();

    // Half of the tiles are shut on the average board, with one row or two.
    const boards = (settings.rows + 1) ** this.columns;
    this.stateCount = Math.floor((boards * (settings.lives + this.mostLives(0) + 2)) / 2);
  }

  #findOutcomes() {
    const { dice, doublesEarnLife } = this.settings;
    const find = tileSetFinder(this.settings, this.numbers);
    /** @type {Map<string, Outcome>[]} */
    const outcomes = [];
    /** @type {Map<number, number[]>} */
    const orders = new Map();
    const order = (/** @type {number} */ move) => cached(orders, move, () => this.#order(move));
    const counted = new Set();
    let sets = 0;
    let pairs = 0;
    for (const count of distinct([1, this.dice])) {
      outcomes[count] = new Map();
      for (const { faces, ways } of kindsOfRoll(dice.slice(0, count), this.facesMatter)) {
        const lists = find(faces);
        for (const list of this.diceCounts.includes(count) ? lists : []) {
          sets += counted.has(list) ? 0 : list.length;
          pairs += list.length;
          checkSetCount(sets);
          if (this.facesMatter)
            checkSetCount(pairs, MAX_ROLL_TILE_SETS, "tile sets or more over all rolls");
          counted.add(list);
        }
        const moves = [...new Set(lists.flat())].sort((a, b) => byItems(order(a), order(b)));
        const isDouble = faces.length > 1 && distinct(faces).length === 1;
        outcomes[count].set(`${faces}`, {
          ways: ways * waysOf(dice.slice(count)),
          earned: doublesEarnLife && isDouble ? this.life : 0,
          moves,
          footprints: moves.map((move) => this.#footprint(move)),
        });
      }
    }
    return outcomes;
  }

  /**
   * Sorts moves highest tile first; among moves of equal numbers, front tiles first.
   * @param {number} move
   */
  #order(move) {
    const bits = bitsOf(move).sort((a, b) => this.numbers[b] - this.numbers[a]);
    const behind = bits.map((bit) => +(bit >= this.columns));
    return [...bits.map((bit) => -this.numbers[bit]), -Number.MAX_SAFE_INTEGER, ...behind, move];
  }

  /**
   * A move's own tiles, those in front of them and, in one row, equal tiles on lower bits.
   * @param {number} move
   */
  #footprint(move) {
    if (this.covering) return move | this.uncovered(this.full ^ move);
    const fromFirst = (/** @type {number} */ bit) =>
      (2 << bit) - (1 << this.numbers.indexOf(this.numbers[bit]));
    return bitsOf(move).reduce((tiles, bit) => tiles | fromFirst(bit), 0);
  }

  /**
   * All that matters of a roll: its faces, highest first, or else just its total.
   * @param {number[]} faces
   */
  kindOf(faces) {
    return this.facesMatter ? ascending(faces).reverse() : [sum(faces)];
  }

  /**
   * The outcomes of some numbers of dice.
   * @param {number[]} counts
   */
  rolls(counts) {
    return counts.flatMap((count) => [...this.outcomes[count].values()]);
  }

  /** About how many rolls and moves there are, over all the boards. */
  get linkCount() {
    const share = (/** @type {number} */ footprint) => 0.5 ** bitsOf(footprint).length;
    const each = this.rolls([this.dice]).map(({ footprints }) => 1 + sum(footprints.map(share)));
    return Math.floor(this.stateCount * sum(each));
  }

  /** Whether a page can hold the graph that Hard and hints need. */
  get canSolve() {
    return this.stateCount <= MAX_MODULE_BOARDS && this.linkCount <= MAX_MODULE_LINKS;
  }

  /** Whether the box is small enough for Hard to heed the standings. */
  get hasWinChances() {
    if (this.stateCount > MAX_MATCH_BOARDS || !this.canSolve) return false;
    const sets = sum(this.rolls(this.diceCounts).map(({ moves }) => moves.length || 1));
    const mostScores = MAX_MATCH_BOARD_SCORES / this.stateCount;
    const countScores = () => new Set(this.states().map((state) => this.score(state))).size;
    const hasFewScores = this.score(this.full) + 1 <= mostScores || countScores() <= mostScores;
    return hasFewScores && this.stateCount * sets <= MAX_MATCH_BOARD_SETS;
  }

  /** @param {number} state */
  score(state) {
    let score = 0;
    for (let bit = 0; bit < this.numbers.length; bit++) {
      if ((state >> bit) & 1) score = score * this.#shifts[bit] + this.#points[bit];
    }
    return score;
  }

  /**
   * The open front tiles with a shut tile behind them: none on a board that is possible.
   * @param {number} mask
   */
  uncovered(mask) {
    return mask & this.covering & ~(mask >> this.columns);
  }

  /** @param {number} mask */
  mostLives(mask) {
    const { lives, doublesEarnLife } = this.settings;
    return lives + (doublesEarnLife ? bitsOf(this.full ^ mask).length : 0);
  }

  /** Every possible state, each after all those that it can lead to. */
  states() {
    return range(this.life)
      .filter((mask) => !this.uncovered(mask))
      .flatMap((mask) => range(this.mostLives(mask) + 1).map((lives) => lives * this.life + mask));
  }

  /**
   * The numbers of dice that may be thrown, all of them first.
   * @param {number} state
   */
  throws(state) {
    const exposed = state & ~((state & this.covering) << this.columns);
    const load = sum(this.#loads.filter((_, bit) => (exposed >> bit) & 1));
    return load > this.#lowLimit ? [this.dice] : this.#whenLow;
  }

  /**
   * The legal moves, in canonical order.
   * @param {number} state
   * @param {Outcome} outcome
   */
  moves(state, { moves, footprints }) {
    const needed = (state & this.full) === this.full ? this.openers : this.full;
    const legal = [];
    for (let i = 0; i < moves.length; i++) {
      if ((state & footprints[i]) === moves[i] && moves[i] & needed) legal.push(moves[i]);
    }
    return legal;
  }

  /**
   * The states that a roll can lead to. There are none if it ends the turn.
   * @param {number} state
   * @param {Outcome} outcome
   */
  successors(state, outcome) {
    const rolled = state + outcome.earned;
    const after = this.moves(state, outcome);
    for (let i = 0; i < after.length; i++) after[i] = rolled - after[i];
    if (!after.length && rolled >= this.life && state & this.full) after.push(rolled - this.life);
    return after;
  }
}
