// Solving a study, by a search over its positions: a state, and how many rolls have been used.

import { StbError, fieldsOf, listOf, show } from "../base/checks.js";
import { cached } from "../base/lists.js";
import { MAX_STUDY_POSITIONS, MAX_STUDY_ROLLS } from "../generated/limits.js";
import { noHintNeeded } from "../generated/refusals.js";
import { readMove } from "../rules/picker.js";
import { readRoll } from "../rules/rolls.js";
import { readState, tilesOf } from "../rules/tiles.js";
/** @import { CheckedRoll } from "../rules/rolls.js" */
/** @import { Table } from "../rules/table.js" */

export const STUDY_FIELDS = ["open", "lives", "rolls", "pack", "id", "title", "lesson", "box"];

/** @type {(table: Table, rolls: unknown) => CheckedRoll[]} Each is of all the dice. */
export const readStudyRolls = (table, rolls) =>
  listOf(rolls, "rolls", MAX_STUDY_ROLLS).map((given) => {
    const roll = readRoll(table, given);
    const isOfAll = table.outcomes[table.dice].has(`${table.kindOf(roll.faces)}`);
    if (isOfAll && (!Array.isArray(given) || given.length === table.dice)) return roll;
    throw new StbError(`a study's rolls are of all ${table.dice} dice, but ${show(given)} is not`);
  });

/**
 * Where a move is next awaited, or the study is over. A roll with no move spends a life by itself.
 * @type {(table: Table, rolls: CheckedRoll[], state: number, used: number) => { state: number, used: number }}
 */
export function pastMisses(table, rolls, state, used) {
  const isMiss = rolls[used] && !table.moves(state, rolls[used]).length;
  const [after] = isMiss ? table.successors(state, rolls[used]) : [];
  return after ? pastMisses(table, rolls, after, used + 1) : { state, used };
}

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
   * @param {Table} table
   * @param {unknown} study
   */
  constructor(table, study) {
    const given = fieldsOf(study, "a study", STUDY_FIELDS);
    this.table = table;
    this.rolls = readStudyRolls(table, given.rolls);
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
    if (steps[0].wins && !steps[0].move) throw noHintNeeded();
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
   * @param {number} reached A state.
   * @param {number} next The place of the roll to come.
   * @returns {Step}
   */
  step(reached, next) {
    const { table, rolls } = this;
    const { state, used } = pastMisses(table, rolls, reached, next);
    return cached(this.known, state * (rolls.length + 1) + used, () => {
      if (this.known.size > MAX_STUDY_POSITIONS) {
        throw new StbError(`the study has more positions than the limit, ${MAX_STUDY_POSITIONS}`);
      }
      const moves = rolls[used] ? table.moves(state, rolls[used]) : [];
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
