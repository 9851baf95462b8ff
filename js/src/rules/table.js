// A rule set's table, and the turn machine that steps it.
// A state is one integer: the mask of the open tiles, with the lives in the bits above it.

import { bitsOf, range, sum } from "../base/lists.js";

/**
 * Rolls that the rules can't tell apart.
 * @typedef {object} Outcome
 * @property {number} ways Their weight, out of the same total for any number of dice.
 * @property {number} earned What they add to a state: a life, or nothing.
 * @property {number[]} moves
 * @property {number[]} footprints For each move, its own tiles and those that must be shut first.
 */

export class Table {
  /** @param {import("./data.js").TableData} data */
  constructor(data) {
    this.data = data;
    this.numbers = data.numbers;
    this.life = 1 << data.numbers.length;
    this.full = this.life - 1;
    this.start = (data.lives ?? 0) * this.life + this.full;
    this.covering = data.columns < data.numbers.length ? (1 << data.columns) - 1 : 0;
    this.openers = data.openers ?? this.full;
    /** @type {Map<string, Outcome>[]} By the number of dice, and then by the roll's key. */
    this.outcomes = [];
    for (const [dice, weights] of Object.entries(data.outcomes)) {
      const outcomes = (this.outcomes[+dice] = new Map());
      for (const [key, ways] of Object.entries(weights)) {
        const [first, ...others] = key.split("+");
        const isDouble = others.length > 0 && others.every((face) => face === first);
        const earned = data.earnsLives && isDouble ? this.life : 0;
        const moves = data.moves[key];
        const footprints = moves.map((move) => data.footprints?.[move] ?? move);
        outcomes.set(key, { ways, earned, moves, footprints });
      }
    }
  }

  /** @param {number} state */
  score(state) {
    const { shifts, points } = this.data;
    let score = 0;
    for (let bit = 0; bit < points.length; bit++) {
      if ((state >> bit) & 1) score = score * (shifts?.[bit] ?? 1) + points[bit];
    }
    return score;
  }

  /**
   * The open front tiles with a shut tile behind them: none on a board that is possible.
   * @param {number} mask
   */
  uncovered(mask) {
    return mask & this.covering & ~(mask >> this.data.columns);
  }

  /** @param {number} mask */
  mostLives(mask) {
    const { lives = 0, earnsLives } = this.data;
    return lives + (earnsLives ? bitsOf(this.full ^ mask).length : 0);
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
    const { columns, low, dice } = this.data;
    const exposed = state & ~((state & this.covering) << columns);
    const load = sum(low.loads.filter((_, bit) => (exposed >> bit) & 1));
    return load > low.limit ? [dice.length] : low.dice;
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

  /**
   * The mean of a figure over the rolls of some dice.
   * @param {number} dice
   * @param {(outcome: Outcome) => number} figure
   */
  mean(dice, figure) {
    const outcomes = [...this.outcomes[dice].values()];
    const total = sum(outcomes.map((outcome) => outcome.ways * figure(outcome)));
    return total / sum(outcomes.map((outcome) => outcome.ways));
  }
}
