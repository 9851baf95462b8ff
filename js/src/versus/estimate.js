// Win chances for more than two seats, estimated from each board by itself.
//
// If each board is played in one fixed way, whatever the others show, it has a distribution of
// results, best first: shut already, shut on the next roll, on the one after and so on, and then
// left on each score. Boards are independent, and the best result wins. A board is known by its
// row: a 1, and then its chance to do worse than each result.

import { range, sum } from "../base/lists.js";
import {
  LONGEST_WAITS,
  RACE_PATIENCE,
  RUNS_PER_DOUBLING,
  SCORE_WEIGHT,
  SINGLE_ROLLS,
  STALLING,
} from "../generated/versus.js";
import { mostOver } from "../players/explaining.js";
import { waysOf } from "../rules/dice.js";
import { NO_MOVE, orderOf } from "./machine.js";
import { firstBest, hitOf, moving, rollsOf, throwsOf } from "./rolls.js";
/** @import { Table } from "../rules/table.js" */
/** @import { Form } from "./forms.js" */
/** @import { Position } from "./machine.js" */

/**
 * What a throw costs, given `moving` and the chance of a move.
 * @typedef {(rank: number, moved: number, hit: number) => number} Cost
 */

/** Every seat plays its board in the one way that does best against typical rivals. */
export class Estimate {
  /**
   * @param {Form} form
   * @param {number} seats
   */
  constructor(form, seats) {
    const { table, players, miss } = form;
    this.form = form;
    this.graph = players.match.turns.graph;
    this.isRace = miss === "passes";
    /** How many rolls each result of shutting the box stands for. */
    this.runs = this.isRace ? runsOf(table) : table.numbers.map(() => 1);
    /** Where the results that are scores begin, in a row. */
    this.firstScore = 2 + this.runs.length;
    const ranks = this.graph.scores.length;
    this.width = this.firstScore + ranks;
    /** What one roll is of each result. */
    this.steps = range(this.width - 1).map((at) => (at ? 1 / (this.runs[at - 1] ?? Infinity) : 1));

    if (this.isRace) {
      this.rows = this.#rowsFor((rank, moved, hit) =>
        hit
          ? (1 - RACE_PATIENCE + RACE_PATIENCE * moved) / (1 - RACE_PATIENCE * (1 - hit))
          : 1 + (SCORE_WEIGHT * rank) / ranks,
      );
    } else {
      // For a low score, and then to beat rivals who play so.
      const [usual] = this.#rowsFor((rank, moved, hit) => moved + ((1 - hit) * rank) / ranks).slice(
        -1,
      );
      /** @param {number} at */
      const beatsAll = (at) => ((usual[at - 1] + usual[at]) / 2) ** (seats - 1);
      this.rows = this.#rowsFor(
        (rank, moved, hit) => moved + (1 - hit) * (1 - beatsAll(this.firstScore + rank)),
      );
    }
  }

  /**
   * In a game that isn't over.
   * @type {(position: Position, seat: number) => number}
   */
  share(position, seat) {
    const seats = [...orderOf(position), ...position.ended];
    const rows = seats.map((one) => this.#rowOf(position, one));
    return this.#shareAmong(rows, seats.indexOf(seat));
  }

  /**
   * The roller's share after a move, or NO_MOVE.
   * @type {(position: Position, move: number) => number}
   */
  shareAfter(position, move) {
    const rivals = [...orderOf(position).slice(1), ...position.ended];
    const node = this.graph.nodes[position.boards[position.seat] - move];
    const own = move === NO_MOVE && !this.isRace ? this.#endedOn(node) : this.rows[node];
    return this.#shareAmong(
      [...rivals.map((one) => this.#rowOf(position, one)), own],
      rivals.length,
    );
  }

  /** @type {(position: Position, seat: number) => Float64Array} */
  #rowOf({ boards, ended }, seat) {
    const node = this.graph.nodes[boards[seat]];
    return ended.includes(seat) ? this.#endedOn(node) : this.rows[node];
  }

  /** @param {number} node */
  #endedOn(node) {
    return new Float64Array(this.width).fill(1, 0, this.firstScore + this.graph.places[node]);
  }

  /**
   * Within one result, a board's place is even over its rolls or, for a score, from 0 to 1. A share
   * is a cubic in that place at most, so two points give its mean.
   * @param {Float64Array[]} rows In the order in which they roll.
   * @param {number} own
   */
  #shareAmong(rows, own) {
    let share = 0;
    this.steps.forEach((step, at) => {
      const spread = Math.sqrt((1 - step ** 2) / 12);
      for (const place of [(1 - step) / 2 - spread, (1 - step) / 2 + spread]) {
        let chance = 1;
        rows.forEach((row, one) => {
          const equal = row[at] - row[at + 1];
          chance *= one === own ? equal : row[at + 1] + equal * (one < own ? place : place + step);
        });
        share += chance / 2;
      }
    });
    return share;
  }

  /**
   * A row for each node, if boards are played for the lowest cost.
   * @param {Cost} cost
   */
  #rowsFor(cost) {
    const { graph, width, firstScore } = this;
    const costs = new Float64Array(graph.places.length);
    const rows = [new Float64Array(width).fill(1, 0, 1)];
    for (let node = 1; node < costs.length; node++) {
      const throws = throwsOf(graph, node, this.form.mustTry);
      const hits = throws.map((thrown) => hitOf(graph, thrown));
      const each = throws.map((thrown, at) =>
        cost(graph.places[node], moving(graph, thrown, costs), hits[at]),
      );
      costs[node] = Math.min(...each);
      const chosen = firstBest(each.map((one, at) => one + (hits[at] ? 0 : STALLING)));

      const moved = new Float64Array(width);
      for (const { chance, offered } of rollsOf(graph, throws[chosen])) {
        const after = rows[offered[firstBest(offered.map((to) => costs[to]))]];
        for (let at = 0; at < width; at++) moved[at] += chance * after[at];
      }
      const [row, hit] = [this.#endedOn(node), hits[chosen]];
      if (!this.isRace) {
        // A shut box comes one roll later than it does after the move.
        for (let at = 2; at < width; at++)
          row[at] = row[at] * (1 - hit) + moved[at < firstScore ? at - 1 : at];
      } else if (hit)
        this.#addWaiting(
          row,
          moved.map((chance) => chance / hit),
          hit,
        );
      rows.push(row);
    }
    return rows;
  }

  /**
   * Fills a row from one that counts the rolls from its next move. Within a run of rolls, the
   * chances of the latter are taken to fall in a straight line.
   * @type {(row: Float64Array, moved: Float64Array, hit: number) => void}
   */
  #addWaiting(row, moved, hit) {
    row.set(moved.subarray(this.firstScore), this.firstScore);
    this.runs.forEach((rolls, run) => {
      const stays = (1 - hit) ** rolls;
      const late = rolls > 1 ? 1 - (1 - stays) / (rolls * hit) : 0;
      const added = (1 - stays - late) * moved[run + 1] + late * moved[run + 2];
      row[run + 2] = stays * row[run + 1] + added;
    });
  }
}

/**
 * The first rolls are a result each. Later ones come in runs, until even the slowest board is shut.
 * @param {Table} table
 */
function runsOf(table) {
  const answered = table
    .states()
    .flatMap((state) => table.diceCounts.map((dice) => mostOver(table, { state, dice }, () => 1)));
  const allWays = waysOf(table.settings.dice);
  const longest = LONGEST_WAITS / (Math.min(allWays, ...answered.filter(Boolean)) / allWays);
  const runs = Array(SINGLE_ROLLS).fill(1);
  while (sum(runs) < longest)
    runs.push(...Array(RUNS_PER_DOUBLING).fill(Math.floor(sum(runs) / RUNS_PER_DOUBLING)));
  return runs;
}
