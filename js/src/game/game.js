// A game in progress. `types/game.d.ts` documents its members.

import { StbError, fieldsOf, wholeNumber, wholeNumbers } from "../base/checks.js";
import { cached, sum, zeros } from "../base/lists.js";
import { fieldsNamed } from "../base/store.js";
import { createBox, playersOf } from "../box.js";
import { LONG_RUN, MAX_ROUNDS, MAX_SEATS } from "../generated/limits.js";
import { totalPastEnding, totalsMiscounted } from "../generated/refusals.js";
import { hintOf, readRivals } from "../players/hints.js";
import { readCpu } from "../players/players.js";
import { dailySeed, readDay, seededFaces } from "../rules/dice.js";
import { placesOf, scoreboardAt, standingsOf } from "../rules/scoreboard.js";
import { readEnding } from "../rules/standings.js";
import { tilesOf } from "../rules/tiles.js";
import { BaseGame, SHARED_FIELDS, readNames } from "./base.js";
import { afterIdleDoubles, afterTurn, decisionAt, inTurns } from "./in_turns.js";
import { actionsOf, byTurn, entriesOf, turnOf } from "./log.js";
import { reviewTurns, summedUp } from "./review.js";
import { readGame, writeGame } from "./saving.js";
/** @import { Aims, Box, Tile } from "../types/box.js" */
/** @import { Action, Game as Declared, GameOptions, Policy, ReviewOptions, Turn } from "../types/game.js" */
/** @import { Entry, Moment } from "./log.js" */

const OPTIONS = ["players", "rounds", "seed", "ending", "startingTotals"];
const SETUP_FIELDS = ["rounds", "ending", "startingTotals", "day"];
const PLAY_FIELDS = ["round", "standings", "totals", "out", "roundsWon"];

/**
 * @extends {BaseGame<Moment, Action, { day: string | null }>}
 * @implements {Declared}
 */
export class Game extends BaseGame {
  /**
   * @param {Box} box
   * @param {GameOptions} options
   */
  constructor(box, options = {}) {
    const players = playersOf(box);
    const given = fieldsOf(options, "a game's options", OPTIONS);
    const names = readNames(given.players ?? 1);
    const roundsLeft = wholeNumber(given.rounds ?? 1, "rounds", 1, MAX_ROUNDS) - 1;
    const ending = readEnding(given.ending);
    if (given.ending && roundsLeft) throw new StbError("give rounds or an ending, not both");
    const totals = readTotals(given.startingTotals, names.length, ending.end);
    const scoreboard = scoreboardAt(
      { totals, seat: 0, roundsLeft, ...ending },
      players.table.settings.instantWin,
    );
    const start = { scoreboard, state: players.table.start, roll: null };
    const kind = inTurns(players);
    super({ box, names, seed: given.seed, start, kind, setup: { day: null } }, snapshotOf);
  }

  /**
   * @param {Date | string} date
   * @param {Pick<GameOptions, "players" | "rounds">} options
   */
  static daily(date = new Date(), options = {}) {
    const given = fieldsOf(options, "a daily game's options", ["players", "rounds"]);
    const game = new this(createBox(), { ...given, seed: dailySeed(date) });
    const kind = inTurns(playersOf(game.box), true);
    game._change({ kind, setup: { day: readDay(date) } });
    return game;
  }

  /** @param {string} text */
  static load(text) {
    return readGame(text, (box, options, day) => {
      const game = new this(box, options);
      if (day === null) return game;
      const { players, rounds, seed, ending, startingTotals } = game;
      const daily = this.daily(readDay(day), { players, rounds });
      if (box.name === "standard" && seed === daily.seed && !ending && !sum(startingTotals))
        return daily;
      throw new StbError(`its rules, seed or totals aren't those of the daily game of ${day}`);
    });
  }

  /** @returns {string} */
  save() {
    return writeGame(this);
  }

  get rounds() {
    return this.ending ? null : this._state().start.now.scoreboard.rounds;
  }

  get ending() {
    return standingsOf(this._state().start.now.scoreboard).ending;
  }

  get startingTotals() {
    return [...this._state().start.now.scoreboard.totals];
  }

  get day() {
    return this._state().setup.day;
  }

  /** @override */
  get position() {
    return { ...super.position, standings: this.standings };
  }

  get moves() {
    const { table } = this._state();
    const { state, roll } = this._now();
    return roll ? table.moves(state, roll).map((move) => tilesOf(table, move)) : [];
  }

  get round() {
    return this._now().scoreboard.round;
  }

  get standings() {
    return this.isOver ? null : standingsOf(this._now().scoreboard);
  }

  get totals() {
    return [...this._now().scoreboard.totals];
  }

  get roundsWon() {
    const { totals, roundsWon } = this._now().scoreboard;
    return totals.map((_, seat) => roundsWon[seat] ?? 0);
  }

  get places() {
    return placesOf(this._now().scoreboard);
  }

  get out() {
    return standingsOf(this._now().scoreboard).out;
  }

  get turns() {
    return byTurn(this._entries()).map((entries) => turnOf(this._state().table, entries));
  }

  giveUp() {
    const before = this._playing();
    const { table, kind, log } = this._state();
    const isEntered = !!before.roll && !!log.entry?.isEntered;
    const action = { before, roll: before.roll, move: 0, givesUp: true, isEntered };
    const longer = afterTurn(table, log, action, before.state);
    this._change({ log: longer });
    return kind.actionOf(/** @type {Entry} */ (longer.entry));
  }

  /** @param {readonly Tile[]} tiles */
  pick(tiles = []) {
    return this.box.pick({ ...this.board, roll: this._awaitedRoll().faces }, tiles);
  }

  /** @param {Aims & { policy?: Policy | undefined }} options */
  hint(options = {}) {
    const decision = decisionAt(this._playing());
    fieldsOf(options, "a hint's options", ["goal", "rivals", "policy"]);
    const rivals = readRivals(options.rivals ?? {}, this.players.length, this.seat);
    const first = options.policy == null ? null : this.choose(options.policy);
    const hint = hintOf(playersOf(this.box), { rivals, ...decision }, options.goal, first);
    this.countHint();
    return /** @type {ReturnType<Declared["hint"]>} */ (hint);
  }

  /** @param {Policy} policy */
  playTurn(policy) {
    return this._atOnce(() => {
      const before = this._state();
      try {
        for (let run = 0, action; !(action = this.step(policy)).endsTurn;) {
          run = action.earnsLife && action.spendsLife ? run + 1 : 0;
          if (run === LONG_RUN) this._finishRun(policy);
        }
      } catch (error) {
        const isTooLong = ["game-too-long", "endless-doubles"].includes(Object(error).code);
        if (isTooLong) this._replace(before);
        throw error;
      }
      return this._played();
    });
  }

  /** @returns {Game} */
  newGame() {
    const { box, players, rounds, ending, startingTotals } = this;
    return new Game(box, { players, rounds, ending, startingTotals });
  }

  /** @param {ReviewOptions} options */
  review(options = {}) {
    const given = fieldsOf(options, "a review's options", ["rivals", "winChances"]);
    const rivals = readRivals(given.rivals ?? {}, this.players.length);
    const played = byTurn(this._entries());
    const { turns, note } = reviewTurns(playersOf(this.box), played, rivals, options.winChances);
    return { ...summedUp(this, turns), totals: this.totals, note };
  }

  /** What `playTurn` gives: the whole turn, wherever it was taken up. */
  _played() {
    return turnOf(this._state().table, entriesOf(this._log(), true));
  }

  /**
   * Throws the rest of a run of doubles that change nothing, unless the policy may yet throw one die.
   * @param {Policy} policy
   */
  _finishRun(policy) {
    const { box, table, seed, kind, log } = this._state();
    if (typeof policy !== "function") {
      const throws = playersOf(box).chances(readCpu(policy), decisionAt(log.now));
      if (throws.filter(([, chance]) => chance).length > 1) return;
    }
    const facesOf = seededFaces(table.settings.dice, seed, ...kind.dice(log.now));
    this._change({ log: afterIdleDoubles(table, log, facesOf) });
  }
}

/** @type {WeakMap<Entry, Turn>} Finished turns, by their last entries. Snapshots share them. */
const drawnTurns = new WeakMap();

/** @param {Game} game */
function snapshotOf(game) {
  const { table, kind } = game._state();
  const entries = game._entries();
  /** @param {Entry[]} turn */
  function drawnTurn(turn) {
    const last = turn[turn.length - 1];
    const draw = () => turnOf(table, turn, true);
    return last.endsTurn ? cached(drawnTurns, last, draw) : draw();
  }
  return {
    ...fieldsNamed(game, [...SHARED_FIELDS, ...SETUP_FIELDS, ...PLAY_FIELDS]),
    actions: actionsOf(entries, kind.actionOf, true),
    turns: byTurn(entries).map(drawnTurn),
  };
}

/** @type {(written: unknown, seats: number, limit: number) => number[]} The limit is 0 without an ending. */
function readTotals(written, seats, limit) {
  const given = wholeNumbers(written ?? zeros(seats), "startingTotals", MAX_SEATS);
  const total = Math.max(...given);
  if (given.length !== seats) throw totalsMiscounted({ given, seats });
  if (limit && total >= limit) throw totalPastEnding({ total, limit });
  return given;
}
