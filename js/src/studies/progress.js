// Which built-in studies a player has completed, and which that opens.

import { StbError, listOf, oneOf, show } from "../base/checks.js";
import { seal, storedFields, unseal } from "../base/saves.js";
import { MAX_COMPLETED } from "../generated/limits.js";
import { readStudy, storedStudy, studies } from "./study.js";
/** @import { BoxedStudy, Pack, StudyProgress as Declared } from "../types/studies.js" */

export const PROGRESS_FORMAT = "stb-study-progress";
const NEWEST_VERSION = 2;
const IDS = studies.map(({ id }) => id);
const PACKS = [...new Set(studies.map(({ pack }) => pack))];

/** @implements {Declared} */
export class StudyProgress {
  /** @param {readonly (BoxedStudy | string)[]} completed */
  constructor(completed = []) {
    // Not a private field, which a framework's Proxy would lack.
    this._done = listOf(completed, "completed", MAX_COMPLETED).map(idOf);
  }

  /** @param {string} text */
  static load(text) {
    return unseal(
      text,
      PROGRESS_FORMAT,
      NEWEST_VERSION,
      (body) => new this(/** @type {string[]} */ (storedFields(body, ["completed"]).completed)),
    );
  }

  save() {
    return seal(PROGRESS_FORMAT, this.completedIn("advanced").length ? NEWEST_VERSION : 1, {
      completed: this.completed,
    });
  }

  toJSON() {
    return { completed: this.completed, unlocked: this.unlocked };
  }

  get completed() {
    return IDS.filter((id) => this._done.includes(id));
  }

  get unlocked() {
    return this.unlockedIn("basic");
  }

  /** @param {Pack} pack */
  completedIn(pack) {
    return idsIn(pack).filter((id) => this._done.includes(id));
  }

  /** @param {Pack} pack */
  unlockedIn(pack) {
    return idsIn(pack).filter(
      (id, at, ids) => !at || this._done.includes(id) || this._done.includes(ids[at - 1]),
    );
  }

  /** @param {BoxedStudy | string} study */
  isUnlocked(study) {
    return PACKS.flatMap((pack) => this.unlockedIn(pack)).includes(idOf(study));
  }

  /** @type {(study: BoxedStudy | string) => StudyProgress} */
  complete(study) {
    return new StudyProgress([...this.completed, study]);
  }
}

/** @param {unknown} name */
function idsIn(name) {
  const pack = oneOf(name, PACKS, "pack");
  return studies.filter((study) => study.pack === pack).map(({ id }) => id);
}

/** @param {unknown} study Its wording may be that of another release. */
function idOf(study) {
  if (typeof study !== "object") return oneOf(study, IDS, "study");
  const puzzle = (/** @type {unknown} */ one) =>
    JSON.stringify({ ...storedStudy(readStudy(one)).record, title: 0, lesson: 0 });
  const { id } = readStudy(study);
  const builtIn = studies.find((one) => one.id === id);
  if (builtIn && puzzle(builtIn) === puzzle(study)) return builtIn.id;
  throw new StbError(
    `progress counts only the built-in studies, and this one, with the id ${show(id)}, is none of them`,
  );
}
