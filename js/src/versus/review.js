// A head-to-head turn taken apart into luck and the cost of its decisions, both in win chance.

import { sum } from "../base/lists.js";
import { inHindsight } from "../players/reasons.js";
import { boardAt } from "../rules/tiles.js";
import { figuresAlone, hintAt } from "./hints.js";
import { namedMove } from "./moves.js";
import { ALL_SENTENCES } from "./reasons.js";
import { hardRanking } from "./seats.js";
import { winChancesAfter } from "./solution.js";
/** @import { Entry } from "../game/log.js" */
/** @import { CheckedRoll } from "../rules/rolls.js" */
/** @import { ReviewedRoll } from "../types/game.js" */
/** @import { ReviewedDecision, TurnReview } from "../types/versus.js" */
/** @import { Form } from "./forms.js" */
/** @import { VersusMoment } from "./head_to_head.js" */
/** @import { Position } from "./machine.js" */
/** @import { WinChance } from "./solution.js" */

/** @type {(form: Form, entries: Entry<VersusMoment>[]) => TurnReview} */
export function reviewVersusTurn(form, entries) {
  const steps = entries.flatMap((entry) => stepsOf(form, entry));
  const decisions = steps.filter((step) => step.kind === "decision");
  const rolls = steps.filter((step) => step.kind === "roll");
  const [{ before }] = entries;
  const { state, endsTurn } = entries[entries.length - 1];
  const { chance, isEstimate } = chanceOf(form, before.position, null);
  const [luck, cost] = [sum(rolls.map((one) => one.luck)), sum(decisions.map((one) => one.cost))];
  return {
    round: before.scoreboard.round,
    seat: before.scoreboard.seat,
    score: endsTurn ? form.table.score(state) : null,
    expectedScore: figuresAlone(form, before.state).expectedScore,
    luck,
    cost,
    winChance: chance,
    isEstimate,
    winLuck: luck,
    winCost: cost,
    steps,
    decisions,
    rolls,
  };
}

/**
 * The roller's, after a choice: by default, the best.
 * @type {(form: Form, position: Position, roll: CheckedRoll | null, choice?: number) => WinChance}
 */
function chanceOf(form, position, roll, choice) {
  const chances = winChancesAfter(form, position, roll);
  choice ??= hardRanking(form, position, roll, chances)[0];
  return /** @type {WinChance} */ (chances.get(choice));
}

/** @type {(form: Form, entry: Entry<VersusMoment>) => (ReviewedDecision | ReviewedRoll)[]} */
function stepsOf(form, entry) {
  const { position, state } = entry.before;
  const roll = /** @type {CheckedRoll} */ (entry.roll);
  if (entry.move) return [decisionOf(form, position, roll, entry.move)];
  const dice = roll.faces.length;
  const thrown = decisionOf(form, position, null, dice);
  const luck = chanceOf(form, position, roll).chance - chanceOf(form, position, null, dice).chance;
  const board = boardAt(form.table, state);
  /** @type {ReviewedRoll} */
  const rolled = { kind: "roll", board, roll: [...roll.faces], luck, winLuck: luck };
  return thrown.isForced ? [rolled] : [thrown, rolled];
}

/** @type {(form: Form, position: Position, roll: CheckedRoll | null, choice: number) => ReviewedDecision} */
function decisionOf(form, position, roll, choice) {
  const { best, options, winChance, whyNot } = hintAt(form, position, roll);
  const played = roll ? namedMove(form, choice) : choice;
  const cost = Math.max(winChance - chanceOf(form, position, roll, choice).chance, 0);
  const reason = whyNot(played);
  return {
    kind: "decision",
    board: boardAt(form.table, position.boards[position.seat]),
    roll: roll && [...roll.faces],
    played,
    best,
    bestForScore: best,
    cost,
    winCost: cost,
    isForced: options.length === 1,
    reason: reason && inHindsight(reason, false, ALL_SENTENCES),
  };
}
