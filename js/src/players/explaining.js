// Finding the simplest thing that is true of two choices and accounts for the gap between them.
// Python's explaining.py gives the method. Facts are named as there, so one wording serves both.

import { bitsOf, distinct, sum } from "../base/lists.js";
import { CLOSE, EQUAL, LESSER_PART, MAIN_PART, MOST_ROLLS_NAMED } from "../generated/sentences.js";
import { waysOf } from "../rules/dice.js";
import { maskOfNumbers } from "../rules/move_rules.js";
import { sumOf, tileAt } from "../rules/tiles.js";
/** @import { Table } from "../rules/table.js" */
/** @import { Solution } from "../solver/solver.js" */

/**
 * One of two choices. Worths are in the goal's own unit, and higher is better.
 * @typedef {object} Side
 * @property {number} move The tiles that it shuts, or 0 if the choice is a throw.
 * @property {number} state What the next roll is thrown on.
 * @property {number} dice How many it is thrown with; 0 if there is none, or they aren't known yet.
 * @property {number} worth
 * @property {number} stuck The worth if that roll ends the turn.
 * @property {boolean} isEstimate
 * @property {number} expectedScore
 * @property {number} shutChance
 */

/**
 * @typedef {object} Target
 * @property {number} score The highest that will do.
 * @property {string} [outcome] Against rivals, what it is needed for.
 * @property {(side: Side) => number} chance The chance to reach it, with the best play for that.
 */

/**
 * What the turn is played for.
 * @typedef {object} Aim
 * @property {string} goal One of "score", "shut", "at-most", "maximize" and "win".
 * @property {number} top The worth of a shut box.
 * @property {Target[]} targets The lowest first.
 * @property {boolean} [isLast] Whether the game can't be won without the first target.
 */

/** @typedef {[code: string, facts?: object]} Found */
/** @typedef {[ofGap: number, found: Found]} Part */

/**
 * By more than rounding could, since small boxes land exactly on round thresholds.
 * @type {(first: number, second: number) => boolean}
 */
export const exceeds = (first, second) => first > second + 1e-6 * Math.abs(second);

/** @type {(name: string, score: number) => object} */
const scoreFacts = (name, score) => ({ [name]: score, [`${name}_text`]: `${score}` });

/** @type {(target: Target) => object} */
const targetFacts = ({ score, outcome }) => ({
  ...scoreFacts("target", score),
  ...(outcome && { outcome }),
});

/**
 * For a seat that would be level with the leader on the score `tie`.
 * @param {import("../solver/solver.js").Solver} solver
 * @param {number} tie
 * @param {string} outcome What a lower score does.
 * @param {boolean} shutWins
 * @returns {Target[]}
 */
export function targetsAgainst(solver, tie, outcome, shutWins) {
  return [shutWins ? Math.max(tie - 1, 0) : tie - 1, tie].map((score, ties) => {
    /** @type {Solution | undefined} */
    let solved;
    /** @param {Side} side */
    function chance({ move, state, dice }) {
      solved ??= solver.solve(solver.scores.map((one) => -(one <= score)));
      if (move) return -solved.at(state);
      const costs = solved.throwing(solved.graph.nodes[state]);
      return -costs[dice > 1 ? 0 : costs.length - 1];
    }
    return { score, outcome: ties ? "tie" : outcome, chance };
  });
}

/**
 * The most telling reason that is true.
 * @type {(table: Table, best: Side, other: Side, aim: Aim) => Found}
 */
export const explain = (table, best, other, aim) =>
  verdict(table, best, other, aim) ??
  ownBoardReasons(table, best, other, aim).next().value ??
  longRun(best, aim);

/**
 * What playing on from a state offered, if anything: a move or, without one, a throw.
 * @type {(table: Table, state: number, best: Pick<Side, "move" | "dice">) => Found | null}
 */
export function insteadOfGivingUp(table, state, { move, dice }) {
  const facts = scoreFacts("other_score", table.score(state));
  if (move)
    return ["gave-up-move", { ...facts, ...scoreFacts("score", table.score(state - move)) }];
  const ways = mostOver(table, { state, dice }, () => 1);
  return ways ? ["gave-up-roll", { ...facts, odds: oddsOf(table, ways, dice) }] : null;
}

/**
 * The reason where there is no gap to account for.
 * @type {(table: Table, best: Side, other: Side, aim: Aim) => Found | null}
 */
export function verdict(table, best, other, aim) {
  const gap = best.worth - other.worth;
  const saved = other.expectedScore - best.expectedScore;
  const isEqual = Math.abs(gap) <= EQUAL * Math.abs(best.worth);
  if (!(best.state & table.full) && (gap > 0 || isEqual)) return ["shuts-box"];
  const stake = Math.min(Math.abs(aim.top - other.worth), Math.abs(best.worth - best.stuck));
  const isSmall = isEqual || exceeds(CLOSE * stake, Math.abs(gap));
  if (isSmall && !exceeds(saved, CLOSE * best.expectedScore)) return ["close", aimed(best, aim)];
  if (!isEqual) return gap < 0 ? ["not-best", aimed(other, aim)] : null;
  if (best.worth || aim.goal === "maximize") return ["tie-break", aimed(best, aim)];
  // An estimate of 0 doesn't show that all is lost.
  if (best.isEstimate || other.isEstimate) return ["long-run", { goal: "score" }];
  return ["no-chance", aimed(best, aim)];
}

/**
 * Those that hold where no one else moves on the seat's board, the most telling first.
 * @param {Table} table
 * @param {Side} best
 * @param {Side} other
 * @param {Aim} aim
 * @returns {Generator<Found, undefined>}
 */
export function* ownBoardReasons(table, best, other, aim) {
  const { goal, top } = aim;
  const gap = best.worth - other.worth;
  // A target of 0 is a shut box, which has reasons of its own.
  const unmet = aim.targets.filter(({ score }) => 0 < score && score < table.score(other.state));
  for (const target of unmet)
    if (table.score(best.state) <= target.score) yield ["reaches-target", targetFacts(target)];
  if ((goal === "shut" || goal === "at-most") && !other.worth)
    yield ["last-chance", aimed(best, aim)];

  const targets = unmet.filter(({ chance }) => chance(best));
  const costsPoints = exceeds(best.expectedScore, other.expectedScore);
  const parts = [...partsOfGap(table, best, other, { ...aim, targets }, costsPoints)];
  /** @param {number} share */
  const accountingFor = (share) =>
    parts.filter(([part]) => exceeds(part, share * gap)).map(([, found]) => found);
  yield* accountingFor(MAIN_PART);
  for (const target of costsPoints ? targets : [])
    if (exceeds(target.chance(best), target.chance(other))) yield ["target", targetFacts(target)];
  const byShutting = (best.shutChance - other.shutChance) * (top - other.worth);
  if (costsPoints && goal === "win" && exceeds(byShutting, MAIN_PART * gap)) yield ["bold"];
  // A utility may reward a high score, and then no tile is a burden.
  if (goal !== "maximize" || (!costsPoints && exceeds(other.worth, other.stuck)))
    yield* (best.move ? hardTile : biggerMoves)(table, best, other);
  yield* accountingFor(LESSER_PART);
}

/** @type {(best: Side, aim: Aim) => Found} */
export const longRun = (best, aim) => ["long-run", aimed(best, aim)];

/**
 * The goal, as far as the better choice can still reach it.
 * @type {(side: Side, aim: Aim) => object}
 */
function aimed(side, { goal, targets, isLast }) {
  if (goal === "at-most") return { goal, ...targetFacts(targets[0]) };
  return isLast && side.worth && !targets[0].chance(side) ? { goal, outcome: "tie" } : { goal };
}

/**
 * What the best choice has over the other by the next roll.
 * @param {Table} table
 * @param {Side} best
 * @param {Side} other
 * @param {Aim} aim
 * @param {boolean} costsPoints
 * @returns {Generator<Part>}
 */
function* partsOfGap(table, best, other, { top, targets }, costsPoints) {
  const [score, otherScore] = [best, other].map(({ state }) => table.score(state));
  if (score < otherScore) {
    const facts = { ...scoreFacts("score", score), ...scoreFacts("other_score", otherScore) };
    yield [best.stuck - other.stuck, ["fewer-points", facts]];
  }
  if (!best.dice || !other.dice) return;
  for (const target of targets.length ? targets : [null]) {
    const [ways, otherWays] = [best, other].map((side) =>
      mostOver(table, side, (move) => +(table.score(side.state - move) <= (target?.score ?? 0))),
    );
    if (ways <= otherWays) continue;
    const facts = oddsFacts(table, [ways, best.dice], [otherWays, other.dice]);
    yield [
      ((ways - otherWays) / waysOf(table.settings.dice)) * (top - other.worth),
      target ? ["target-next", { ...targetFacts(target), ...facts }] : ["shut-next", facts],
    ];
  }
  yield* safety(table, best, other, costsPoints ? targets[0] : undefined);
}

/**
 * How the best choice is the likelier to get through the next roll, if it is.
 * @param {Table} table
 * @param {Side} best
 * @param {Side} other
 * @param {Target | undefined} playedSafeFor
 * @returns {Generator<Part>}
 */
function* safety(table, best, other, playedSafeFor) {
  const [its, others] = [best, other].map((side) => fittingRolls(table, side));
  if (its.ways <= others.ways || its.lost >= others.lost) return;
  // With lives, it takes several misses to end the turn.
  const lives = Math.floor(best.state / table.life);
  const [risk, otherRisk] = [its, others].map(
    ({ lost }) => (lost / waysOf(table.settings.dice)) ** (lives + 1),
  );
  const part = ((otherRisk - risk) / (1 - risk || 1)) * (best.worth - best.stuck);
  const facts = oddsFacts(table, [its.ways, best.dice], [others.ways, other.dice]);
  const rolls = its.totals.filter((total) => !others.totals.includes(total));
  const coversAll =
    best.dice === other.dice && others.totals.every((total) => its.totals.includes(total));
  if (playedSafeFor && !lives)
    yield [part, ["play-safe", { ...targetFacts(playedSafeFor), ...facts }]];
  else if (coversAll && !table.facesMatter && rolls.length <= MOST_ROLLS_NAMED)
    yield [part, ["covers-rolls", { rolls, dice: best.dice }]];
  else if (best.dice === 1 && !table.throws(other.state).includes(1))
    yield [part, ["one-die", facts]];
  else yield [part, ["safer", facts]];
}

/**
 * A tile that only the best move shuts, if it is harder to shut than those that it keeps.
 * @type {(table: Table, best: Side, other: Side) => Found[]}
 */
function hardTile(table, best, other) {
  const inView = best.state + best.move;
  const [shut, kept] = [best.move & ~other.move, other.move & ~best.move];
  const facts = hardestTile(table, table.throws(inView), [inView, shut], [inView, kept]);
  return facts ? [["hard-tile", facts]] : [];
}

/**
 * The facts of a tile of `taken` that, in every throw, fewer rolls move than any of `kept`.
 * @param {Table} table
 * @param {number[]} throws
 * @param {[board: number, tiles: number]} taken A board in view and some of its tiles.
 * @param {[board: number, tiles: number]} kept
 */
export function hardestTile(table, throws, taken, kept) {
  const { numbers, covering } = table;
  const [candidates, others] = [taken, kept].map(([state, tiles]) =>
    bitsOf(tiles)
      .sort((a, b) => numbers[b] - numbers[a] || b - a)
      .map((bit) => {
        const alike = covering ? 1 << bit : maskOfNumbers(numbers, [numbers[bit]]);
        /** @param {number} dice */
        const waysWith = (dice) => mostOver(table, { state, dice }, (move) => +!!(move & alike));
        return { tile: `${tileAt(table, bit)}`, ways: throws.map(waysWith) };
      }),
  );
  const least = throws.map((_, at) => Math.min(...others.map(({ ways }) => ways[at])));
  const hardest = candidates
    .sort((a, b) => a.ways[0] - b.ways[0])
    .find(({ ways }) => ways.every((its, at) => its < least[at]));
  if (!hardest || !others.length) return null;
  return {
    tile: hardest.tile,
    kept: [...new Set(others.map(({ tile }) => tile))],
    ...oddsFacts(table, [hardest.ways[0], throws[0]], [least[0], throws[0]]),
  };
}

/** @type {(table: Table, best: Side, other: Side) => Found[]} */
function biggerMoves(table, best, other) {
  const [total, otherTotal] = [best, other].map((side) =>
    mostOver(table, side, (move) => sumOf(table, move)),
  );
  const facts = { total, other_total: otherTotal, out_of: waysOf(table.settings.dice) };
  return total > otherTotal ? [["bigger-moves", facts]] : [];
}

/**
 * Two chances, each given as a weight out of that of all the dice, and the dice that it is for.
 * @type {(table: Table, best: [number, number], other: [number, number]) => object}
 */
export function oddsFacts(table, best, other) {
  const mostDice = Math.max(best[1], other[1]);
  const [[ways, outOf], [otherWays]] = [best, other].map(([some]) => oddsOf(table, some, mostDice));
  const shared = { ways, other_ways: otherWays, out_of: outOf };
  return { ...shared, odds: oddsOf(table, ...best), other_odds: oddsOf(table, ...other) };
}

/**
 * So many rolls in so many, of just these dice.
 * @type {(table: Table, ways: number, dice: number) => number[]}
 */
const oddsOf = ({ settings }, ways, dice) => [
  ways / waysOf(settings.dice.slice(dice)),
  waysOf(settings.dice.slice(0, dice)),
];

/**
 * The most that each roll's moves give, added up by weight. Without `dice`, for the best throw.
 * @type {(table: Table, side: Pick<Side, "state" | "dice">, figure: (move: number) => number) => number}
 */
export function mostOver(table, { state, dice }, figure) {
  const totals = (dice ? [dice] : table.throws(state)).map((thrown) =>
    table
      .rolls([thrown])
      .map((roll) => roll.ways * Math.max(0, ...table.moves(state, roll).map(figure))),
  );
  return Math.max(...totals.map(sum));
}

/**
 * The weight of the next rolls that have a move, their totals, and the weight of those that cost
 * the turn or a life.
 * @param {Table} table
 * @param {Side} side
 */
function fittingRolls(table, { state, dice }) {
  let [ways, lost] = [0, 0];
  const totals = [];
  for (const [faces, roll] of table.outcomes[dice]) {
    if (table.moves(state, roll).length) {
      ways += roll.ways;
      totals.push(sum(faces.split(",").map(Number)));
    } else if (!roll.earned) lost += roll.ways;
  }
  return { ways, lost, totals: distinct(totals) };
}
