// A game's last round, exactly, for any number of seats that all play as Hard.
// All that matters of the seats that have played is their lowest total, the lead, and how many hold
// it. `_match/exact/last_round.py` derives the recurrence.

import { cached, countOf, distinct } from "../base/lists.js";

/**
 * The win chance after each score.
 * @param {import("./turns.js").Turns} turns
 * @param {import("../rules/standings.js").Situation} situation
 */
export function lastRoundChances(turns, { totals, seat }) {
  const { scores } = turns;
  const gaps = totals.map((total) => total - totals[seat]);
  /** The place of the first score that doesn't win at once. */
  const first = +turns.instantWin;
  /** @type {Map<string, Map<number, number>>} By seat and holders, and then by lead. */
  const knownKept = new Map();
  /** @type {Map<number, number[]>} By `goalKey`, the chances that a seat ends behind, and level. */
  const knownPlay = new Map();
  /** @type {Map<number, number>} By `goalKey`, what the last seat leaves to all the holders. */
  const knownLeft = new Map();
  const goal = new Float64Array(scores.length);

  /**
   * Leads that the same scores beat and tie make one goal.
   * @type {(seat: number, kind: number, holders: number) => number}
   */
  const goalKey = (seat, kind, holders) =>
    (kind * gaps.length + seat) * gaps.length + (kind % 2) * holders;
  /** @param {number} kind */
  const canTie = (kind) => kind % 2 === 1 && kind >> 1 >= first;
  /** @param {number} kind The place of the lowest score that doesn't beat such a lead. */
  const floorOf = (kind) => Math.max(kind >> 1, first);

  /**
   * What each of a seat's lowest scores is worth if it takes the lead alone.
   * @type {(seat: number, count: number) => number[]}
   */
  function leading(seat, count) {
    const leads = scores.slice(first, count).map((score) => gaps[seat] + score);
    return [...(first ? [1] : []), ...leads.map(kept(seat + 1, leads, 1))];
  }

  /**
   * Solves the win chance of one holder of each lead, before a seat's turn, and gives its look-up.
   * @type {(seat: number, leads: number[], holders: number) => (lead: number) => number}
   */
  function kept(seat, leads, holders) {
    if (seat === gaps.length) return () => 1 / holders;
    const known = cached(knownKept, `${seat} ${holders}`, () => new Map());
    const unknown = leads.filter((lead) => !known.has(lead));
    const kindOf = (/** @type {number} */ lead) => turns.kindOf(lead - gaps[seat]);
    const keyOf = (/** @type {number} */ lead) => goalKey(seat, kindOf(lead), holders);
    const isLast = seat === gaps.length - 1;
    const kinds = distinct(unknown.map(kindOf)).filter(
      (kind) => !(isLast ? knownLeft : knownPlay).has(goalKey(seat, kind, holders)),
    );
    if (isLast) {
      solveLast(kinds, holders);
      for (const lead of unknown) known.set(lead, (knownLeft.get(keyOf(lead)) ?? NaN) / holders);
    } else if (unknown.length) {
      solvePlays(seat, kinds, holders);
      const plays = unknown.map((lead) => knownPlay.get(keyOf(lead)) ?? []);
      const ifBehind = kept(seat + 1, unknown, holders);
      const mayTie = unknown.filter((_, at) => plays[at][1]);
      const ifLevel = kept(seat + 1, mayTie, holders + 1);
      unknown.forEach((lead, at) => {
        const [behind, level] = plays[at];
        known.set(lead, behind * ifBehind(lead) + (level && level * ifLevel(lead)));
      });
    }
    return (lead) => known.get(lead);
  }

  /**
   * The last seat leaves the holders as little as it can, so its play need not be followed.
   * @type {(kinds: number[], holders: number) => void}
   */
  function solveLast(kinds, holders) {
    const costs = turns.costs(kinds, (kind) => {
      goal.fill(0, 0, floorOf(kind)).fill(1, floorOf(kind));
      if (canTie(kind)) goal[kind >> 1] = holders / (holders + 1);
      return goal;
    });
    kinds.forEach((kind, at) => knownLeft.set(goalKey(gaps.length - 1, kind, holders), costs[at]));
  }

  /**
   * A seat's best play against some ascending kinds of lead.
   * @type {(seat: number, kinds: number[], holders: number) => void}
   */
  function solvePlays(seat, kinds, holders) {
    /** @param {number} kind */
    const tiedLead = (kind) => gaps[seat] + scores[kind >> 1];
    const ahead = leading(seat, (kinds.at(-1) ?? 0) >> 1);
    const ifAhead = Float64Array.from(ahead, (chance) => -chance);
    const ifLevel = kept(seat + 1, kinds.filter(canTie).map(tiedLead), holders + 1);
    /** @param {number} kind */
    function goalOf(kind) {
      goal.fill(0, floorOf(kind)).set(ifAhead.subarray(0, floorOf(kind)));
      if (canTie(kind)) goal[kind >> 1] = -ifLevel(tiedLead(kind));
      return goal;
    }
    /** @type {(chances: ArrayLike<number>, kind: number) => void} */
    function read(chances, kind) {
      let behind = 0;
      for (let at = floorOf(kind + 1); at < chances.length; at++) behind += chances[at];
      knownPlay.set(goalKey(seat, kind, holders), [behind, canTie(kind) ? chances[kind >> 1] : 0]);
    }
    turns.bestPlays(kinds, goalOf, read, floorOf);
  }

  const played = gaps.slice(0, seat);
  const lead = Math.min(...played);
  const holders = countOf(played, lead);
  const ifAhead = leading(seat, turns.kindOf(lead) >> 1);
  return turns.byScore(1, (score, at) =>
    score === lead ? kept(seat + 1, [lead], holders + 1)(lead) : (ifAhead[at] ?? 0),
  );
}
