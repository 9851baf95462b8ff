// Win chances under `firstTo`, when every round has the same chances. The game is then a race,
// whose polynomials `_match/estimates/rounds_won.py` describes.

import { countOf, range, sum, zeros } from "../base/lists.js";
import { MAX_ROUNDS, NEGLIGIBLE } from "../generated/limits.js";
import { atLeast, convolved, shareOfFirst } from "./spreads.js";
import { countBelow } from "./turns.js";
/** @import { Scoreboard } from "../rules/scoreboard.js" */
/** @import { Spreads } from "./spreads.js" */

const SCALE = MAX_ROUNDS / Math.E;
const LEAST_TERM = 1e-150;

/**
 * Each seat's chance to win a round, its chance to win the game at once in it, and that of a tie.
 * @typedef {{ won: number[], atOnce: number[], tie: number }} RoundOdds
 */

/** @type {(spreads: Spreads[], startingTotals: number[]) => RoundOdds} */
export function steadyRound(spreads, startingTotals) {
  const { totals: scores, chances } = spreads[0].turn;
  const byScore = roundOutcomes(scores, spreads, startingTotals, 0);
  const won = range(spreads.length + 1).map((outcome) =>
    sum(byScore.map((outcomes, at) => chances[at] * outcomes[outcome])),
  );
  let goesOn = 1;
  const atOnce = spreads.map(({ instantWin }) => {
    const chance = goesOn * instantWin;
    goesOn *= 1 - instantWin;
    return chance;
  });
  return { won: won.slice(0, -1), atOnce, tie: won[spreads.length] };
}

/**
 * The win chance after each score, none of which wins at once.
 * @type {(scores: number[], spreads: Spreads[], now: Scoreboard) => number[]}
 */
export function roundsWonChances(scores, spreads, now) {
  const odds = steadyRound(spreads, now.startingTotals);
  const after = range(spreads.length + 1).map((winner) => raceAfter(odds, now, winner).share);
  return roundOutcomes(scores, spreads, now.totals, now.seat).map((outcomes) =>
    sum(outcomes.map((chance, winner) => chance * after[winner])),
  );
}

/**
 * For the seat to play, once this round has gone to a seat, or with any other number to none.
 * @param {RoundOdds} odds
 * @param {Scoreboard} now
 * @param {number} winner
 */
export function raceAfter(odds, { roundsWon, firstTo, seat }, winner) {
  const won = roundsWon.map((count, other) => count + +(other === winner));
  return roundsRace(odds, won, firstTo, seat);
}

/**
 * For each score, each seat's chance to win this round, and then that of a tie.
 * @type {(scores: number[], spreads: Spreads[], totals: number[], seat: number) => number[][]}
 */
function roundOutcomes(scores, spreads, totals, seat) {
  const gaps = totals.map((total) => total - totals[seat]);
  const played = gaps.slice(0, seat);
  const lead = Math.min(...played);
  const holder = countOf(played, lead) === 1 ? played.indexOf(lead) : -1;
  const later = spreads.slice(seat + 1).map(({ turn, instantWin }, at) => ({
    finals: turn.totals.map((score) => gaps[seat + 1 + at] + score),
    chances: turn.chances,
    from: atLeast(turn.chances),
    instantWin,
  }));
  /** @type {(total: number, but?: object) => number} */
  const beatsLater = (total, but) =>
    later.reduce(
      (all, one) => (one === but ? all : all * one.from[countBelow(one.finals, total + 1)]),
      1,
    );
  const aloneBelow = later.map((one) => {
    let below = 0;
    return [0, ...one.finals.map((to, at) => (below += one.chances[at] * beatsLater(to, one)))];
  });
  const [stays, goesOn] = [beatsLater(lead), later.reduce((p, one) => p * (1 - one.instantWin), 1)];
  return scores.map((mine) => {
    const won = [
      ...played.map((_, other) => (other === holder && lead < mine ? stays : 0)),
      mine < lead ? beatsLater(mine) : 0,
      ...later.map(({ finals }, at) => aloneBelow[at][countBelow(finals, Math.min(mine, lead))]),
    ];
    return [...won, Math.max(goesOn - sum(won), 0)];
  });
}

/**
 * A seat's share before a round, and whether the limit on rounds is all but sure not to end the game.
 * @param {RoundOdds} odds
 * @param {number[]} won
 * @param {number} wins
 * @param {number} seat
 */
export function roundsRace(odds, won, wins, seat) {
  if (won.includes(wins)) return { share: +(won[seat] === wins), endsInTime: true };
  const left = MAX_ROUNDS - sum(won);
  /** @type {(one: number[], other: number[]) => number[]} */
  const times = (one, other) => convolved(other, one).slice(0, left + 1);
  const terms = won.map((count, at) => termsOf(odds.won[at], wins - count));
  const [own, others] = [terms[seat], terms.filter((_, at) => at !== seat).reduce(times, [1])];
  const [goingOn, ties, units] = [
    times(others, own),
    termsOf(odds.tie, left + 1),
    termsOf(1, left + 1),
  ];
  // What each count of rounds won weighs, with any number of ties that leaves a round to play.
  const weights = goingOn.map((_, count) => {
    let weight = 0;
    for (let round = count; round < left; round++) weight += ties[round - count] / units[round];
    return weight;
  });
  /** @type {(some: number[], more: number) => number} */
  const weighed = (some, more) => sum(some.map((term, at) => term * (weights[at + more] ?? 0)));
  const short = own.length - 1;
  const share =
    odds.atOnce[seat] * weighed(goingOn, 0) + odds.won[seat] * own[short] * weighed(others, short);

  const atLimit = (/** @type {number} */ count) => (ties[left - count] ?? 0) / units[left];
  const cut = sum(goingOn.map((term, count) => term * atLimit(count)));
  if (cut <= NEGLIGIBLE) return { share, endsInTime: true };
  if (won.length > 2) {
    return { share: share + cut * shareAtLimit(odds, won, wins, seat), endsInTime: false };
  }
  const lead = won[seat] - won[1 - seat];
  const ifCut = own.map((mine, a) =>
    sum(others.map((its, b) => (atLimit(a + b) * mine * its * (1 + Math.sign(lead + a - b))) / 2)),
  );
  return { share: share + sum(ifCut), endsInTime: false };
}

/** @type {(chance: number, count: number) => number[]} */
function termsOf(chance, count) {
  const terms = [1];
  for (let at = 1; at < count; at++) terms.push(terms[at - 1] * ((SCALE * chance) / at));
  return terms.map((term) => (term > LEAST_TERM ? term : 0));
}

/**
 * In a game that the limit ends, roughly: as if the seats' counts were independent.
 * @type {(odds: RoundOdds, won: number[], wins: number, seat: number) => number}
 */
function shareAtLimit(odds, won, wins, seat) {
  const level = won.map((count, other) => {
    const mean = Math.max(odds.won[other] * (MAX_ROUNDS - sum(won)), NEGLIGIBLE);
    let log = 0;
    const logs = range(wins - count).map((more) => more && (log += Math.log(mean / more)));
    const top = Math.max(...logs);
    const weights = logs.map((one) => Math.exp(one - top));
    const all = sum(weights);
    return [...zeros(count), ...weights.map((weight) => weight / all)];
  });
  const rivals = level.filter((_, other) => other !== seat).map((own) => [own, atLeast(own)]);
  /** @param {number} count */
  const shareWith = (count) =>
    shareOfFirst(rivals.map(([own, from]) => [from[0] - from[count], own[count]]));
  return sum(
    level[seat].map((chance, count) => (chance > NEGLIGIBLE ? chance * shareWith(count) : 0)),
  );
}
