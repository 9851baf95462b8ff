// The CPUs, and hints.

import { StbError, show } from "./base/checks.js";
import { Match } from "./match/dispatch.js";
import { bitsOf, cached } from "./base/lists.js";
import { Outlook } from "./match/outlook.js";
import { ranked } from "./solver/ranking.js";
import { tilesOf } from "./rules/tiles.js";
import { Turns } from "./match/turns.js";
/** @import { Cost } from "./solver/ranking.js" */
/** @import { Solution } from "./solver/solver.js" */

/**
 * A checked position. Its choices are moves or, with no roll, numbers of dice.
 * @typedef {object} Decision
 * @property {number} state
 * @property {import("./rules/rolls.js").CheckedRoll | null} roll
 * @property {import("./rules/standings.js").Situation | null} situation
 */

const MOST_OUTLOOKS_KEPT = 16;

export class Players {
  /** @type {Match | undefined} */
  #match;
  /** @type {Map<string, Outlook>} */
  #outlooks = new Map();

  /** @param {import("./rules/table.js").Table} table */
  constructor(table) {
    this.table = table;
  }

  /** Nothing is solved until Hard or a hint first needs it. */
  get match() {
    return (this.#match ??= new Match(new Turns(this.table)));
  }

  /**
   * Null if the seat is alone, or the box too large.
   * @param {Decision} decision
   */
  outlook({ situation }) {
    if (!situation || this.table.data.tooLargeToMatch) return null;
    if (this.#outlooks.size > MOST_OUTLOOKS_KEPT) this.#outlooks.clear();
    return cached(
      this.#outlooks,
      JSON.stringify(situation),
      () => new Outlook(this.match, situation),
    );
  }

  /**
   * @param {unknown} cpu
   * @param {Decision} decision
   */
  choose(cpu, decision) {
    if (cpu !== "easy" && cpu !== "normal" && cpu !== "hard") {
      throw new StbError(`unknown CPU ${show(cpu)}: choose from easy, normal or hard`);
    }
    const choices = this.choices(decision);
    if (!choices.length) {
      const why = decision.roll ? `the roll ${decision.roll.text} has no move` : "the box is shut";
      throw new StbError(`there is nothing to choose: ${why}`);
    }
    return this.named(decision, ranked(choices, this[cpu](decision))[0]);
  }

  /** @param {Decision} decision */
  hint(decision) {
    const choices = this.choices(decision);
    if (!choices.length) return { best: null, options: [], isEstimate: false };
    const { lowestScore, toShut } = this.match.turns;
    const outlook = this.outlook(decision);
    /** @type {(solution: Solution, choice: number) => number} */
    const chance = (solution, choice) => Math.min(0 - this.cost(decision, solution)(choice), 1);
    const options = ranked(choices, this.hard(decision)).map((choice) => ({
      choice: this.named(decision, choice),
      expectedScore: this.cost(decision, lowestScore)(choice),
      shutChance: chance(toShut, choice),
      winChance: outlook && chance(outlook.toWin, choice),
    }));
    const isEstimate = choices.some((choice) => outlook?.isEstimate((one) => chance(one, choice)));
    return { best: options[0].choice, options, isEstimate };
  }

  /**
   * Shuts the most tiles and, among those, the smallest. Always throws all the dice.
   * @param {Decision} decision
   * @returns {Cost[]}
   */
  easy({ roll }) {
    const { numbers } = this.table;
    /** @type {(place: number) => Cost} */
    const numberAt = (place) => (move) => parseInt(`${tilesOf(this.table, move)[place] ?? 0}`);
    return roll ? [(move) => -bitsOf(move).length, ...numbers.map((_, at) => numberAt(at))] : [];
  }

  /**
   * Shuts the box if it can, and otherwise plays to survive the next roll.
   * @param {Decision} decision
   * @returns {Cost[]}
   */
  normal({ state, roll }) {
    const { table } = this;
    /** @type {(state: number) => Cost} */
    const risk = (at) => (dice) => -table.mean(dice, (next) => +!!table.moves(at, next).length);
    if (!roll) return [risk(state)];
    return [
      (move) => +(move !== (state & table.full)),
      (move) => Math.min(...table.throws(state - move).map(risk(state - move))),
    ];
  }

  /**
   * Plays for the highest win chance given the standings; alone, for the lowest score.
   * @param {Decision} decision
   */
  hard(decision) {
    const toWin = this.outlook(decision)?.toWin;
    const solutions = [...(toWin ? [toWin] : []), this.match.turns.lowestScore];
    return solutions.map((solution) => this.cost(decision, solution));
  }

  /** @param {Decision} decision */
  choices({ state, roll }) {
    if (roll) return this.table.moves(state, roll);
    return state & this.table.full ? this.table.throws(state) : [];
  }

  /**
   * @param {Decision} decision
   * @param {Solution} solution
   * @returns {Cost}
   */
  cost({ state, roll }, solution) {
    if (roll) return (move) => solution.at(state + roll.earned - move);
    return (dice) => solution.throwing(this.table, state, dice);
  }

  /**
   * @param {Decision} decision
   * @param {number} choice
   */
  named({ roll }, choice) {
    return roll ? tilesOf(this.table, choice) : choice;
  }
}
