// A game with people and CPUs in its seats: what a match and a head-to-head game share.

import { store } from "./storage.js";
import { adviceText, choiceText, counted, does, doneText, listed } from "./words.js";
/** @import { Cpu, Game, Review } from "shut-the-box-core" */
/** @import * as versus from "shut-the-box-core/versus" */
/** @import { Thinker } from "shut-the-box-core/thinker" */
/** @import { Advice, Table } from "./hints.js" */
/** @import { Choice } from "./view.js" */

/**
 * A subclass adds `sceneOf`, `pick`, `take`, `advise` and `goOn`.
 * @template {Game | versus.Game} Played
 */
export class Seated {
  key = "game";

  /**
   * @param {Played} play
   * @param {(Cpu | null)[]} cpus Each seat's policy, or null for a person.
   */
  constructor(play, cpus) {
    this.play = play;
    this.cpus = cpus;
  }

  /** What is stored. */
  get record() {
    return { save: this.play.save(), cpus: this.cpus };
  }

  store() {
    store(this.key, this.record);
  }

  get isUnderWay() {
    const { isOver, actions } = this.play.snapshot();
    return !isOver && actions.length > 0;
  }

  /** The policy that is to act now, if any. */
  get cpu() {
    const { isOver, seat } = this.play.snapshot();
    return isOver ? null : this.cpus[seat];
  }

  /** The place in the log of a person's last choice, or -1. */
  get lastChoice() {
    const { box } = this.play;
    return this.play.snapshot().actions.findLastIndex(({ seat, move, givesUp, board }) => {
      return !this.cpus[seat] && (move || givesUp || box.diceOptions(board).length > 1);
    });
  }

  /** Goes back to a person's last choice, and says how far that is. */
  undo() {
    const { actions, players } = this.play.snapshot();
    const undone = actions.slice(this.lastChoice);
    for (const _ of undone) this.play.undo();
    const [{ round, seat, move, roll, givesUp }] = undone;
    const done = `${players[seat]} ${doneText(givesUp ? null : (move ?? roll.length))}`;
    const turns = new Set(undone.map((one) => `${one.round} ${one.seat}`)).size - 1;
    const since = turns ? `, and ${counted(turns, "later turn")}` : "";
    return `${this.roundName(round)}: took back “${done}”${since}.`;
  }

  /** @param {number} round */
  roundName(round) {
    return `Round ${round + 1}`;
  }

  /** @type {(thinker: Thinker, signal: AbortSignal) => Promise<Choice>} */
  async cpuChoice(thinker, signal) {
    const [game, cpu] = /** @type {[Game, Cpu]} */ ([this.play, this.cpu]);
    return this.choiceOf(await thinker.choose(game, cpu, { signal }));
  }

  /** @type {(choice: any) => Choice} The package's choice, as the page holds it. */
  choiceOf(choice) {
    return typeof choice === "number" ? choice : { side: 0, tiles: choice };
  }

  /**
   * The part of a scene that is the same in every kind of game.
   * @param {boolean} canSolve
   * @param {boolean} isPersons Whether a person is to act.
   */
  controls(canSolve, isPersons) {
    const { isOver, currentRoll, diceOptions } = this.play.snapshot();
    return {
      awaitsMove: !!currentRoll,
      canPick: isPersons && !!currentRoll,
      canUndo: this.lastChoice >= 0,
      diceOptions: isPersons && !currentRoll ? diceOptions : [],
      help: {
        name: isOver ? "Review" : "Hint",
        isOffered: canSolve && (isOver ? this.cpus.includes(null) : isPersons),
        whyNot: canSolve ? "" : "This box is too large for hints.",
      },
    };
  }

  /** Who has won a game that is over. */
  get verdict() {
    const { players, places } = this.play.snapshot();
    const [winner, ...others] = players.filter((_, seat) => places[seat] === 1);
    if (others.length) return `${listed([winner, ...others])} tie`;
    return does(winner, "win") + (winner === "You" ? "!" : "");
  }

  /**
   * A hint's best choice, and a table of them all.
   * @param {ReturnType<Game["hint"]> | versus.Hint} hint
   * @param {Omit<Table, "rows">} headings
   * @param {(option: any) => string[]} figuresOf One for each column.
   * @returns {Advice}
   */
  adviceFrom(hint, headings, figuresOf) {
    const text = adviceText(hint);
    const rows = hint.options.map((/** @type {any} */ option) => ({
      choice: this.choiceOf(option.choice),
      name: choiceText(option.choice),
      text: hint.whyNot(option.choice)?.text ?? text,
      figures: figuresOf(option),
    }));
    return { text, note: hint.note, table: { ...headings, rows } };
  }

  /**
   * The people's mistakes, the costliest first, each with its reason.
   * @type {(review: Review | versus.Review) => Advice}
   */
  mistakesIn({ turns, players, note }) {
    const mistakes = turns
      .filter(({ seat }) => !this.cpus[seat])
      .flatMap(({ round, seat, decisions }) =>
        decisions.map((one) => ({ ...one, round, seat, lost: one.winCost ?? one.cost })),
      )
      .filter(({ lost, reason }) => lost > 0 && reason && reason.code !== "close")
      .sort((a, b) => b.lost - a.lost);
    const lines = mistakes.map(({ round, seat, board, played, reason }) => {
      const where = `${this.roundName(round)}, with ${board.open.join(" ")} open`;
      return `${where}: ${players[seat]} ${doneText(played)}. ${reason?.text}`;
    });
    const text =
      lines.join("\n\n") || "No choice that a person made cost anything worth a mention.";
    return { text, note };
  }
}
