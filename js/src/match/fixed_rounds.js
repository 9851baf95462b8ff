// A seat's win chance over a set number of rounds, when no later turn heeds the standings.

import { distinct, range, sum, zeros } from "../base/lists.js";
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
    if (other === seat) return [];
    const { totals: added, chances } = spreads[other].of(turnsToCome(situation, other));
    const finals = added.map((more) => more + (total - totals[seat]));
    return { finals, chances, from: atLeast(chances) };
  });
  // My share changes only at a rival's final total, so it is found at each of those and just below.
  const steps = [...distinct(rivals.flatMap(({ finals }) => finals)), Infinity];
  const [below, level] = [0, 1].map((isLevel) =>
    steps.map((step) =>
      shareOfFirst(
        rivals.map(({ finals, chances, from }) => {
          const at = countBelow(finals, step);
          return isLevel && finals[at] === step ? [from[at + 1], chances[at]] : [from[at]];
        }),
      ),
    ),
  );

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
  const shares = zeros(scores.length);
  own.totals.forEach((more, place) => {
    for (let at = 0, step = 0; at < scores.length; at++) {
      const added = scores[at] + more;
      while (steps[step] < added) step++;
      shares[at] += own.chances[place] * (steps[step] === added ? level : below)[step];
    }
  });
  return shares.map((share) => share + laterInstantWin);
}
