// A head-to-head game on the screen: every board at once, and the dice passing among them.

import { Seated } from "./seated.js";
import { counted, doneText, listed, percent, whose } from "./words.js";
/** @import { Tile } from "shut-the-box-core" */
/** @import { Thinker } from "shut-the-box-core/thinker" */
/** @import { Game, GameSnapshot, GivenMove } from "shut-the-box-core/versus" */
/** @import { Advice } from "./hints.js" */
/** @import { Choice, Scene, Seat, Side } from "./view.js" */

const AIMS = {
  freeze: "No move, and your board freezes.",
  race: "The first to shut every tile wins.",
  shared: "Whoever has no move loses.",
  canoga: "Shut your tiles, or reopen theirs.",
};

/** @extends {Seated<Game>} */
export class HeadToHead extends Seated {
  /**
   * The place among the boards of a seat's own, or of the one on which it reopens tiles.
   * @param {number} seat
   */
  #sideOf(seat, reopens = false) {
    return this.play.form.sharesBoard ? 0 : reopens ? 1 - seat : seat;
  }

  /**
   * @override
   * @type {(choice: GivenMove | number, seat?: number) => Choice}
   */
  choiceOf(choice, seat = this.play.seat) {
    if (typeof choice === "number") return choice;
    const reopens = "reopen" in choice;
    return { side: this.#sideOf(seat, reopens), tiles: reopens ? choice.reopen : choice };
  }

  /** @type {(tiles: readonly Tile[], side: number) => ReturnType<Game["pick"]>} */
  pick(tiles, side) {
    return this.play.pick(tiles, { reopen: side !== this.#sideOf(this.play.seat) });
  }

  /** @param {Choice} choice */
  take(choice) {
    if (typeof choice === "number") this.play.roll(choice);
    else if (choice.side === this.#sideOf(this.play.seat)) this.play.shut(choice.tiles);
    else this.play.reopen(choice.tiles);
  }

  goOn() {
    return new HeadToHead(this.play.newGame(), this.cpus);
  }

  /**
   * @override
   * @param {number} round
   */
  roundName(round) {
    return `Turn ${round + 1}`;
  }

  /** @type {(thinker: Thinker, signal: AbortSignal) => Promise<Advice>} */
  async advise(thinker, signal) {
    if (this.play.isOver) return this.mistakesIn(await thinker.review(this.play, { signal }));
    const hint = await thinker.hint(this.play, { signal });
    const estimated = hint.isEstimate ? "an estimate of " : "";
    const columns = { Win: `is ${estimated}your chance to win, if everyone plays their best.` };
    const mayTie = !this.play.form.sharesBoard;
    return this.adviceFrom(hint, { columns, mayTie }, ({ winChance }) => [percent(winChance)]);
  }

  /** @type {(game: GameSnapshot) => Scene} */
  sceneOf(game) {
    const { form, box, seed } = this.play;
    const { players, boards, actions, currentRoll, moves, isOver } = game;
    const last = actions.at(-1);
    const seats = players.map((_, seat) => this.#seat(game, seat));
    return {
      box,
      rules: form.description,
      title: form.title,
      subtitle: AIMS[form.name],
      boards: form.sharesBoard
        ? [this.#side(game, 0)]
        : boards.map((_, side) => ({ ...this.#side(game, side), seat: seats[side] })),
      side: this.#sideOf(game.seat, moves.length > 0 && "reopen" in moves[0]),
      status: this.#status(game),
      ...this.controls(form.canSolve, !isOver && !this.cpu),
      ending: isOver ? { verdict: this.verdict, next: "Play again", isFinal: true } : null,
      seats: form.sharesBoard ? seats : [],
      dice: {
        faces: currentRoll ?? (last?.isMiss ? last.roll : null),
        number: actions.length,
        seed,
      },
    };
  }

  /** @type {(game: GameSnapshot, seat: number) => Seat} */
  #seat({ players, boards, places, ended, isOver, seat: roller }, seat) {
    const { form, box } = this.play;
    return {
      name: players[seat],
      total: form.sharesBoard ? null : box.score(boards[seat]),
      isPlaying: seat === roller && !isOver,
      isOut: ended.includes(seat) && !isOver,
      place: isOver ? places[seat] : null,
    };
  }

  /**
   * With more than two boards, only the one that is being played has room for a finger.
   * @type {(game: GameSnapshot, side: number) => Side}
   */
  #side(game, side) {
    const { boards, seat, currentRoll, winners } = game;
    const { form, box } = this.play;
    const hasShutTiles = boards[side].open.length < box.rows.flat().length;
    const mayReopen = form.reopens && !!currentRoll && hasShutTiles;
    return {
      open: boards[side].open,
      picks: side === this.#sideOf(seat) ? "open" : mayReopen ? "shut" : null,
      moved: this.#latestMoves(game).flatMap((move) => (move.side === side ? move.tiles : [])),
      isSmall: boards.length > 2 && side !== (winners[0] ?? seat),
    };
  }

  /**
   * Each seat's moves in its latest turn, so that one who looked away can see what has changed.
   * @param {GameSnapshot} game
   */
  #latestMoves({ actions, seat: roller, isOver }) {
    const latestTurns = new Map(actions.map(({ seat, round }) => [seat, round]));
    return actions.flatMap(({ seat, round, move }) => {
      const isNews = round === latestTurns.get(seat) && (seat !== roller || this.cpu || isOver);
      const choice = move && isNews && this.choiceOf(move, seat);
      return choice && typeof choice === "object" ? [choice] : [];
    });
  }

  /** @param {GameSnapshot} game */
  #status(game) {
    const { players, seat, actions, currentRoll, moves, ended, isOver } = game;
    const last = actions.at(-1);
    const rolled = last && `${players[last.seat]} rolled ${listed(last.roll)}`;
    if (currentRoll) {
      const ways = new Set(moves.map((move) => ("reopen" in move ? "reopen" : "shut")));
      return `${rolled}.${this.cpu ? "" : ` Pick tiles to ${[...ways].join(" or ")}.`}`;
    }
    const frozen = last && ended.includes(last.seat) ? ", which freezes that board" : "";
    const outcome = last?.move ? `, and ${doneText(last.move)}` : `: no move${frozen}`;
    const next = isOver ? this.#howItEnded(game) : `${whose(players[seat])} roll.`;
    return last ? `${rolled}${outcome}. ${next}` : next;
  }

  /**
   * What decided the game, unless that is plain to see, and what the win scores.
   * @param {GameSnapshot} game
   */
  #howItEnded({ boards, actions, points }) {
    const { form, box } = this.play;
    const won = Math.max(0, ...(points ?? []));
    const scored = won ? ` That scores ${counted(won, "point")}.` : "";
    if (form.sharesBoard || boards.some(({ open }) => !open.length)) return scored;
    const last = actions.at(-1);
    const reopened = last?.move && "reopen" in last.move ? boards[1 - last.seat] : null;
    return reopened?.open.length === box.rows.flat().length
      ? `Reopening the last shut tile wins.${scored}`
      : `No one can move again, so the lowest score wins.${scored}`;
  }
}
