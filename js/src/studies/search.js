// Solving a study, by a search over its positions: a state, and how many rolls have been used.

import { StbError, fieldsOf, listOf } from "../base/checks.js";
import { cached } from "../base/lists.js";
import { readMove } from "../rules/picker.js";
import { readRoll } from "../rules/rolls.js";
import { readState, tilesOf } from "../rules/tiles.js";

const MAX_STUDY_ROLLS = 100;

/**
 * @typedef {object} Step A position, and what lies ahead of it.
 * @property {number} state
 * @property {number} used
 * @property {number} score The lowest that can be reached.
 * @property {number} wins How many lines shut the box.
 * @property {number} move The first that leads to that score, or 0 if the study is over.
 */

export class StudySearch {
  /** @type {Map<number, Step>} */
  known = new Map();

  /**
   * @param {import("../rules/table.js").Table} table
   * @param {unknown} study
   */
  constructor(table, study) {
    // A built-in study also has its wording.
    const fields = ["open", "lives", "rolls", "pack", "id", "title", "lesson", "box"];
    const given = fieldsOf(study, "a study", fields);
    const rolls = listOf(given.rolls, "rolls", MAX_STUDY_ROLLS);
    this.table = table;
    this.rolls = rolls.map((roll) => readRoll(table, roll, [table.data.dice.length]));
    this.start = this.step(readState(table, given), 0);
  }

  solution() {
    const { score, wins } = this.start;
    const moves = [];
    for (let step = this.start; step.move; step = this.after(step, step.move)) {
      moves.push(tilesOf(this.table, step.move));
    }
    return { solvable: wins > 0, solutions: wins, bestScore: score, moves };
  }

  /** @param {unknown} played */
  hint(played) {
    const steps = [this.start]; // The latest is first.
    for (const tiles of listOf(played, "the moves played", this.rolls.length)) {
      const { state, used, move } = steps[0];
      if (!move) throw new StbError(`the study is over before move ${steps.length}`);
      steps.unshift(this.after(steps[0], readMove(this.table, state, this.rolls[used], tiles)));
    }
    if (steps[0].wins && !steps[0].move) throw new StbError("the study is won: it has no hint");
    const takeBack = steps.findIndex(({ wins }) => wins > 0);
    const move = takeBack ? null : tilesOf(this.table, steps[0].move);
    return { move, takeBack: takeBack < 0 ? null : takeBack };
  }

  /**
   * @param {Step} step
   * @param {number} move
   */
  after({ state, used }, move) {
    return this.step(state + this.rolls[used].earned - move, used + 1);
  }

  /**
   * @param {number} state
   * @param {number} used
   * @returns {Step}
   */
  step(state, used) {
    const { table, rolls } = this;
    return cached(this.known, state * (rolls.length + 1) + used, () => {
      const moves = rolls[used] ? table.moves(state, rolls[used]) : [];
      const [missed] = rolls[used] && !moves.length ? table.successors(state, rolls[used]) : [];
      if (missed) return this.step(missed, used + 1);
      const step = {
        state,
        used,
        score: table.score(state),
        wins: +!(state & table.full),
        move: 0,
      };
      for (const move of moves) {
        const { score, wins } = this.after(step, move);
        if (!step.move || score < step.score) Object.assign(step, { score, move });
        step.wins += wins;
      }
      return step;
    });
  }
}
