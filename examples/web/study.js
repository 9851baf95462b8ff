// A `StudyPlay` on the screen, and the list of studies.

import { StudyPlay, StudyProgress, dailyStudy, studies } from "shut-the-box-core";
import { restore, store } from "./storage.js";
import { byId, capitalised, choiceText, element } from "./view.js";
/** @import { Tile } from "shut-the-box-core" */

const storedProgress = () => restore("progress", (save) => StudyProgress.load(save));
let progress = storedProgress() ?? new StudyProgress();

export class Lesson {
  cpu = null;

  /** @param {StudyPlay} play */
  constructor(play) {
    this.play = play;
  }

  static restore() {
    return restore("study", (save) => new Lesson(StudyPlay.load(save)));
  }

  store() {
    store("study", this.play.save());
  }

  /** @param {Tile[] | number} tiles */
  take(tiles) {
    this.play.shut([tiles].flat());
    if (!this.play.isWon || this.#place < 0) return;
    // Another tab may have solved more since this one was opened.
    progress = (storedProgress() ?? progress).complete(studies[this.#place]);
    store("progress", progress.save());
  }

  undo() {
    this.play.undo();
  }

  /** Among the built-in studies, or -1. */
  get #place() {
    return studies.findIndex(({ id }) => id === this.play.study.id);
  }

  get #next() {
    const next = this.play.isWon && this.#place >= 0 && studies[this.#place + 1];
    return next && progress.isUnlocked(next) ? next : null;
  }

  goOn() {
    return new Lesson(new StudyPlay(this.#next ?? this.play.study));
  }

  /** @returns {Promise<import("./view.js").Advice>} */
  async advise() {
    const { move, takeBack, reason } = this.play.hint();
    if (move) return { text: `Shut ${choiceText(move)}.\n${reason ?? ""}`, move };
    const moves = takeBack === 1 ? "your last move" : `your last ${takeBack} moves`;
    return { text: `Undo ${moves}.\n${reason ?? "The box can't be shut from here."}` };
  }

  /** @returns {import("./view.js").Scene} */
  get scene() {
    const { study, board, rollsLeft, played, isWon, isOver } = this.play;
    const rolls = rollsLeft.map((roll) => [roll].flat().join("+"));
    const [verdict, again] = isWon ? ["Solved!", "Play again"] : ["Stuck", "Start again"];
    const stuck = rolls.length ? `The ${rolls[0]} has no move.` : "The rolls have run out.";
    const result = isWon ? study.lesson || "You shut the box." : `${stuck} Undo, or start again.`;
    return {
      box: study.box,
      title: study.title ?? "Study",
      subtitle: "Shut every tile with these rolls, in order.",
      open: board.open,
      status: isOver ? result : `Pick tiles for the ${rolls[0]}.`,
      canPick: !isOver,
      canAsk: !isOver,
      canUndo: played.length > 0,
      diceOptions: [],
      ending: isOver ? { verdict, next: this.#next ? "Next study" : again } : null,
      rolls,
    };
  }
}

/** @param {(lesson: Lesson) => void} choose */
export function openStudies(choose) {
  /** @param {import("shut-the-box-core").BoxedStudy} study */
  function begin(study) {
    choose(new Lesson(new StudyPlay(study)));
    byId("studies").close();
  }
  const sections = [...new Set(studies.map(({ pack }) => pack))].flatMap((pack) => {
    const inPack = studies.filter((study) => study.pack === pack);
    const buttons = inPack.map((study, at) => {
      const isSolved = progress.completed.includes(study.id);
      const button = element("button", isSolved ? "solved" : "", `${at + 1}`);
      button.title = button.ariaLabel = `${at + 1}. ${study.title}${isSolved ? ", solved" : ""}`;
      button.disabled = !progress.isUnlocked(study);
      button.addEventListener("click", () => begin(study));
      return button;
    });
    return [element("h3", "", capitalised(pack)), element("div", "pack", ...buttons)];
  });
  byId("packs").replaceChildren(...sections);
  byId("daily-study").onclick = () => begin(dailyStudy(new Date()));
  byId("studies").showModal();
}
