// A study being played. `types/studies.d.ts` documents its members.

import { fieldsOf, wholeNumber } from "../base/checks.js";
import { range } from "../base/lists.js";
import { replay, seal, storedFields, unseal } from "../base/saves.js";
import { Store, fieldsNamed } from "../base/store.js";
import { playersOf } from "../box.js";
import { storedTiles } from "../game/saving.js";
import { noHintsLeft, noMoveToUndo, studyLost, studyWon } from "../generated/refusals.js";
import { readMove } from "../rules/picker.js";
import { boardAt, readState, tilesOf } from "../rules/tiles.js";
import { reasonFor } from "./explanation.js";
import { StudySearch, pastMisses, readStudyRolls } from "./search.js";
import { NEWEST_STUDY_VERSION, readStudy, storedStudy, studyFromRecord } from "./study.js";
/** @import { Tile } from "../types/box.js" */
/** @import { BoxedStudy, FullStudy, StudyPlay as Declared } from "../types/studies.js" */

export const STUDY_PLAY_FORMAT = "stb-study-play";
const STORED_FIELDS = ["study", "played", "hints", "hints_used"];
const SNAPSHOT_FIELDS = [
  ...["board", "played", "missed", "rollsLeft", "currentRoll", "moves"],
  ...["isWon", "isLost", "isOver", "hintsUsed", "hintsLeft"],
];

/**
 * @typedef {object} Attempt
 * @property {FullStudy} study
 * @property {import("../rules/table.js").Table} table
 * @property {import("../rules/rolls.js").CheckedRoll[]} rolls
 * @property {{ move: number, state: number, used: number }[]} positions The start, and then the
 *   position after each move.
 * @property {number | null} budget
 * @property {number} hintsUsed
 */

/**
 * @extends {Store<Attempt>}
 * @implements {Declared}
 */
export class StudyPlay extends Store {
  /**
   * @param {BoxedStudy} given
   * @param {{ hints?: number | null | undefined }} options
   */
  constructor(given, options = {}) {
    const study = readStudy(given);
    const { hints } = fieldsOf(options, "an attempt's options", ["hints"]);
    const budget = hints == null ? null : wholeNumber(hints, "hints");
    const { table } = playersOf(study.box);
    const rolls = readStudyRolls(table, study.rolls);
    const positions = [{ move: 0, ...pastMisses(table, rolls, readState(table, study), 0) }];
    super({ study, table, rolls, positions, budget, hintsUsed: 0 }, (play) =>
      fieldsNamed(play, SNAPSHOT_FIELDS),
    );
  }

  /** @param {string} text */
  static load(text) {
    return unseal(text, STUDY_PLAY_FORMAT, NEWEST_STUDY_VERSION, (body) => {
      const { study, played, hints, hints_used } = storedFields(body, STORED_FIELDS);
      const play = new this(studyFromRecord(study), { hints: /** @type {number} */ (hints) });
      const hintsUsed = wholeNumber(hints_used, "hints_used", 0, play._state().budget ?? undefined);
      play._change({ hintsUsed });
      replay(played, "move", (mask) => play.shut(storedTiles(play._state().study.box, mask)));
      return play;
    });
  }

  save() {
    const { study, positions, budget, hintsUsed } = this._state();
    const { record, version } = storedStudy(study);
    const played = positions.slice(1).map(({ move }) => move);
    const body = { study: record, played, hints: budget, hints_used: hintsUsed };
    return seal(STUDY_PLAY_FORMAT, version, body);
  }

  get study() {
    return readStudy(this._state().study);
  }

  get board() {
    return boardAt(this._state().table, this._now().state);
  }

  get played() {
    const { table, positions } = this._state();
    return positions.slice(1).map(({ move }) => tilesOf(table, move));
  }

  get missed() {
    const { positions } = this._state();
    return range(this._now().used).filter((place) => !positions.some(({ used }) => used === place));
  }

  get rollsLeft() {
    return this.study.rolls.slice(this._now().used);
  }

  get currentRoll() {
    return this.isOver ? null : this.rollsLeft[0];
  }

  get moves() {
    const { table, rolls } = this._state();
    const { state, used } = this._now();
    return rolls[used] ? table.moves(state, rolls[used]).map((move) => tilesOf(table, move)) : [];
  }

  get isWon() {
    return !this.board.open.length;
  }

  get isLost() {
    return this.isOver && !this.isWon;
  }

  get isOver() {
    return !this.moves.length;
  }

  get hintsUsed() {
    return this._state().hintsUsed;
  }

  get hintsLeft() {
    const { budget, hintsUsed } = this._state();
    return budget === null ? null : budget - hintsUsed;
  }

  /** @param {readonly Tile[]} tiles */
  pick(tiles = []) {
    const { box, rolls } = this._state().study;
    return box.pick({ ...this.board, roll: rolls[this._awaited().used] }, tiles);
  }

  /** @param {readonly Tile[]} tiles */
  shut(tiles) {
    const { table, rolls, positions } = this._state();
    const { state, used } = this._awaited();
    const move = readMove(table, state, rolls[used], tiles);
    const after = pastMisses(table, rolls, state + rolls[used].earned - move, used + 1);
    this._change({ positions: [...positions, { move, ...after }] });
    return tilesOf(table, move);
  }

  undo() {
    const { table, positions } = this._state();
    if (positions.length === 1) throw noMoveToUndo();
    const { move } = this._now();
    this._change({ positions: positions.slice(0, -1) });
    return tilesOf(table, move);
  }

  restart() {
    const { positions } = this._state();
    if (positions.length > 1) this._change({ positions: positions.slice(0, 1) });
  }

  hint() {
    const { table, study, budget, hintsUsed } = this._state();
    if (this.hintsLeft === 0 && !this.isWon) throw noHintsLeft({ budget });
    const { move, takeBack } = new StudySearch(table, study).hint(this.played);
    const reason = reasonFor(table, this._now().state, this.rollsLeft, move);
    this._change({ hintsUsed: hintsUsed + 1 });
    return { move, takeBack, reason };
  }

  _now() {
    const { positions } = this._state();
    return positions[positions.length - 1];
  }

  _awaited() {
    if (this.isOver) throw this.isWon ? studyWon() : studyLost();
    return this._now();
  }
}
