// A `StudyPlay` on the screen, and the list of studies.

import { StudyPlay, StudyProgress, dailyStudy, studies } from "shut-the-box-core";
import { isOutdated, restore, store } from "./storage.js";
import { byId, element, setText } from "./view.js";
import { capitalised, tilesText } from "./words.js";
/** @import { BoxedStudy, StudySnapshot, Tile } from "shut-the-box-core" */
/** @import { Advice } from "./hints.js" */
/** @import { Choice, Scene } from "./view.js" */

const HINTS = 3;

// These stand in where the browser stores nothing.
let lastProgress = new StudyProgress();
/** @type {string[]} */
let lastDays = [];
/** @type {Map<string, Lesson>} */
const lastAttempts = new Map();

// Each is read afresh, since another tab may have solved more.
const progress = () => restore("progress", (save) => StudyProgress.load(save)) ?? lastProgress;
const solvedDays = () => restore("daily studies", (ids) => [...ids]) ?? lastDays;

/** @param {BoxedStudy} study */
const keyOf = ({ id }) => `study ${id}`;
/** @param {BoxedStudy} study */
const newAttempt = (study) => new Lesson(new StudyPlay(study, { hints: HINTS }));
/** @type {(study: BoxedStudy) => Lesson | undefined} */
const attemptAt = (study) =>
  restore(keyOf(study), ({ save, advice }) => new Lesson(StudyPlay.load(save), { ...advice })) ??
  lastAttempts.get(keyOf(study));

export class Lesson {
  cpu = null;
  #advice;

  /**
   * @param {StudyPlay} play
   * @param {Record<string, Advice>} advice By the moves played. To look at a hint again is free.
   */
  constructor(play, advice = {}) {
    this.play = play;
    this.key = keyOf(play.study);
    this.#advice = advice;
  }

  /** The study that was on show, if one was. */
  static restore() {
    return restore("study", (save) => new Lesson(StudyPlay.load(save)).latest());
  }

  /** The attempt as any tab has left it. */
  latest() {
    return attemptAt(this.play.study) ?? this;
  }

  store() {
    if (this.play.isWon) this.#storeAsSolved();
    lastAttempts.set(this.key, this);
    store(this.key, { save: this.play.save(), advice: this.#advice });
  }

  #storeAsSolved() {
    if (this.#place >= 0) {
      lastProgress = progress().complete(studies[this.#place]);
      store("progress", lastProgress.save());
    } else {
      lastDays = [...new Set([...solvedDays(), this.play.study.id])];
      store("daily studies", lastDays);
    }
  }

  /** @param {readonly Tile[]} tiles */
  pick(tiles) {
    return this.play.pick(tiles);
  }

  /** @param {Choice} choice */
  take(choice) {
    if (typeof choice !== "number") this.play.shut(choice.tiles);
  }

  undo() {
    return `Took back ${tilesText(this.play.undo())}.`;
  }

  /** Among the built-in studies, or -1. */
  get #place() {
    return studies.findIndex(({ id }) => id === this.play.study.id);
  }

  get #next() {
    const next = this.play.isWon && this.#place >= 0 && studies[this.#place + 1];
    return next && progress().isUnlocked(next) ? next : null;
  }

  goOn() {
    return this.#next ? lessonIn(this.#next) : newAttempt(this.play.study);
  }

  async advise() {
    const advice = (this.#advice[JSON.stringify(this.play.played)] ??= this.#newAdvice());
    if (!isOutdated(this.key)) this.store();
    return advice;
  }

  /** @returns {Advice} */
  #newAdvice() {
    const { move, takeBack, reason } = this.play.hint();
    if (move) {
      return { text: `Shut ${tilesText(move)}.\n${reason ?? ""}`, move: { side: 0, tiles: move } };
    }
    const moves = takeBack === 1 ? "your last move" : `your last ${takeBack} moves`;
    return { text: `Undo ${moves}.\n${reason ?? "The box can't be shut from here."}` };
  }

  /** @type {(attempt: StudySnapshot) => Scene} */
  sceneOf({ board, rollsLeft, played, isWon, isOver, hintsLeft }) {
    const { box, title, lesson } = this.play.study;
    const rolls = rollsLeft.map((roll) => [roll].flat().join("+"));
    const [verdict, again] = isWon ? ["Solved!", "Play again"] : ["Stuck", "Start again"];
    const stuck = rolls.length ? `The ${rolls[0]} has no move.` : "The rolls have run out.";
    const result = isWon ? lesson || "You shut the box." : `${stuck} A hint says how far to undo.`;
    const hasHint = hintsLeft !== 0 || JSON.stringify(played) in this.#advice;
    return {
      box,
      rules: box.description,
      title: title ?? "Study",
      subtitle: "Shut every tile with these rolls, in order.",
      boards: [{ open: board.open, picks: "open" }],
      status: isOver ? (isWon || hasHint ? result : stuck) : `Pick tiles for the ${rolls[0]}.`,
      awaitsMove: !isOver,
      canPick: !isOver,
      canUndo: played.length > 0,
      help: {
        name: hintsLeft === null ? "Hint" : `Hint (${hintsLeft} left)`,
        isOffered: !isWon && hasHint,
        whyNot: isWon ? "" : "No hints are left. A new attempt has more.",
      },
      diceOptions: [],
      ending: isOver ? { verdict, next: this.#next ? "Next study" : again, isFinal: true } : null,
      rolls,
    };
  }
}

/**
 * A study of the packs goes on where it was left, unless that was at its solution.
 * @param {BoxedStudy} study
 */
function lessonIn(study) {
  const attempt = attemptAt(study);
  return attempt && !attempt.play.isWon ? attempt : newAttempt(study);
}

/** @param {(lesson: Lesson) => void} choose */
export function openStudies(choose) {
  /** @param {Lesson} lesson */
  function begin(lesson) {
    choose(lesson);
    byId("studies").close();
  }
  const done = progress();
  const sections = [...new Set(studies.map(({ pack }) => pack))].flatMap((pack) => {
    const inPack = studies.filter((study) => study.pack === pack);
    const buttons = inPack.map((study, at) => {
      const isSolved = done.completed.includes(study.id);
      const button = element("button", isSolved ? "solved" : "", `${at + 1}`);
      button.title = button.ariaLabel = `${at + 1}. ${study.title}${isSolved ? ", solved" : ""}`;
      button.disabled = !done.isUnlocked(study);
      button.addEventListener("click", () => begin(lessonIn(study)));
      return button;
    });
    return [element("h3", "", capitalised(pack)), element("div", "pack", ...buttons)];
  });
  byId("packs").replaceChildren(...sections);
  const daily = dailyStudy(new Date());
  setText("daily-study", `Today's study${solvedDays().includes(daily.id) ? ": solved ✓" : ""}`);
  byId("daily-study").onclick = () => begin(attemptAt(daily) ?? newAttempt(daily));
  byId("studies").showModal();
}
