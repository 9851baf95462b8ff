// A `Game` on the screen: whole turns, one after another, and what there is to say about them.

import { Game } from "shut-the-box-core";
import { Seated } from "./seated.js";
import { counted, does, listed, percent, rulesName, whose } from "./words.js";
/** @import { Action, Cpu, Frozen, GameSnapshot, Tile } from "shut-the-box-core" */
/** @import { Thinker } from "shut-the-box-core/thinker" */
/** @import { Advice } from "./hints.js" */
/** @import { Choice, Scene } from "./view.js" */

/** @extends {Seated<Game>} */
export class Match extends Seated {
  /** A game moves on at once when a turn ends, but the screen waits to be told. */
  #hasSeenEnding;

  /**
   * @param {Game} game
   * @param {(Cpu | null)[]} cpus
   */
  constructor(game, cpus, hasSeenEnding = false) {
    super(game, cpus);
    this.#hasSeenEnding = hasSeenEnding && !game.isOver;
  }

  /** @override */
  get record() {
    return { ...super.record, hasSeenEnding: this.#hasSeenEnding };
  }

  /** The action that ended a turn, while it is still on show. */
  get #ended() {
    const last = this.play.snapshot().actions.at(-1);
    return last?.endsTurn && !this.#hasSeenEnding ? last : null;
  }

  /** @override */
  get cpu() {
    return this.#ended ? null : super.cpu;
  }

  /** @param {readonly Tile[]} tiles */
  pick(tiles) {
    return this.play.pick(tiles);
  }

  /** @param {Choice} choice */
  take(choice) {
    this.#hasSeenEnding = false;
    if (typeof choice === "number") this.play.roll(choice);
    else this.play.shut(choice.tiles);
  }

  giveUp() {
    this.#hasSeenEnding = false;
    this.play.giveUp();
  }

  /** @override */
  undo() {
    this.#hasSeenEnding = true;
    return super.undo();
  }

  goOn() {
    const { play, cpus } = this;
    return play.isOver ? new Match(play.newGame(), cpus) : new Match(play, cpus, true);
  }

  /** @type {(thinker: Thinker, signal: AbortSignal) => Promise<Advice>} */
  async advise(thinker, signal) {
    const rivals = Object.fromEntries(this.cpus.flatMap((cpu, seat) => (cpu ? [[seat, cpu]] : [])));
    const options = { rivals, signal };
    if (this.play.isOver) return this.mistakesIn(await thinker.review(this.play, options));
    const tying = await this.#seatsToTieWith(thinker, signal);
    const hint = await thinker.hint(this.play, options);
    const estimated = hint.isEstimate ? "an estimate of " : "";
    /** @type {Record<string, string>} */
    const toWin = tying
      ? { Tie: "is your chance to tie for first place, as you can no longer win alone." }
      : {
          Win: `is ${estimated}your chance to win the game. Other people are taken to play like Hard.`,
        };
    const columns = {
      ...(hint.options[0].winChance !== null && toWin),
      Score: "is what this turn will score on average.",
      Shut: "is your chance to shut every tile. Each assumes the best play for that aim.",
    };
    const mayTie = !countsRounds(this.play);
    return this.adviceFrom(
      hint,
      { columns, mayTie },
      ({ winChance, expectedScore, shutChance }) => [
        ...(winChance === null ? [] : [percent(winChance * (1 + tying))]),
        expectedScore < 1e5 ? expectedScore.toFixed(2) : expectedScore.toExponential(2),
        percent(shutChance),
      ],
    );
  }

  /**
   * In the game's last turn, how many seats lead if the most that can be had is a tie with them.
   * A win chance is then no more than a part of that tie.
   * @type {(thinker: Thinker, signal: AbortSignal) => Promise<number>}
   */
  async #seatsToTieWith(thinker, signal) {
    const { totals, seat, round, rounds, ending } = this.play.snapshot();
    const isLastRound =
      ending && "until" in ending ? Math.max(...totals) >= ending.until : round + 1 === rounds;
    if (!isLastRound || !seat || seat < totals.length - 1) return 0;
    const lead = Math.min(...totals.slice(0, seat));
    // A shut box wins at once, or else it scores 0.
    const atMost = Math.max(lead - totals[seat] - 1, this.play.box.instantWin ? 0 : -1);
    if (atMost >= 0) {
      const uncounted = Game.load(this.play.save());
      const { options } = await thinker.hint(uncounted, { goal: { atMost }, signal });
      if (options[0].value > 0) return 0;
    }
    return lead < totals[seat] ? 0 : totals.slice(0, seat).filter((one) => one === lead).length;
  }

  /** @type {(game: GameSnapshot) => Scene} */
  sceneOf(game) {
    const { box, seed } = this.play;
    const { actions, currentRoll } = game;
    const [ended, last] = [this.#ended, actions.at(-1)];
    const { seat, round } = ended ?? game;
    const { open } = ended?.after ?? game.board;
    const missed = last?.isMiss && (ended || !last.endsTurn) ? last.roll : null;
    const isPersons = !ended && !this.cpu;
    return {
      box,
      rules: box.description,
      title: game.day ? "Today's dice" : rulesName(box.name),
      subtitle: lengthText(game, round),
      boards: [{ open, picks: "open" }],
      status: ended ? this.#endText(game, ended) : this.#status(game, missed),
      ...this.controls(box.canSolve, isPersons),
      canGiveUp: isPersons,
      ending: ended && this.#ending(game, ended),
      seats: this.#seats(game, seat, round),
      dice: { faces: currentRoll ?? missed, number: actions.length, seed },
    };
  }

  /** @type {(game: GameSnapshot, onShow: number, round: number) => Scene["seats"]} */
  #seats(game, onShow, round) {
    const { players, places, out, roundsWon, isOver } = game;
    const totals = this.#totalsIn(game, round);
    return players.map((name, seat) => ({
      name,
      total: totals[seat],
      isPlaying: seat === onShow && !isOver,
      isOut: out.includes(seat),
      place: isOver && players.length > 1 ? places[seat] : null,
      roundsWon: countsRounds(game) ? roundsWon[seat] : null,
    }));
  }

  /**
   * Where each round starts afresh, a round's totals stay on show until the next one begins.
   * @type {(game: GameSnapshot, round: number) => readonly number[]}
   */
  #totalsIn(game, round) {
    if (!countsRounds(game) || round === game.round) return game.totals;
    const { box, startingTotals } = this.play;
    const ends = game.actions.filter((one) => one.endsTurn && one.round === round);
    return ends.map(({ seat, after }) => startingTotals[seat] + box.score(after));
  }

  /** @type {(game: GameSnapshot, missed: readonly number[] | null) => string} */
  #status({ players, seat, board, currentRoll, actions }, missed) {
    const { box } = this.play;
    const [name, faces] = [players[seat], currentRoll ?? missed];
    const earnsLife = !!faces && !!actions.at(-1)?.earnsLife;
    // The board gains a life only once the roll's move is played.
    const lives = box.hasLives ? ` Lives: ${board.lives + +(earnsLife && !missed)}.` : "";
    if (!faces) return `${whose(name)} roll. The open tiles score ${box.score(board)}.${lives}`;
    const rolled = `${name} rolled ${listed(faces)}${earnsLife ? ", which earns a life" : ""}.`;
    if (missed) return `${rolled} No move, so a life is spent.${lives}`;
    return `${rolled}${this.cpu ? "" : " Pick tiles to shut."}${lives}`;
  }

  /** @type {(game: GameSnapshot, ended: Frozen<Action>) => string} */
  #endText({ players }, { seat, roll, after, givesUp }) {
    const wins = this.play.box.instantWin && players.length > 1 ? ", which wins at once" : "";
    if (!after.open.length) return `${players[seat]} shut the box${wins}!`;
    const how = givesUp ? "gave up" : `rolled ${listed(roll)}. No move`;
    return `${players[seat]} ${how}: the turn scores ${this.play.box.score(after)}.`;
  }

  /** @type {(game: GameSnapshot, ended: Frozen<Action>) => Scene["ending"]} */
  #ending(game, { seat, round, after }) {
    const { players, totals, isOver } = game;
    const isSolo = players.length === 1;
    if (isOver) {
      const alone = totals[0] ? `Game over: ${totals[0]} in all` : "A perfect game!";
      return { verdict: isSolo ? alone : this.verdict, next: "Play again", isFinal: true };
    }
    const next = isSolo ? "Next round" : `${whose(players[game.seat])} turn`;
    if (countsRounds(game) && round < game.round) {
      const scores = this.#totalsIn(game, round);
      const [winner, tied] = players.filter((_, at) => scores[at] === Math.min(...scores));
      return { verdict: tied ? "The round is tied" : `${does(winner, "win")} the round`, next };
    }
    const scored = `${players[seat]} scored ${this.play.box.score(after)}`;
    return { verdict: after.open.length ? scored : "Shut!", next };
  }
}

/** @param {Pick<GameSnapshot, "ending">} game */
const countsRounds = ({ ending }) => !!ending && "firstTo" in ending;

/** @type {(game: GameSnapshot, round: number) => string} */
function lengthText({ rounds, ending, players }, round) {
  const now = `Round ${round + 1}`;
  const aim = players.length > 1 ? "The lowest total wins." : "Aim for a low total.";
  if (!ending) return `${now} of ${rounds}. ${aim}`;
  if ("elimination" in ending) return `${now}. Reach ${ending.elimination} and you are out.`;
  if ("until" in ending) return `${now}, until a total reaches ${ending.until}. ${aim}`;
  return `${now}. First to win ${counted(ending.firstTo, "round")}.`;
}
