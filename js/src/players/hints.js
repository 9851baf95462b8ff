// Every choice, ranked, with its numbers.

import { StbError, isObject, show, wholeNumber } from "../base/checks.js";
import { ranked } from "../solver/ranking.js";
import { readCpu } from "./players.js";
/** @import { Solution } from "../solver/solver.js" */
/** @import { Goal, Hint, Tile } from "../types/box.js" */
/** @import { Decision, Players } from "./players.js" */

/**
 * @param {Players} players
 * @param {Decision} decision
 * @param {unknown} asked Without a goal, they are ranked by win chance if there is one.
 * @returns {Hint<Tile[] | number>}
 */
export function hintOf(players, decision, asked = null) {
  const goal = readGoal(asked);
  const { state, roll } = decision;
  const choices = players.choices(decision);
  if (!choices.length) {
    const rollsAgain = !!roll && players.table.successors(state, roll).length > 0;
    return { best: null, options: [], isEstimate: false, goal: goal ?? "score", rollsAgain };
  }
  const { turns } = players.match;
  const outlook = players.outlook(decision);
  const aim = goal ? solved(turns, goal) : (outlook?.toWin ?? turns.lowestScore);
  const [aimCost, expectedScore] = [aim, turns.lowestScore].map((one) =>
    players.cost(decision, one),
  );
  /** @type {(solution: Solution, choice: number) => number} */
  const chance = (solution, choice) => Math.min(0 - players.cost(decision, solution)(choice), 1);
  const options = ranked(choices, [aimCost, expectedScore]).map((choice) => ({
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
  }));
  return {
    best: options[0].choice,
    options,
    isEstimate: options.some((option) => option.isEstimate),
    goal: goal ?? (outlook ? "win" : "score"),
    rollsAgain: false,
  };
}

/** @type {(goal: unknown) => Goal | null} */
function readGoal(goal) {
  if (goal === null || goal === "score" || goal === "shut") return goal;
  if (typeof goal === "function") return /** @type {Goal} */ (goal);
  if (isObject(goal) && `${Object.keys(goal)}` === "atMost")
    return { atMost: wholeNumber(goal.atMost, "atMost") };
  throw new StbError(
    `unknown goal ${show(goal)}: choose "score", "shut", { atMost: 11 } or a function, or leave it out to play for the win`,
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
 */
export function readRivals(rivals, seats) {
  if (!isObject(rivals))
    throw new StbError(`rivals must map seats to CPUs, such as { 1: "easy" }, not ${show(rivals)}`);
  const pairs = Object.entries(rivals).map(
    ([seat, cpu]) =>
      /** @type {const} */ ([
        wholeNumber(`${+seat}` === seat ? +seat : seat, "a seat in rivals", 0, seats - 1),
        readCpu(cpu),
      ]),
  );
  return Object.fromEntries(pairs);
}
