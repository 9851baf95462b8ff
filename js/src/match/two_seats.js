// The positions of two seats, numbered by arithmetic, since a long game has millions of them.
// `_match/exact/two_seats.py` describes the sheets.

import { cached, sum } from "../base/lists.js";
import { afterScore, fromHere, isLastRound, leftToPlay } from "../rules/scoreboard.js";
import { countBelow } from "./turns.js";
/** @import { Scoreboard } from "../rules/scoreboard.js" */

/**
 * How the totals of one stage are laid out in a run of numbers.
 * @typedef {object} Layout
 * @property {number} size
 * @property {(first: number, second: number) => number} cell Past either end, that end is meant.
 * @property {number[]} strides What a point for each seat adds to the cell.
 * @property {(cell: number) => number[]} totals
 */

/** @typedef {Layout & { stage: Scoreboard, first: number, left: number, exits?: Exits }} Sheet */

/**
 * Where the turns of one stage lead.
 * @typedef {object} Exits
 * @property {Sheet} [carried] If the totals go on.
 * @property {Sheet} [settling] If the first seat leaves the second a turn that settles the round.
 * @property {number[]} [settled] If the second seat wins the round, ties it, and loses it.
 * @property {number} [atOnce]
 */

/** A `Listing`. */
export class TwoSeats {
  count = 0;
  /** @type {Map<string, Sheet>} */
  #byStage = new Map();
  /** @type {Sheet[]} */
  #sheets = [];
  /** @type {number[]} */
  #firsts = [];
  /** @type {Map<number, Int32Array>} Under an ending at a total, many positions have each margin. */
  #settlingByMargin = new Map();

  /**
   * @param {import("./turns.js").Turns} turns
   * @param {number[]} farthest The most that each seat can be short of an ending's total.
   */
  constructor(turns, farthest) {
    this.turns = turns;
    this.farthest = farthest;
    this.leads = new Int32Array(turns.scores.length);
  }

  /** @param {Scoreboard} start */
  numberOf(start) {
    const sheet = this.#sheet(start);
    return sheet.first + within(sheet.cell(start.totals[0], start.totals[1]), sheet.size);
  }

  /** @param {number} number */
  at(number) {
    const sheet = this.#sheetAt(number);
    return { ...sheet.stage, totals: sheet.totals(number - sheet.first) };
  }

  /** @param {number} number */
  stageOf(number) {
    return this.#sheetAt(number).stage;
  }

  /** @param {number} number */
  leftAt(number) {
    const { stage, first, totals, left } = this.#sheetAt(number);
    return stage.end && !stage.isOver ? left - sum(totals(number - first)) : left;
  }

  /** @param {Scoreboard} now */
  leadsFrom(now) {
    const stage = { ...now, totals: [0, 0], outInRound: [Infinity, Infinity] };
    return this.#follow(stage, this.#exits(stage), now.totals);
  }

  /** @param {number} number */
  leadsOf(number) {
    const sheet = this.#sheetAt(number);
    sheet.exits ??= this.#exits(sheet.stage);
    return this.#follow(sheet.stage, sheet.exits, sheet.totals(number - sheet.first));
  }

  /** @type {(stage: Scoreboard, exits: Exits, totals: number[]) => Int32Array} */
  #follow({ seat, end }, { carried, settling, settled, atOnce }, totals) {
    const first = totals[0];
    const second = totals[1];
    const { leads, turns } = this;
    const { scores } = turns;
    let at = 0;
    if (carried && (!end || Math.max(first, second) < end)) {
      const count = end ? countBelow(scores, end - (seat ? second : first)) : scores.length;
      const { first: start, size } = carried;
      const cell = carried.cell(first, second);
      const stride = carried.strides[seat];
      for (; at < count; at++) leads[at] = start + within(cell + stride * scores[at], size);
    }
    if (settling && end) {
      const find = () => this.#intoLastTurn(settling, first - second, leads.slice());
      leads.set(cached(this.#settlingByMargin, first - second, find).subarray(at), at);
    } else if (settling) {
      this.#intoLastTurn(settling, first - second, leads);
    }
    if (settled) {
      const kind = turns.kindOf(first - second);
      leads.fill(settled[0], at, kind >> 1);
      leads.fill(settled[1], Math.max(at, kind >> 1), (kind + 1) >> 1);
      leads.fill(settled[2], Math.max(at, (kind + 1) >> 1));
    }
    if (atOnce !== undefined) leads[0] = atOnce;
    return leads;
  }

  /** @type {(sheet: Sheet, margin: number, leads: Int32Array) => Int32Array} */
  #intoLastTurn({ first }, margin, leads) {
    const { scores } = this.turns;
    // The needs ascend with the scores, so each is looked for from the place of the last.
    for (let at = 0, below = 0; at < scores.length; at++) {
      const need = margin + scores[at];
      while (below < scores.length && scores[below] < need) below++;
      leads[at] = first + 2 * below + +(below < scores.length && scores[below] === need);
    }
    return leads;
  }

  /** @param {Scoreboard} stage */
  #exits(stage) {
    const { seat, round, end } = stage;
    /** @type {Exits} */
    const exits = {};
    if (carriesTotals(stage)) {
      exits.carried = this.#sheet({ ...stage, round: round + seat, seat: 1 - seat });
    }
    if (end || !exits.carried) {
      const single = end ? { end: 0, eliminates: false, rounds: round + 1 } : {};
      const last = { ...stage, ...single, seat: 1 };
      const afterLead = (/** @type {number} */ lead) =>
        this.#sheet(afterScore({ ...last, totals: [lead, 0] }, 1)).first;
      if (seat) exits.settled = [2, 1, 0].map(afterLead);
      else exits.settling = this.#sheet(last);
    }
    if (stage.instantWin) exits.atOnce = this.#sheet(afterScore(stage, 0)).first;
    return exits;
  }

  /** @param {number} number */
  #sheetAt(number) {
    return this.#sheets[countBelow(this.#firsts, number + 1) - 1];
  }

  /** @param {Scoreboard} now Its totals count only on a sheet of one position. */
  #sheet(now) {
    const { totals, isOver, instantWinner, seat, firstTo, roundsWon, end, rounds } = fromHere(now);
    const isSingle = isOver || (firstTo > 0 && !seat);
    const key = [seat, end, rounds, roundsWon, isSingle && totals, isOver, instantWinner].join();
    return cached(this.#byStage, key, () => {
      const stage = { ...fromHere(now), totals: [0, 0] };
      const single = { size: 1, ...NEVER_CARRIED_TO, totals: () => totals };
      const sheet = {
        ...(isSingle ? single : this.#layout(stage)),
        stage,
        first: this.count,
        left: leftToPlay(stage),
      };
      this.#sheets.push(sheet);
      this.#firsts.push(sheet.first);
      this.count += sheet.size;
      return sheet;
    });
  }

  /** @type {(stage: Scoreboard) => Layout} */
  #layout(stage) {
    const { seat, end, rounds } = stage;
    if (seat && !carriesTotals(stage)) return byNeed(this.turns);
    if (end) return byToGo(end, this.farthest);
    const { highest } = this.turns;
    return byMargin(-(rounds - seat) * highest - 1, rounds * highest + 1);
  }
}

/** @param {Scoreboard} stage */
const carriesTotals = (stage) => !stage.firstTo && !isLastRound(stage);

const NEVER_CARRIED_TO = { cell: () => 0, strides: [0, 0] };

/** @type {(cell: number, size: number) => number} */
const within = (cell, size) => (cell < 0 ? 0 : cell < size ? cell : size - 1);

/** @param {number} margin */
const withMargin = (margin) => [Math.max(margin, 0), Math.max(-margin, 0)];

/** @type {(lowest: number, highest: number) => Layout} Each end stands for all beyond it. */
const byMargin = (lowest, highest) => ({
  size: highest - lowest + 1,
  cell: (first, second) => first - second - lowest,
  strides: [1, -1],
  totals: (cell) => withMargin(lowest + cell),
});

/** @type {(end: number, farthest: number[]) => Layout} */
const byToGo = (end, [rows, columns]) => ({
  size: rows * columns,
  cell: (first, second) => (end - 1 - first) * columns + (end - 1 - second),
  strides: [-columns, -1],
  totals: (cell) => [end - 1 - Math.floor(cell / columns), end - 1 - (cell % columns)],
});

/** @type {(turns: import("./turns.js").Turns) => Layout} */
const byNeed = (turns) => ({
  size: 2 * turns.scores.length + 1,
  ...NEVER_CARRIED_TO,
  totals: (cell) => withMargin(cell ? turns.scores[(cell - 1) >> 1] + 1 - (cell % 2) : -1),
});
