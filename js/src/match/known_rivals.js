// What a turn's scores are worth to a seat that knows how some of its rivals play.
// The seat plays its best in its later turns too, so this is a backward induction over the
// scoreboard wherever that is within the limits. Elsewhere it is Hard's estimate, with each known
// rival's own chance of each score.

import { isLastRound, scoreboardAt, standingsOf } from "../rules/scoreboard.js";
import { readStandings } from "../rules/standings.js";
import { fixedRoundChances } from "./fixed_rounds.js";
import { completed } from "./methods.js";
import { canListAgainst } from "./work.js";
/** @import { Situation } from "../rules/standings.js" */
/** @import { SeatPlay } from "./induction.js" */
/** @import { Match } from "./methods.js" */
/** @import { Known } from "./work.js" */

/**
 * @param {Match} match
 * @param {Situation} situation
 * @param {Known} rivals
 */
export function worthAgainst(match, situation, rivals) {
  const { turns } = match;
  const { totals, seat, end, roundsLeft } = situation;
  const now = scoreboardAt(situation, turns.instantWin);
  const playsAgain = (/** @type {number} */ other) =>
    other > seat || (now.outInRound[other] > 0 && !isLastRound(now));
  const known = rivals.map((rival, other) => (playsAgain(other) ? rival : undefined));
  if (!known.some(Boolean)) return match.worth(situation);

  /** @type {(find: (score: number, place: number) => number) => number[]} */
  const unlessSettled = (find) =>
    turns.byScore(1, (score, place) => {
      const settled = match.settled(situation, score);
      return isNaN(settled) ? Math.min(find(score, place), 1) : settled;
    });
  /** @param {number} score Whether only the rest of this round then counts, and its play is known. */
  const isDecided = (score) =>
    !now.firstTo &&
    known.slice(seat + 1).every(Boolean) &&
    (end ? match.makesLastRound(situation, score) || totals[seat] + score >= end : !roundsLeft);
  if (!turns.scores.every(isDecided) && canListAgainst(match, situation, known)) {
    const plays = known.map((rival, other) => (other === seat ? undefined : playOf(match, rival)));
    const { chances, exact } = match.solvedWorth(match.inductionFor(now, plays), now);
    return completed(
      unlessSettled((_, place) => exact[place]),
      () => chances,
    );
  }
  const spreads = known.map((rival) => rival ?? match.spreads);
  const ifDecided = fixedRoundChances(turns.scores, spreads, { ...situation, roundsLeft: 0 });
  const exact = unlessSettled((score, place) => (isDecided(score) ? ifDecided[place] : NaN));
  return completed(exact, () => match.estimatedChances(situation, spreads));
}

/** @type {(match: Match, rival: Known[number]) => SeatPlay} */
function playOf(match, rival) {
  if (rival) return () => rival.byScore;
  const { scratch, lowestScore } = match.turns;
  return (now) => {
    const { chances } = match.worth(/** @type {Situation} */ (readStandings(standingsOf(now))));
    return scratch.solve(chances.map((chance) => -chance)).distribution(lowestScore);
  };
}
