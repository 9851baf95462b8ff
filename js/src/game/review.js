// A game taken apart into luck and the cost of its decisions.

import { sum } from "../base/lists.js";
import { MAX_REVIEW_WORK } from "../generated/limits.js";
import { gaveUp, hintOf } from "../players/hints.js";
import { inHindsight, noted } from "../players/reasons.js";
import { standingsOf } from "../rules/scoreboard.js";
import { readStandings } from "../rules/standings.js";
import { boardAt, tilesOf } from "../rules/tiles.js";
/** @import { Decision, Players } from "../players/players.js" */
/** @import { CheckedRoll } from "../rules/rolls.js" */
/** @import { ReviewedDecision, ReviewedRoll, TurnReview } from "../types/game.js" */
/** @import { Entry } from "./log.js" */

/**
 * @param {Players} players
 * @param {Entry[][]} turns
 * @param {NonNullable<Decision["rivals"]>} rivals
 * @param {boolean | undefined} wantsWinChances By default, unless they would take minutes.
 */
export function reviewTurns(players, turns, rivals, wantsWinChances) {
  const situations = turns.map(([{ before }]) => readStandings(standingsOf(before.scoreboard)));
  const work = () => sum(situations.map((one) => (one ? players.match.thinkingWork(one) : 0)));
  let note = null;
  if (wantsWinChances !== false && situations.some(Boolean)) {
    if (!players.hasWinChances) note = noted("box-too-large");
    else if (!wantsWinChances && work() > MAX_REVIEW_WORK) note = noted("review-too-long");
  }
  const isWanted = wantsWinChances !== false && !note;
  const reviewed = turns.map((entries, at) =>
    reviewTurn(players, entries, { situation: isWanted ? situations[at] : null, rivals }),
  );
  return { turns: reviewed, note };
}

/**
 * What the reviews of every kind of game share.
 * @template {{ seat: number, luck: number, cost: number }} Reviewed
 * @param {{ players: string[], places: number[], isOver: boolean }} game
 * @param {Reviewed[]} turns
 */
export function summedUp({ players, places, isOver }, turns) {
  /** @param {"luck" | "cost"} figure */
  const bySeat = (figure) =>
    players.map((_, seat) => sum(turns.map((turn) => (turn.seat === seat ? turn[figure] : 0))));
  return { turns, luck: bySeat("luck"), cost: bySeat("cost"), players, places, isOver };
}

/** @type {(first: number | null, second: number | null) => number | null} */
const difference = (first, second) => (first === null || second === null ? null : first - second);

/** @type {(players: Players, entries: Entry[], stakes: Omit<Decision, "state" | "roll">) => TurnReview} */
function reviewTurn(players, entries, stakes) {
  const { table } = players;
  const first = { state: table.start, roll: null, ...stakes };
  const outlook = players.outlook(first);
  /** @type {(state: number, roll: CheckedRoll | null) => ReturnType<typeof hintOf>} */
  const advice = (state, roll) => hintOf(players, { state, roll, ...stakes });

  /** @param {number} state */
  const endingOn = (state) => ({
    expectedScore: table.score(state),
    winChance: outlook && 0 - outlook.toWin.stuckAt(state),
    isEstimate: false,
  });

  /**
   * The expected score and the win chance, each with the best play for it.
   * @param {number} state
   * @param {CheckedRoll | null} roll
   */
  function atBest(state, roll) {
    const all = advice(state, roll).options;
    if (!all.length) return endingOn(state);
    return { ...all[0], expectedScore: Math.min(...all.map((one) => one.expectedScore)) };
  }

  /** @type {(ReviewedDecision | ReviewedRoll)[]} */
  const steps = [];
  for (const {
    before: { state },
    roll,
    move,
    state: later,
    givesUp,
    endsTurn,
    after,
  } of entries) {
    const isRoll = roll && !move && !givesUp;
    const asked = isRoll ? null : roll;
    const played = isRoll ? roll.faces.length : move ? tilesOf(table, move) : null;
    const { options: all, whyNot } = advice(state, asked);
    const chosen = all.find(({ choice }) => `${choice}` === `${played}`) ?? endingOn(state);
    if (!isRoll || all.length > 1) {
      const [lowest] = hintOf(players, { state, roll: asked, situation: null }).options;
      const winCost = difference(all[0].winChance, chosen.winChance);
      const wasBestPlayed = chosen === all[0];
      const reason = played && whyNot(wasBestPlayed ? lowest.choice : played);
      steps.push({
        kind: "decision",
        board: boardAt(table, state),
        roll: asked && [...asked.faces],
        played,
        best: all[0].choice,
        bestForScore: lowest.choice,
        cost: Math.max(chosen.expectedScore - lowest.expectedScore, 0),
        winCost: winCost && Math.max(winCost, 0),
        isForced: all.length === 1 && !givesUp,
        reason: givesUp
          ? gaveUp(table, { state, roll }, all[0].choice)
          : reason
            ? inHindsight(reason, wasBestPlayed)
            : null,
      });
    }
    if (!isRoll) continue;
    const rolled = after.roll || endsTurn ? atBest(state, roll) : atBest(later, null);
    steps.push({
      kind: "roll",
      board: boardAt(table, state),
      roll: [...roll.faces],
      luck: chosen.expectedScore - rolled.expectedScore,
      winLuck: difference(rolled.winChance, chosen.winChance),
    });
  }

  const decisions = steps.filter((step) => step.kind === "decision");
  const rolls = steps.filter((step) => step.kind === "roll");
  const { expectedScore, winChance, isEstimate } = atBest(table.start, null);
  const { state, endsTurn, before } = entries[entries.length - 1];
  return {
    round: before.scoreboard.round,
    seat: before.scoreboard.seat,
    score: endsTurn ? table.score(state) : null,
    expectedScore,
    luck: sum(rolls.map(({ luck }) => luck)),
    cost: sum(decisions.map(({ cost }) => cost)),
    winChance,
    isEstimate: outlook && isEstimate,
    winLuck: outlook && sum(rolls.map(({ winLuck }) => winLuck ?? 0)),
    winCost: outlook && sum(decisions.map(({ winCost }) => winCost ?? 0)),
    steps,
    decisions,
    rolls,
  };
}
