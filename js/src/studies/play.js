// A study being played. `types/studies.d.ts` documents its members.

import { fieldsOf, wholeNumber } from "../base/checks.js";
import { range } from "../base/lists.js";
import { replay, seal, storedFields, unseal } from "../base/saves.js";
import { playersOf } from "../box.js";
import { storedTiles } from "../game/saving.js";
import { noHintsLeft, noMoveToUndo, studyLost, studyWon } from "../generated/refusals.js";
import { readMove } from "../rules/picker.js";
import { boardAt, readState, tilesOf } from "../rules/tiles.js";
import { reasonFor } from "./explanation.js";
import { StudySearch, pastMisses, readStudyRolls } from "./search.js";
import { NEWEST_STUDY_VERSION, readStudy, storedStudy, studyFromRecord } from "./study.js";
/** @import { Tile } from "../types/box.js" */
/** @import { BoxedStudy, StudyPlay as Declared } from "../types/studies.js" */

const FORMAT = "stb-study-play";

/** @implements {Declared} */
export class StudyPlay {
  #study;
  #table;
  #rolls;
  #budget;
  #hintsUsed = 0;
  /** The start, and then the position after each move. */
  #positions;

  /**
   * @param {BoxedStudy} study
   * @param {{ hints?: number | null | undefined }} options
   */
  constructor(study, options = {}) {
    this.#study = readStudy(study);
    const { hints } = fieldsOf(options, "an attempt's options", ["hints"]);
    this.#budget = hints == null ? null : wholeNumber(hints, "hints");
    const table = (this.#table = playersOf(study.box).table);
    this.#rolls = readStudyRolls(table, study.rolls);
    this.#positions = [{ move: 0, ...pastMisses(table, this.#rolls, readState(table, study), 0) }];
  }

  /** @param {string} text */
  static load(text) {
    return unseal(text, FORMAT, NEWEST_STUDY_VERSION, (body) => {
      const { study, played, hints, hints_used } = storedFields(body, [
        "study",
        "played",
        "hints",
        "hints_used",
      ]);
      const play = new this(studyFromRecord(study), { hints: /** @type {number} */ (hints) });
      play.#hintsUsed = wholeNumber(hints_used, "hints_used", 0, play.#budget ?? undefined);
      replay(played, "move", (mask) => play.shut(storedTiles(play.#study.box, mask)));
      return play;
    });
  }

  save() {
    const { record, version } = storedStudy(this.#study);
    const played = this.#positions.slice(1).map(({ move }) => move);
    return seal(FORMAT, version, {
      study: record,
      played,
      hints: this.#budget,
      hints_used: this.#hintsUsed,
    });
  }

  get study() {
    return readStudy(this.#study);
  }

  get board() {
    return boardAt(this.#table, this.#now.state);
  }

  get played() {
    return this.#positions.slice(1).map(({ move }) => tilesOf(this.#table, move));
  }

  get missed() {
    return range(this.#now.used).filter(
      (place) => !this.#positions.some(({ used }) => used === place),
    );
  }

  get rollsLeft() {
    return this.study.rolls.slice(this.#now.used);
  }

  get currentRoll() {
    return this.isOver ? null : this.rollsLeft[0];
  }

  get moves() {
    const { state, used } = this.#now;
    const moves = this.#rolls[used] ? this.#table.moves(state, this.#rolls[used]) : [];
    return moves.map((move) => tilesOf(this.#table, move));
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
    return this.#hintsUsed;
  }

  get hintsLeft() {
    return this.#budget === null ? null : this.#budget - this.#hintsUsed;
  }

  /** @param {readonly Tile[]} tiles */
  pick(tiles = []) {
    return this.#study.box.pick(
      { ...this.board, roll: this.#study.rolls[this.#awaited().used] },
      tiles,
    );
  }

  /** @param {readonly Tile[]} tiles */
  shut(tiles) {
    const [table, rolls, { state, used }] = [this.#table, this.#rolls, this.#awaited()];
    const move = readMove(table, state, rolls[used], tiles);
    this.#positions.push({
      move,
      ...pastMisses(table, rolls, state + rolls[used].earned - move, used + 1),
    });
    return tilesOf(table, move);
  }

  undo() {
    if (this.#positions.length === 1) throw noMoveToUndo();
    return tilesOf(this.#table, this.#positions.splice(-1)[0].move);
  }

  restart() {
    this.#positions.length = 1;
  }

  hint() {
    if (this.hintsLeft === 0 && !this.isWon) throw noHintsLeft({ budget: this.#budget });
    const { move, takeBack } = new StudySearch(this.#table, this.#study).hint(this.played);
    const reason = reasonFor(this.#table, this.#now.state, this.rollsLeft, move);
    this.#hintsUsed++;
    return { move, takeBack, reason };
  }

  get #now() {
    return this.#positions[this.#positions.length - 1];
  }

  #awaited() {
    if (this.isOver) throw this.isWon ? studyWon() : studyLost();
    return this.#now;
  }
}
