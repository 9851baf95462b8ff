// Two seats where the roller keeps the dice after a move, and may reopen the rival's tiles.
//
//   cost(mine, shut) = min over throws of the mean over rolls of
//                      min over moves of cost(mine - move, shut) and of cost(mine, shut - move),
//                      or 1 - cost(the same position, seen by the rival) if there is no move
//
// `shut` is the rival's shut tiles. Only a miss leads back, so one sweep is about one turn, and
// sweeps are repeated until they change nothing much. The row of the shut board and the column of
// the full one are no positions. They stay 0, and winning moves lead there.

import { StbError } from "../base/checks.js";
import { cached, range } from "../base/lists.js";
import { ERROR_BOUND, MOST_SWEEPS, PATIENCE, ROUNDING, SETTLED } from "../generated/versus.js";
import { waysOf } from "../rules/dice.js";
import { losing } from "./rolls.js";
/** @import { Table } from "../rules/table.js" */

/** Stands for the best cost of a roll while no move has been found. */
const NONE = 2;
/** A page may spend about a minute on so many visits to a roll or a move. */
const MOST_WORK = 2 ** 35;

/**
 * The lower of two costs. A branch here would be mispredicted half of the time.
 * @type {(a: number, b: number) => number}
 */
const lower = (a, b) => 0.5 * (a + b - Math.abs(a - b));

class Sweeper {
  sweeps = 0;

  /** @param {Table} table */
  constructor(table) {
    // Rolls that have the same moves are one outcome, whatever their dice.
    const alike = new Map(table.rolls(table.diceCounts).map((roll) => [`${roll.moves}`, roll]));
    const [keys, rolls] = [[...alike.keys()], [...alike.values()]];
    const boards = range(table.life);
    const links = boards.map((board) =>
      rolls.flatMap((roll, outcome) =>
        table.moves(board, roll).map((move) => ({ outcome, to: board - move })),
      ),
    );
    this.full = table.full;
    this.outcomes = Int32Array.from(links.flat(), ({ outcome }) => outcome);
    /** The row that a link leads to if it shuts, and the column if it reopens. */
    this.rows = Int32Array.from(links.flat(), ({ to }) => to);
    this.columns = this.rows.map((to) => to || table.full);
    /** Where the links of each board begin. */
    this.firstLink = new Int32Array(table.life + 1);
    for (const board of boards)
      this.firstLink[board + 1] = this.firstLink[board] + links[board].length;

    /** @param {number} dice */
    function chancesOf(dice) {
      const chances = new Float64Array(rolls.length);
      for (const { moves, ways } of table.rolls([dice]))
        chances[keys.indexOf(`${moves}`)] += ways / waysOf(table.settings.dice);
      return chances;
    }
    const byDice = new Map();
    /** For each of a board's throws, the chance of each outcome. */
    this.throws = boards.map((board) =>
      table.throws(board).map((dice) => cached(byDice, dice, () => chancesOf(dice))),
    );
    this.outcomeCount = rolls.length;
    /** For the row in hand, the cost of the best move, by the column and the outcome. */
    this.best = new Float64Array(table.life * rolls.length);
    const work = table.life * (this.rows.length + this.best.length);
    this.mostSweeps = Math.min(MOST_SWEEPS, Math.floor(MOST_WORK / work));
  }

  /**
   * Returns the largest change.
   * @type {(costs: Float64Array, rival: Float64Array) => number}
   */
  sweep(costs, rival) {
    if (++this.sweeps > this.mostSweeps) throw this.tooLong();
    let change = 0;
    for (let mine = 1; mine <= this.full; mine++) {
      this.#findShutting(costs, mine);
      change = Math.max(change, this.#solveRow(costs, rival, mine));
    }
    return change;
  }

  /** @type {(costs: Float64Array, mine: number) => void} */
  #findShutting(costs, mine) {
    const { full, firstLink, rows, outcomes, outcomeCount, best } = this;
    best.fill(NONE);
    for (let link = firstLink[mine]; link < firstLink[mine + 1]; link++) {
      const row = rows[link] * (full + 1);
      for (let shut = 0, at = outcomes[link]; shut < full; shut++, at += outcomeCount)
        best[at] = lower(best[at], costs[row + shut]);
    }
  }

  /** @type {(costs: Float64Array, rival: Float64Array, mine: number) => number} */
  #solveRow(costs, rival, mine) {
    const { full, firstLink, columns, outcomes, outcomeCount, best } = this;
    const throws = this.throws[mine];
    const row = mine * (full + 1);
    let change = 0;
    for (let shut = 0; shut < full; shut++) {
      const ofColumn = shut * outcomeCount;
      for (let link = firstLink[shut], end = firstLink[shut + 1]; link < end; link++) {
        const at = ofColumn + outcomes[link];
        best[at] = lower(best[at], costs[row + columns[link]]);
      }
      const missed = 1 - rival[(full - shut) * (full + 1) + full - mine];
      let lowest = Infinity;
      for (let thrown = 0; thrown < throws.length; thrown++) {
        const chances = throws[thrown];
        let total = 0;
        for (let outcome = 0; outcome < outcomeCount; outcome++) {
          const cost = best[ofColumn + outcome];
          const isMiss = Math.floor(cost / NONE); // 1 or 0, again without a branch.
          total += chances[outcome] * (cost + isMiss * (missed - NONE));
        }
        if (total < lowest) lowest = total;
      }
      const moved = Math.abs(lowest - costs[row + shut]);
      if (moved > change) change = moved;
      costs[row + shut] = lowest;
    }
    return change;
  }

  tooLong() {
    return new StbError(
      `games under these rules last too long to be solved to within ${ERROR_BOUND} in the limit of ${this.mostSweeps} turns: use dice that have a move more often`,
    );
  }
}

/**
 * The costs to start from, and the places of those positions in which some seat can still move.
 * @param {Table} table
 */
function firstGuess(table) {
  const { full, life: width } = table;
  const boards = range(width);
  /** @param {number[]} throws */
  const asBits = (throws) => throws.reduce((bits, dice) => bits | (1 << dice), 0);
  /** @type {(board: number, dice: number) => boolean} */
  const answers = (board, dice) =>
    table.rolls([dice]).some((roll) => table.moves(board, roll).length);
  const live = boards.map((board) =>
    asBits(table.diceCounts.filter((dice) => answers(board, dice))),
  );
  const allowed = boards.map((board) => asBits(table.throws(board)));
  const scores = boards.map((board) => table.score(board));
  /** @type {(mine: number, theirs: number) => number} */
  const canMove = (mine, theirs) => allowed[mine] & (live[mine] | live[full - theirs]);

  const costs = new Float64Array(width * width);
  const goesOn = new Uint8Array(width * width);
  for (let mine = 1; mine <= full; mine++) {
    for (let theirs = 1; theirs <= full; theirs++) {
      const at = mine * width + full - theirs;
      goesOn[at] = canMove(mine, theirs) || canMove(theirs, mine) ? 1 : 0;
      costs[at] = goesOn[at] ? 0.5 : losing(scores[mine], scores[theirs]);
    }
  }
  return { costs, goesOn };
}

/**
 * Shifts every cost in one seat's favour. If sweeps pull them all back, no solution lies beyond the
 * shift. Only a seat that is behind may keep it, by playing on for ever.
 * @param {Sweeper} sweeper
 * @param {ReturnType<typeof firstGuess>} guess
 * @param {number} mostSweeps
 * @returns {number[]} The places of the costs that may be further out than ERROR_BOUND.
 */
function doubtfulCosts(sweeper, { costs, goesOn }, mostSweeps) {
  const [high, low] = [costs.slice(), costs.slice()];
  for (let at = 0; at < costs.length; at++) {
    high[at] = Math.min(costs[at] + goesOn[at] * ERROR_BOUND, 1);
    low[at] = Math.max(costs[at] - goesOn[at] * ERROR_BOUND, 0);
  }
  /** @type {(gap: number, mustShrink: boolean) => boolean} */
  const strays = (gap, mustShrink) => gap > ERROR_BOUND + (mustShrink ? -ROUNDING : ROUNDING);
  const doubtful = [];
  do {
    sweeper.sweep(high, low);
    sweeper.sweep(low, high);
    doubtful.length = 0;
    for (let at = 0; at < costs.length; at++) {
      const cost = costs[at];
      const isAbove = strays(high[at] - cost, cost < 0.5 - ERROR_BOUND);
      if (isAbove || strays(cost - low[at], cost > 0.5 + ERROR_BOUND)) doubtful.push(at);
    }
  } while (doubtful.length && --mostSweeps);
  return doubtful;
}

/**
 * To within ERROR_BOUND.
 * @type {(form: import("./forms.js").Form) => import("./two_seats.js").Rolling}
 */
export function solveBySweeps({ table }) {
  const sweeper = new Sweeper(table);
  const guess = firstGuess(table);
  const { costs } = guess;
  for (const settled of SETTLED) {
    // Two seats that both stall can swap values for ever. So many sweeps with no gain show that.
    const changes = Array(PATIENCE).fill(Infinity);
    for (let change; (change = sweeper.sweep(costs, costs)) > settled; changes.push(change))
      if (change >= changes.at(-PATIENCE) * (1 - 1e-6)) break;
    const doubtful = doubtfulCosts(sweeper, guess, changes.length);
    if (!doubtful.length)
      return (mine, theirs) => 1 - costs[mine * table.life + table.full - theirs];
    // Stalling can hold on to a hope from the early sweeps.
    for (const at of doubtful) costs[at] = 0.5;
  }
  throw sweeper.tooLong();
}
