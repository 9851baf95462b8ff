// A seat's win chance under an ending, when no later turn heeds the standings.
// Each rival's total is carried forward round by round on a grid, and then my chance for each total
// is carried backward through those rounds. `_match/estimates/to_total.py` describes the grid.

import { fixedRoundChances } from "./fixed_rounds.js";
import { range, sum, zeros } from "../base/lists.js";
import { atLeast, convolved, shareOfFirst } from "./spreads.js";
import { MAX_ROUNDS } from "../generated/limits.js";

/**
 * The win chance after each score, none of which wins at once.
 * @param {number[]} scores
 * @param {import("./spreads.js").Spreads[]} spreads For each seat.
 * @param {import("../rules/standings.js").Situation} situation
 */
export function openEndedChances(scores, spreads, situation) {
  const { totals, seat, eliminates } = situation;
  const farthest = situation.end - Math.min(...totals);
  const mostPoints = 1024;
  const step = Math.ceil(farthest / mostPoints);
  const end = Math.ceil(farthest / step);
  const size = end + 1 + Math.min(Math.ceil(Math.max(...scores) / step), 2 * mostPoints);

  /**
   * A total's chance is split between the points on either side of it.
   * @param {number} total
   */
  function certain(total) {
    const over = total - situation.end;
    const place = Math.min(end + over / step, (over < 0 ? end : size) - 1);
    return range(size).map((point) => Math.max(1 - Math.abs(point - place), 0));
  }
  const steps = spreads.map(({ turn }) => {
    const chances = zeros(Math.min(Math.floor(Math.max(...scores) / step) + 2, size + 1));
    turn.totals.forEach((score, at) => {
      const place = Math.min(score / step, size - 1);
      chances[Math.floor(place)] += turn.chances[at] * (1 - (place % 1));
      chances[Math.floor(place) + 1] += turn.chances[at] * (place % 1);
    });
    return chances;
  });
  /** @type {(player: number, chances: number[]) => number[]} */
  function afterTurn(player, chances) {
    const after = zeros(size);
    convolved(steps[player], chances.slice(0, end)).forEach(
      (p, at) => (after[Math.min(at, size - 1)] += p),
    );
    return after;
  }

  const rivals = range(totals.length).filter((other) => other !== seat);
  const gone = zeros(rivals.length);
  /**
   * My share at each total, if the lowest wins among the rivals at these points.
   * @type {(spread: number[][], low: number, high: number) => number[]}
   */
  function lowestWins(spread, low, high) {
    const level = spread.map((all) => all.map((p, at) => (low <= at && at < high ? p : 0)));
    const from = level.map(atLeast);
    return range(size).map((at) =>
      shareOfFirst(level.map((p, k) => [from[k][at + 1] + gone[k], p[at]])),
    );
  }

  const rounds = [];
  let before = rivals.map((other) => certain(totals[other]));
  // The longest that I can last follows a turn that scores nothing.
  for (let longest = certain(totals[seat]); ; longest = afterTurn(seat, longest)) {
    const isLast = rounds.length === MAX_ROUNDS - 1;
    const after = before.map((old, k) =>
      rivals[k] < seat && !rounds.length ? old : afterTurn(rivals[k], old),
    );
    const reachesMyTurn = rivals
      .map((other, k) => gone[k] + sum(other < seat ? after[k] : before[k].slice(0, end)))
      .reduce((product, chance) => product * chance);
    // My share if the game is settled for me by this round, for each total after my turn.
    const settled = lowestWins(after, eliminates ? end : 0, size);
    if (eliminates) after.forEach((chances, k) => (gone[k] += sum(chances.slice(end))));
    const staying = lowestWins(after, 0, end);
    for (let at = 0; at < end; at++) {
      if (eliminates) settled[at] = isLast ? staying[at] : 0;
      else if (!isLast) settled[at] -= staying[at];
    }
    rounds.push({ settled, reachesMyTurn });
    if (isLast || sum(longest.slice(0, end)) < 1e-15) break;
    before = after;
  }

  const { settled: byTotal } = rounds.reduceRight((coming, now) => {
    for (let at = 0; at < end; at++)
      now.settled[at] += spreads[seat].instantWin * coming.reachesMyTurn;
    steps[seat].forEach((chance, more) => {
      for (let at = 0; chance && at < end; at++) {
        now.settled[at] += chance * coming.settled[Math.min(at + more, size - 1)];
      }
    });
    return now;
  });
  // A score that takes me to the ending's total settles the game for me in this very round.
  return fixedRoundChances(scores, spreads, situation).map((ifSettled, place) => {
    const total = totals[seat] + scores[place];
    return total < situation.end ? sum(certain(total).map((p, at) => p * byTotal[at])) : ifSettled;
  });
}
