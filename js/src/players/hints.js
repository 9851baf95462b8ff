// Every choice, ranked, with its numbers and its reason.

import { StbError, byNumber, isObject, show, wholeNumber } from "../base/checks.js";
import { readChoice } from "../rules/picker.js";
import { labelsOf } from "../rules/tiles.js";
import { ranked } from "../solver/ranking.js";
import { explain, insteadOfGivingUp, targetsAgainst } from "./explaining.js";
import { readCpu } from "./players.js";
import { inHindsight, noted, worded } from "./reasons.js";
/** @import { Table } from "../rules/table.js" */
/** @import { Solution } from "../solver/solver.js" */
/** @import { Goal, Hint, Reason, Tile } from "../types/box.js" */
/** @import { Players, Question } from "./players.js" */

/**
 * A reason takes longer than the rest of a hint, so it is found only when it is read. All hints
 * share this getter, since one for each would take as long again.
 */
const REASON = {
  /** @this {Hint<unknown>} */
  get() {
    return this.whyNot();
  },
  enumerable: true,
};

/**
 * @param {Players} players
 * @param {Question} decision
 * @param {unknown} asked Without a goal, they are ranked by win chance if there is one.
 * @param {unknown} first A choice to put first, whatever its rank.
 * @returns {Hint<Tile[] | number>}
 */
export function hintOf(players, decision, asked = null, first = null) {
  const goal = readGoal(asked);
  const { table } = players;
  const { state, roll } = decision;
  /** @param {unknown} choice */
  const read = (choice) => readChoice(table, state, roll, choice);
  let choices = players.choices(decision);
  if (!choices.length) {
    const rollsAgain = !!roll && table.successors(state, roll).length > 0;
    const hint = { best: null, options: [], isEstimate: false, goal: goal ?? "score", rollsAgain };
    return withReasons({ ...hint, note: null }, read, () => null);
  }
  const { turns } = players.match;
  const outlook = decision.outlook ?? players.outlook(decision);
  const ranking = goal ?? (outlook ? "win" : "score");
  const aim = goal ? solved(turns, goal) : (outlook?.toWin ?? turns.lowestScore);
  const [aimCost, expectedScore] = [aim, turns.lowestScore].map((one) =>
    players.cost(decision, one),
  );
  /** @type {(solution: Solution, choice: number) => number} */
  const chance = (solution, choice) => Math.min(0 - players.cost(decision, solution)(choice), 1);
  choices = ranked(choices, [aimCost, expectedScore]);
  if (first) choices = [...new Set([read(first), ...choices])];
  /** @param {number} choice */
  const optionOf = (choice) => ({
    choice: players.named(decision, choice),
    value:
      aim === turns.lowestScore
        ? aimCost(choice)
        : typeof goal === "function"
          ? 0 - aimCost(choice)
          : chance(aim, choice),
    expectedScore: expectedScore(choice),
    shutChance: chance(turns.toShut, choice),
    winChance: outlook && chance(outlook.toWin, choice),
    isEstimate: !!outlook?.isEstimate((one) => chance(one, choice)),
    survivalChance: players.survival(decision, choice),
  });
  const options = choices.map(optionOf);
  /** @type {Omit<Hint<Tile[] | number>, "reason" | "whyNot">} */
  const hint = {
    best: options[0].choice,
    options,
    isEstimate: options.some((option) => option.isEstimate),
    goal: ranking,
    rollsAgain: false,
    note: decision.situation && !outlook ? noted("box-too-large") : null,
  };
  /** @type {(choice: number) => import("./explaining.js").Side} */
  function sideOf(choice) {
    const after = roll ? state + roll.earned - choice : state;
    const next = { state: after, roll: null, situation: null };
    const costs = [aim, turns.lowestScore].map((one) => players.cost(next, one));
    return {
      move: roll ? choice : 0,
      state: after,
      dice: roll ? (ranked(players.choices(next), costs)[0] ?? 0) : choice,
      worth: -aimCost(choice),
      stuck: -aim.stuckAt(after),
      ...optionOf(choice),
    };
  }
  /** @param {number} choice */
  const named = (choice) => (roll ? labelsOf(table, choice, -1) : choice);
  return withReasons(hint, read, (other = choices[1]) => {
    const [best] = choices;
    if (!other) return worded("only-choice", [named(best)]);
    if (other === best) return null;
    const aimed = { ...aimOf(turns, ranking, decision.situation), top: -aim.goal[0] };
    const [code, facts] = explain(table, sideOf(best), sideOf(other), aimed);
    return worded(code, [best, other].map(named), facts);
  });
}

/**
 * Why a hint's best choice was better than giving up; null if no roll had a move.
 * @type {(table: Table, decision: Pick<Question, "state" | "roll">, best: unknown) => Reason | null}
 */
export function gaveUp(table, { state, roll }, best) {
  const choice = readChoice(table, state, roll, best);
  const found = insteadOfGivingUp(table, state, { move: roll ? choice : 0, dice: choice });
  const named = roll ? labelsOf(table, choice, -1) : choice;
  return found && inHindsight(worded(found[0], [named], found[1]));
}

/**
 * `whyNot` is not enumerable, so that a hint can still be copied and sent like plain data.
 * @template {object} Figures
 * @param {Figures} hint
 * @param {(choice: unknown) => number} read Checks a caller's choice.
 * @param {(other?: number) => Reason | null} against By default, against the runner-up.
 */
export function withReasons(hint, read, against) {
  /** @param {unknown} choice */
  const value = (choice) => against(choice === undefined ? choice : read(choice));
  Object.defineProperties(hint, { whyNot: { value }, reason: REASON });
  return /** @type {Figures & { reason: Reason | null, whyNot: typeof value }} */ (hint);
}

/**
 * @param {import("../match/turns.js").Turns} turns
 * @param {Goal | "win"} goal
 * @param {Question["situation"]} situation
 * @returns {Omit<import("./explaining.js").Aim, "top">}
 */
function aimOf(turns, goal, situation) {
  if (typeof goal === "function") return { goal: "maximize", targets: [] };
  if (typeof goal === "object")
    return { goal: "at-most", targets: [{ score: goal.atMost, chance: ({ worth }) => worth }] };
  if (goal !== "win" || !situation?.seat) return { goal, targets: [] };
  const { totals, seat, roundsLeft, end, eliminates, firstTo } = situation;
  const isLast = end ? !eliminates && Math.max(...totals) >= end : !roundsLeft && !firstTo;
  if (!isLast && !firstTo) return { goal, targets: [] };
  const tie = Math.min(...totals.slice(0, seat)) - totals[seat];
  const outcome = seat < totals.length - 1 ? "lead" : isLast ? "win" : "round";
  return { goal, targets: targetsAgainst(turns, tie, outcome, turns.instantWin), isLast };
}

/** @type {(goal: unknown) => Goal | null} */
function readGoal(goal) {
  if (goal === null || goal === "score" || goal === "shut") return goal;
  if (typeof goal === "function") return /** @type {Goal} */ (goal);
  if (isObject(goal) && `${Object.keys(goal)}` === "atMost")
    return { atMost: wholeNumber(goal.atMost, "atMost") };
  throw new StbError(
    `unknown goal ${show(goal)}: choose "score", "shut", { atMost: 11 } or a function`,
  );
}

/** @type {(turns: import("../match/turns.js").Turns, goal: Goal) => Solution} */
function solved(turns, goal) {
  if (typeof goal === "string") return goal === "shut" ? turns.toShut : turns.lowestScore;
  const costs = turns.scores.map((score) => {
    const worth = typeof goal === "function" ? goal(score) : +(score <= goal.atMost);
    if (Number.isFinite(worth)) return -worth;
    throw new StbError(
      `the goal must give a finite number, not ${show(worth)} for the score ${score}`,
    );
  });
  return turns.solve(costs);
}

/**
 * The CPUs that some of so many seats play as.
 * @param {unknown} rivals
 * @param {number} seats
 * @param {number} toPlay The seat that asks, if one does.
 */
export function readRivals(rivals, seats, toPlay = -1) {
  if (!isObject(rivals))
    throw new StbError(`rivals must be an object, such as { 1: "easy" }, not ${show(rivals)}`);
  const pairs = byNumber(rivals).map(([seat, cpu]) => {
    if (seat === toPlay)
      throw new StbError(`seat ${seat} is to play, so it can't be a rival: seats count from 0`);
    return /** @type {const} */ ([
      wholeNumber(seat, "a seat in rivals", 0, seats - 1),
      readCpu(cpu),
    ]);
  });
  return Object.fromEntries(pairs);
}
