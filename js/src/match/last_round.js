// A game's last round, exactly, for any number of seats that all play as Hard.
// All that matters of the seats that have played is their lowest total, the lead, and how many hold
// it. `_match/last_round.py` derives the recurrence.

import { cached, sum } from "../base/lists.js";

/**
 * The win chance after each score.
 * @param {import("./turns.js").Turns} turns
 * @param {import("../rules/standings.js").Situation} situation
 */
export function lastRoundChances(turns, { totals, seat }) {
  const gaps = totals.map((total) => total - totals[seat]);
  /** @type {Map<string, number>} */
  const knownKept = new Map();
  /** @type {Map<string, number[]>} */
  const knownPlay = new Map();

  /**
   * What each score is worth to a seat that faces a lead.
   * @type {(seat: number, lead: number, holders: number) => number[]}
   */
  const worth = (seat, lead, holders) =>
    turns.byScore(1, (score) => {
      const total = gaps[seat] + score;
      return total > lead ? 0 : kept(seat + 1, total, total < lead ? 1 : holders + 1);
    });

  /**
   * The win chance of one holder of the lead, before a seat's turn.
   * @type {(seat: number, lead: number, holders: number) => number}
   */
  function kept(seat, lead, holders) {
    if (seat === gaps.length) return 1 / holders;
    return cached(knownKept, `${seat} ${lead} ${holders}`, () => {
      const need = lead - gaps[seat];
      const kind = turns.kindOf(need);
      const [behind, level] = cached(knownPlay, `${seat} ${kind} ${kind % 2 && holders}`, () => {
        const chances = turns.bestPlay(worth(seat, lead, holders));
        /** @type {(sign: number) => number} */
        const ending = (sign) =>
          sum(
            turns.byScore(0, (score, at) => (Math.sign(score - need) === sign ? chances[at] : 0)),
          );
        return [ending(1), ending(0)];
      });
      const ifLevel = level && level * kept(seat + 1, lead, holders + 1);
      return behind * kept(seat + 1, lead, holders) + ifLevel;
    });
  }

  const played = gaps.slice(0, seat);
  const lead = Math.min(...played);
  return worth(seat, lead, played.filter((gap) => gap === lead).length);
}
