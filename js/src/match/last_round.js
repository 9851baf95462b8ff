// A game's last round, exactly, for any number of seats that all play as Hard.
// All that matters of the seats that have played is their lowest total, the lead, and how many hold
// it. `_match/exact/last_round.py` derives the recurrence.

import { cached, countOf } from "../base/lists.js";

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
  /** @type {Map<string, number[]>} The chances that a seat ends behind the lead, and level. */
  const knownPlay = new Map();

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
    if (unknown.length) {
      const playFor = plays(seat, unknown, holders);
      const ifBehind = kept(seat + 1, unknown, holders);
      const mayTie = unknown.filter((lead) => playFor(lead)[1]);
      const ifLevel = kept(seat + 1, mayTie, holders + 1);
      for (const lead of unknown) {
        const [behind, level] = playFor(lead);
        known.set(lead, behind * ifBehind(lead) + (level && level * ifLevel(lead)));
      }
    }
    return (lead) => known.get(lead);
  }

  /**
   * Solves a seat's best play against each lead, and gives its look-up. Leads that the same scores
   * beat and tie share one play.
   * @type {(seat: number, leads: number[], holders: number) => (lead: number) => number[]}
   */
  function plays(seat, leads, holders) {
    /** @param {number} lead */
    const kindOf = (lead) => turns.kindOf(lead - gaps[seat]);
    /** @param {number} kind */
    const keyOf = (kind) => `${seat} ${kind} ${kind % 2 && holders}`;
    const kinds = [...new Set(leads.map(kindOf))].filter((kind) => !knownPlay.has(keyOf(kind)));
    /** @param {number} kind */
    const canTie = (kind) => kind % 2 && kind >> 1 >= first;
    /** @param {number} kind */
    const tiedLead = (kind) => gaps[seat] + scores[kind >> 1];
    const mostBelow = kinds.reduce((most, kind) => Math.max(most, kind >> 1), 0);
    const ifAhead = Float64Array.from(leading(seat, mostBelow), (chance) => -chance);
    const ifLevel = kept(seat + 1, kinds.filter(canTie).map(tiedLead), holders + 1);

    const goal = new Float64Array(scores.length);
    /** @param {number} kind */
    function goalOf(kind) {
      goal.fill(0).set(ifAhead.subarray(0, Math.max(kind >> 1, first)));
      if (canTie(kind)) goal[kind >> 1] = -ifLevel(tiedLead(kind));
      return goal;
    }
    turns.bestPlays(kinds, goalOf, (chances, kind) => {
      let behind = 0;
      for (let at = Math.max((kind + 1) >> 1, first); at < goal.length; at++) behind += chances[at];
      knownPlay.set(keyOf(kind), [behind, canTie(kind) ? chances[kind >> 1] : 0]);
    });
    return (lead) => /** @type {number[]} */ (knownPlay.get(keyOf(kindOf(lead))));
  }

  const played = gaps.slice(0, seat);
  const lead = Math.min(...played);
  const holders = countOf(played, lead);
  const ifAhead = leading(seat, turns.kindOf(lead) >> 1);
  return turns.byScore(1, (score, at) =>
    score === lead ? kept(seat + 1, [lead], holders + 1)(lead) : (ifAhead[at] ?? 0),
  );
}
