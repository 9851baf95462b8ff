// A `Game` on the screen: who plays each seat, and what there is to say about it.

import { Game } from "shut-the-box-core";
import { restore, store } from "./storage.js";
import { capitalised, choiceText } from "./view.js";
/** @import { Board, Cpu, Review, Tile } from "shut-the-box-core" */
/** @import { Thinker } from "shut-the-box-core/thinker" */

const MOST_SLIPS = 3;

/** @param {string | null} preset */
export const rulesName = (preset) =>
  preset
    ?.replace(/^1-/, "tiles-1-to-")
    .split("-")
    .map((word) => (word === "to" ? word : capitalised(word)))
    .join(" ") ?? "House rules";

export class Match {
  /** A game moves on at once when a turn ends, but the screen waits to be told. */
  #hasSeenEnding = false;

  /**
   * @param {Game} game
   * @param {(Cpu | null)[]} cpus Each seat's policy, or null for a person.
   */
  constructor(game, cpus) {
    this.play = game;
    this.cpus = cpus;
  }

  static restore() {
    return restore("game", ({ save, cpus }) => new Match(Game.load(save), [...cpus]));
  }

  store() {
    store("game", { save: this.play.save(), cpus: this.cpus });
  }

  /** The action that ended a turn, while it is still on show. */
  get #ended() {
    const last = this.play.actions.at(-1);
    return last?.endsTurn && !this.#hasSeenEnding ? last : null;
  }

  /** The policy that is to act now, if any. */
  get cpu() {
    return this.#ended ? null : this.cpus[this.play.seat];
  }

  /** The place in the log of a person's last choice, or -1. */
  get #lastChoice() {
    const { actions, box } = this.play;
    return actions.findLastIndex(
      ({ seat, move, board }) => !this.cpus[seat] && (move || box.diceOptions(board).length > 1),
    );
  }

  /** @param {Tile[] | number} choice Tiles to shut, or a number of dice to throw. */
  take(choice) {
    if (typeof choice === "number") this.play.roll(choice);
    else this.play.shut(choice);
    this.#hasSeenEnding = false;
  }

  undo() {
    for (const kept = this.#lastChoice; this.play.actions.length > kept;) this.play.undo();
    this.#hasSeenEnding = true;
  }

  goOn() {
    if (this.play.isOver) return new Match(this.play.newGame(), this.cpus);
    this.#hasSeenEnding = true;
    return this;
  }

  /** @type {(thinker: Thinker, signal: AbortSignal) => Promise<import("./view.js").Advice>} */
  async advise(thinker, signal) {
    const rivals = Object.fromEntries(this.cpus.flatMap((cpu, seat) => (cpu ? [[seat, cpu]] : [])));
    const options = { rivals, signal };
    if (this.play.isOver) return { text: this.#slips(await thinker.review(this.play, options)) };
    const hint = await thinker.hint(this.play, options);
    const verb = this.play.currentRoll ? "Shut" : "Roll";
    return { text: `${verb} ${choiceText(hint.best)}. ${hint.reason?.text}`, hint };
  }

  /**
   * The costliest of the people's choices, each with its reason.
   * @param {Review} review
   */
  #slips({ turns, players }) {
    const slips = turns
      .filter(({ seat }) => !this.cpus[seat])
      .flatMap(({ round, seat, decisions }) =>
        decisions.map((one) => ({ ...one, round, seat, lost: one.winCost ?? one.cost })),
      )
      .filter(({ lost, reason }) => lost > 0 && reason && reason.code !== "close")
      .sort((a, b) => b.lost - a.lost);
    const lines = slips.slice(0, MOST_SLIPS).map(({ round, seat, board, played, reason }) => {
      const choice = `${typeof played === "number" ? "threw" : "shut"} ${choiceText(played)}`;
      const where = `Round ${round + 1}, with ${board.open.join(" ")} open`;
      return `${where}: ${players[seat]} ${choice}. ${reason?.text}`;
    });
    return lines.join("\n\n") || "No choice that a person made cost anything worth a mention.";
  }

  /** @returns {import("./view.js").Scene} */
  get scene() {
    const { box, actions, currentRoll, players, totals, seed, day, isOver } = this.play;
    const [ended, last] = [this.#ended, actions.at(-1)];
    const { seat, round } = ended ?? this.play;
    const board = ended?.after ?? this.play.board;
    const missed = last?.isMiss && (ended || !last.endsTurn) ? last.roll : null;
    const faces = currentRoll ?? missed;
    const isPersons = !ended && !this.cpu;
    return {
      box,
      title: day ? "Today's dice" : rulesName(box.name),
      subtitle: this.#lengthText(round),
      open: board.open,
      status: this.#status(players[seat], board, faces),
      canPick: isPersons && !!currentRoll,
      canAsk: box.canSolve && (isOver ? this.cpus.includes(null) : isPersons),
      isOver,
      canUndo: this.#lastChoice >= 0,
      diceOptions: isPersons && !currentRoll ? box.diceOptions(board) : [],
      ending: ended && this.#ending(players[seat], board),
      seats: players.map((name, at) => ({ name, total: totals[at], state: this.#state(at, seat) })),
      dice: { faces, number: actions.length, seed },
    };
  }

  /** @type {(seat: number, onShow: number) => string} */
  #state(seat, onShow) {
    const { isOver, places, out } = this.play;
    if (isOver && places[seat] === 1) return "winner";
    return out.includes(seat) ? "out" : seat === onShow && !isOver ? "playing" : "";
  }

  /** @param {number} round */
  #lengthText(round) {
    const { rounds, ending, players } = this.play;
    const aim = players.length > 1 ? "The lowest total wins." : "Aim for a low total.";
    if (!ending) return `Round ${round + 1} of ${rounds}. ${aim}`;
    if ("elimination" in ending)
      return `Round ${round + 1}. Reach ${ending.elimination} and you are out.`;
    return `Round ${round + 1}, until a total reaches ${ending.until}. ${aim}`;
  }

  /** @type {(name: string, board: Board, faces: readonly number[] | null) => string} */
  #status(name, board, faces) {
    const { box, currentRoll } = this.play;
    const rolled = `${name} rolled ${listed(faces?.map(String) ?? [])}.`;
    if (this.#ended) {
      if (!board.open.length) return `${name} shut the box!`;
      return `${rolled} No move: the turn scores ${box.score(board)}.`;
    }
    const lives = box.hasLives ? ` Lives: ${board.lives}.` : "";
    if (currentRoll) return `${rolled}${this.cpu ? "" : " Pick tiles to shut."}${lives}`;
    if (faces) return `${rolled} No move, but the turn goes on.${lives}`;
    return `${whose(name)} roll. The open tiles score ${box.score(board)}.${lives}`;
  }

  /** @type {(name: string, board: Board) => { verdict: string, next: string }} */
  #ending(name, board) {
    const { box, isOver, players, places, totals, seat } = this.play;
    if (!isOver) {
      const verdict = board.open.length ? `${name} scored ${box.score(board)}` : "Shut!";
      return { verdict, next: players.length > 1 ? `${whose(players[seat])} turn` : "Next round" };
    }
    const winners = players.filter((_, at) => places[at] === 1);
    let verdict = winners[0] === "You" ? "You win!" : `${winners[0]} wins`;
    if (winners.length > 1) verdict = `${listed(winners)} tie`;
    if (players.length === 1)
      verdict = totals[0] ? `Game over: ${totals[0]} in all` : "A perfect game!";
    return { verdict, next: "Play again" };
  }
}

/** @param {string[]} words */
const listed = (words) => new Intl.ListFormat("en-GB").format(words);
/** @param {string} name */
const whose = (name) => (name === "You" ? "Your" : `${name}'s`);
