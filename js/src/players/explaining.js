// Finding the simplest thing that is true of two choices and accounts for the gap between them.
// docs/reasons.md gives the method. Facts are named as in Python, so that one wording serves both.

import { bitsOf, byItems, distinct, sum } from "../base/lists.js";
import { CLOSE, EQUAL, LESSER_PART, MAIN_PART, MOST_ROLLS_NAMED } from "../generated/sentences.js";
import { waysOf } from "../rules/dice.js";
import { maskOfNumbers } from "../rules/move_rules.js";
import { sumOf, tileAt } from "../rules/tiles.js";
/** @import { Table } from "../rules/table.js" */

/**
 * One of two choices. Worths are in the goal's own unit, and higher is better.
 * @typedef {object} Side
 * @property {number} state What the next roll is thrown on.
 * @property {number} dice The number chosen, or 0 if the choice is a move.
 * @property {number} worth
 * @property {number} stuck The worth if that roll ends the turn.
 * @property {number} expectedScore
 * @property {number} shutChance
 */

/**
 * What the turn is played for.
 * @typedef {object} Aim
 * @property {string} goal One of "score", "shut", "at-most", "maximize" and "win".
 * @property {number} top The worth of a shut box.
 * @property {number} target The highest score that will do, where one is known.
 */

/** @typedef {[code: string, facts?: object]} Found */

/**
 * By more than rounding could, since small boxes land exactly on round thresholds.
 * @type {(first: number, second: number) => boolean}
 */
const exceeds = (first, second) => first > second + 1e-6 * Math.abs(second);

/** @type {(name: string, score: number) => object} */
const scoreFacts = (name, score) => ({ [name]: score, [`${name}_text`]: `${score}` });

/** @type {(table: Table, ways: number, otherWays: number) => object} */
const odds = (table, ways, otherWays) => ({
  ways,
  other_ways: otherWays,
  out_of: waysOf(table.settings.dice),
});

/**
 * The most telling reason that is true.
 * @type {(table: Table, best: Side, other: Side, aim: Aim) => Found}
 */
export function explain(table, best, other, { goal, top, target }) {
  const gap = best.worth - other.worth;
  const saved = other.expectedScore - best.expectedScore;
  const isEqual = Math.abs(gap) <= EQUAL * Math.abs(best.worth);
  const score = table.score(best.state);
  const otherScore = table.score(other.state);
  // It is met either way, so the rivals to come decide.
  if (goal === "win" && otherScore <= target) target = 0;
  const needed = scoreFacts("target", target);
  const aimed = { goal, ...(goal === "at-most" && needed) };

  if (!(best.state & table.full) && (gap > 0 || isEqual)) return ["shuts-box"];
  const stake = Math.min(Math.abs(top - other.worth), Math.abs(best.worth - best.stuck));
  const isSmall = isEqual || exceeds(CLOSE * stake, Math.abs(gap));
  if (isSmall && !exceeds(saved, CLOSE * best.expectedScore)) return ["close", aimed];
  if (isEqual) return ["tie-break", aimed];
  if (gap < 0) return ["not-best", aimed];
  if (score <= target && target < otherScore) return ["reaches-target", needed];
  if ((goal === "shut" || goal === "at-most") && !other.worth) return ["last-chance", aimed];

  const costsPoints = exceeds(best.expectedScore, other.expectedScore);
  const parts = [...partsOfGap(table, best, other, { goal, top, target }, costsPoints)];
  /** @param {number} share */
  const accountingFor = (share) => parts.find(([part]) => exceeds(part, share * gap))?.[1];
  const main = accountingFor(MAIN_PART);
  if (main) return main;
  if (costsPoints && target) return ["target", needed];
  const byShutting = (best.shutChance - other.shutChance) * (top - other.worth);
  if (costsPoints && goal === "win" && exceeds(byShutting, MAIN_PART * gap)) return ["bold"];
  // A utility may reward a high score, and then no tile is a burden.
  const areBurdens = goal !== "maximize" || (!costsPoints && exceeds(other.worth, other.stuck));
  const lighter = areBurdens && lighterLoad(table, best, other);
  return lighter || accountingFor(LESSER_PART) || ["long-run", aimed];
}

/**
 * What the best choice has over the other by the next roll, and roughly what that is worth.
 * @param {Table} table
 * @param {Side} best
 * @param {Side} other
 * @param {Aim} aim
 * @param {boolean} costsPoints
 * @returns {Generator<[number, Found]>}
 */
function* partsOfGap(table, best, other, { top, target }, costsPoints) {
  const sides = [best, other];
  const allWays = waysOf(table.settings.dice);
  const needed = scoreFacts("target", target);

  const [score, otherScore] = sides.map(({ state }) => table.score(state));
  if (score < otherScore) {
    const facts = { ...scoreFacts("score", score), ...scoreFacts("other_score", otherScore) };
    yield [best.stuck - other.stuck, ["fewer-points", facts]];
  }

  const [reaching, otherReaching] = sides.map((side) =>
    mostOver(table, side, (move) => +(table.score(side.state - move) <= target)),
  );
  if (reaching > otherReaching) {
    const part = ((reaching - otherReaching) / allWays) * (top - other.worth);
    const facts = odds(table, reaching, otherReaching);
    yield [part, target ? ["target-next", { ...needed, ...facts }] : ["shut-next", facts]];
  }

  const [[ways, dice, ...rolls], [otherWays, otherDice, ...otherRolls]] = sides.map((side) =>
    safest(table, side),
  );
  if (ways <= otherWays) return;
  // With lives, it takes several misses to end the turn.
  const lives = Math.floor(best.state / table.life);
  const [risk, otherRisk] = [ways, otherWays].map((some) => (1 - some / allWays) ** (lives + 1));
  const part = ((otherRisk - risk) / (1 - risk || 1)) * (best.worth - best.stuck);
  const facts = odds(table, ways, otherWays);
  const more = rolls.filter((total) => !otherRolls.includes(total));
  const coversAll = dice === otherDice && otherRolls.every((total) => rolls.includes(total));
  if (target && costsPoints && !lives) yield [part, ["play-safe", { ...needed, ...facts }]];
  else if (coversAll && !table.facesMatter && more.length <= MOST_ROLLS_NAMED)
    yield [part, ["covers-rolls", { rolls: more }]];
  else if (dice === 1 && !table.throws(other.state).includes(1)) yield [part, ["one-die", facts]];
  else yield [part, ["safer", facts]];
}

/**
 * How the best choice leaves less to do after the next roll, if it does.
 * @type {(table: Table, best: Side, other: Side) => Found | false}
 */
function lighterLoad(table, best, other) {
  const { numbers, full, covering } = table;
  if (best.dice) {
    const [total, otherTotal] = [best, other].map((side) =>
      mostOver(table, side, (move) => sumOf(table, move)),
    );
    const facts = { total, other_total: otherTotal, out_of: waysOf(table.settings.dice) };
    return total > otherTotal && ["bigger-moves", facts];
  }
  // The tiles that only one choice leaves, highest first, and the rolls that could shut each.
  const [shut, kept] = [other, best].map((left) => {
    const bits = bitsOf(left.state & (best.state ^ other.state) & full);
    bits.sort((a, b) => numbers[b] - numbers[a] || b - a);
    const each = bits.map((bit) => {
      const alike = covering ? 1 << bit : maskOfNumbers(numbers, [numbers[bit]]);
      return mostOver(table, left, (move) => +!!(move & alike));
    });
    return { labels: bits.map((bit) => `${tileAt(table, bit)}`), each, least: Math.min(...each) };
  });
  if (!kept.labels.length || shut.least >= kept.least) return false;
  const tile = shut.labels[shut.each.indexOf(shut.least)];
  const facts = { tile, kept: [...new Set(kept.labels)], ...odds(table, shut.least, kept.least) };
  return ["hard-tile", facts];
}

/** @type {(table: Table, side: Pick<Side, "state" | "dice">) => number[]} */
const throwsOf = (table, { state, dice }) => (dice ? [dice] : table.throws(state));

/**
 * The most that each next roll's moves give, added up by weight, for the throw that gives most.
 * @type {(table: Table, side: Pick<Side, "state" | "dice">, figure: (move: number) => number) => number}
 */
export function mostOver(table, side, figure) {
  const totals = throwsOf(table, side).map((dice) =>
    table
      .rolls([dice])
      .map((roll) => roll.ways * Math.max(0, ...table.moves(side.state, roll).map(figure))),
  );
  return Math.max(...totals.map(sum));
}

/**
 * For the throw most likely to have a move: that weight, its dice, and then those rolls' totals.
 * @type {(table: Table, side: Side) => number[]}
 */
function safest(table, side) {
  const found = throwsOf(table, side).map((dice) => {
    const fitting = [...table.outcomes[dice]].filter(
      ([, roll]) => table.moves(side.state, roll).length,
    );
    const totals = fitting.map(([faces]) => sum(faces.split(",").map(Number)));
    return [sum(fitting.map(([, { ways }]) => ways)), dice, ...distinct(totals)];
  });
  return found.sort(byItems)[found.length - 1];
}
