// A level and its standard error, from the choices that someone made.
// `_odds/level_estimate.py`, in the Python library, explains the method.

import { sum } from "../base/lists.js";
import { FIT_TOLERANCE, HEADROOM, MOST_LOST, TOP, UNSEEN_SLIPS } from "../generated/levels.js";
import { chancesOf, rootOf } from "./levels.js";
/** @import { Scale } from "./levels.js" */

/**
 * @typedef {object} Choice
 * @property {number[]} gaps Of each option.
 * @property {number} played
 * @property {number} hinted The place of the option that the hint puts first.
 */

/** @typedef {{ gap: number }} GiveUp No CPU gives up, so this is not marked up. */

/** @param {Choice} choice */
const slipOf = ({ gaps, played, hinted }) => (played === hinted ? 0 : gaps[played]);

/**
 * For each of some turns under one rule set: its weight, the levels lost past which its variance
 * grows no more, and the levels that each choice took off it.
 * @param {Scale} scale
 * @param {(Choice | GiveUp)[][]} turns
 */
export function evidenceOf(scale, turns) {
  const [markup, atRandom] = markups(
    scale,
    turns.flat().filter((one) => "gaps" in one),
  );
  const slipSize = Math.max(...scale.moments.map(([mean, variance]) => mean && variance / mean));
  const weight = 1 / (slipSize * atRandom);
  const plateau = (HEADROOM * Math.max(...scale.moments.map(([, each]) => each))) / slipSize;
  const levels = TOP / scale.edge;
  /** @param {Choice | GiveUp} one Where choices are rare, giving up would swamp any weight. */
  const cost = (one) =>
    "gap" in one ? Math.min(one.gap * levels, MOST_LOST) : slipOf(one) * markup * levels;
  return turns.map((turn) => ({ weight, plateau, costs: turn.map(cost) }));
}

/**
 * Its costs are what each choice, in order, took off the level, times the number of turns.
 * @param {ReturnType<typeof evidenceOf>} turns
 */
export function estimateLevel(turns) {
  const total = sum(turns.map(({ weight }) => weight));
  if (!total) return { level: TOP, standardError: MOST_LOST / 2, costs: [] };
  const mean = sum(turns.map(({ weight, costs }) => weight * sum(costs))) / total;
  const feared = mean + UNSEEN_SLIPS / total;
  const usual = sum(turns.map((one) => one.weight * Math.min(feared, one.plateau))) / total ** 2;
  // Someone who blunders now and then varies more than a CPU does.
  const seen = sum(turns.map(({ weight, costs }) => ((weight * (sum(costs) - mean)) / total) ** 2));
  const variance = Math.max(usual, mean && seen + UNSEEN_SLIPS * (seen / mean) ** 2);
  const lost = Math.min(mean, MOST_LOST);
  const each = (turns.length / total) * (mean ? lost / mean : 1);
  return {
    level: TOP - lost,
    standardError: Math.min(Math.sqrt(variance), Math.max(lost, MOST_LOST - lost) / 2),
    costs: turns.flatMap(({ weight, costs }) => costs.map((cost) => each * weight * cost)),
  };
}

/**
 * All that is lost, over what isn't forgiven: for this player, and for random play.
 * @type {(scale: Scale, choices: Choice[]) => number[]}
 */
function markups(scale, choices) {
  if (!choices.some(({ gaps, hinted }) => gaps[hinted])) return [1, 1];
  /** @param {number} part */
  function expected(part) {
    const found = { lost: 0, charged: 0 };
    for (const { gaps, hinted } of choices) {
      chancesOf(gaps, scale.stretched(part)).forEach((chance, at) => {
        found.lost += chance * gaps[at];
        if (at !== hinted) found.charged += chance * gaps[at];
      });
    }
    return found;
  }
  const { lost, charged } = expected(0);
  // If every slip on offer was the hint's choice, these turns say nothing.
  if (!charged) return [1, Infinity];
  const [atRandom, slips] = [lost / charged, sum(choices.map(slipOf))];
  if (!slips || slips >= charged) return [atRandom, atRandom];
  /** @param {number} part */
  const miss = (part) => expected(part).charged / slips - 1;
  return [expected(rootOf(miss, charged / slips - 1, -1, FIT_TOLERANCE)).lost / slips, atRandom];
}
