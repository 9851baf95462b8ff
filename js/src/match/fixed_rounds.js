// A seat's win chance over a set number of rounds, when no later turn heeds the standings.

import { cached, range, sum } from "../base/lists.js";
import { MOST_PAIRS, atLeast, onGrid, shareOfFirst } from "./spreads.js";
import { countBelow, turnsToCome } from "./turns.js";

/**
 * The win chance after each score, none of which wins at once.
 * @param {number[]} scores
 * @param {import("./spreads.js").Spreads[]} spreads For each seat.
 * @param {import("../rules/standings.js").Situation} situation
 */
export function fixedRoundChances(scores, spreads, situation) {
  const { totals, seat, roundsLeft } = situation;
  const rivals = totals.flatMap((total, other) => {
    const spread = spreads[other].of(turnsToCome(situation, other));
    return other === seat
      ? []
      : { ...spread, gap: total - totals[seat], from: atLeast(spread.chances) };
  });
  /** @type {Map<number, number>} */
  const known = new Map();
  /** @param {number} added */
  function share(added) {
    const chances = rivals.map(({ totals, chances, gap, from }) => {
      const place = countBelow(totals, added - gap);
      return totals[place] === added - gap ? [from[place + 1], chances[place]] : [from[place]];
    });
    return shareOfFirst(chances);
  }

  let own = spreads[seat].of(roundsLeft);
  if (scores.length * own.totals.length > MOST_PAIRS) own = onGrid(own);
  const atOnce = spreads[seat].instantWin;
  const rivalsMiss = spreads.reduce(
    (all, one, at) => (at === seat ? all : all * (1 - one.instantWin)),
    1,
  );
  const beforeMyTurns = range(roundsLeft).map(
    (round) => rivalsMiss * (rivalsMiss * (1 - atOnce)) ** round,
  );
  const laterInstantWin = atOnce * sum(beforeMyTurns);
  return scores.map((score) => {
    const shares = own.totals.map((more) => cached(known, score + more, () => share(score + more)));
    return laterInstantWin + sum(shares.map((one, place) => one * own.chances[place]));
  });
}
