// How a CPU takes a seat. Hard plays to win this game, and a level leans that way. Any other plays
// its own board as it would alone. It reopens only when it can't shut, and then chooses as if the
// rival's shut tiles were its board.

import { STALLING } from "../generated/versus.js";
import { chancesOf } from "../players/levels.js";
import { checkSolvable } from "./forms.js";
import { liveThrows, movesAt, rivalShut, throwsAt } from "./machine.js";
import { firstBest } from "./rolls.js";
import { winChancesAfter } from "./solution.js";
/** @import { Outcome } from "../rules/table.js" */
/** @import { Form } from "./forms.js" */
/** @import { Position } from "./machine.js" */
/** @import { WinChance } from "./solution.js" */

/**
 * A throw that no roll can answer costs a little more, so that a seat that is ahead plays on.
 * @type {(form: Form, position: Position, roll: Outcome | null, chances: Map<number, WinChance>) => number[]}
 */
function costsOf(form, position, roll, chances) {
  const live = roll ? [...chances.keys()] : liveThrows(form, position);
  return [...chances].map(
    ([choice, { chance }]) => (live.includes(choice) ? 0 : STALLING) - chance,
  );
}

/**
 * The choices, each being the one that Hard would make if those before it were barred.
 * @param {Form} form
 * @param {Position} position
 * @param {Outcome | null} roll
 */
export function hardRanking(form, position, roll, chances = winChancesAfter(form, position, roll)) {
  const costs = costsOf(form, position, roll, chances);
  const choices = [...chances.keys()];
  return choices.map(() => {
    const best = firstBest(costs);
    costs[best] = Infinity;
    return choices[best];
  });
}

/**
 * The choices that a CPU may make, each with its chance. There must be one.
 * @type {(form: Form, position: Position, roll: Outcome | null, cpu: import("../players/players.js").Cpu) => number[][]}
 */
export function choiceChances(form, position, roll, cpu) {
  const { players } = form;
  const legal = roll ? movesAt(form, position, roll) : throwsAt(form, position);
  const playsToWin = cpu === "hard" || typeof cpu === "number";
  // Even a forced choice is refused, so that no game begins that the CPU can't finish.
  if (playsToWin) checkSolvable(form);
  if (legal.length === 1) return [[legal[0], 1]];
  if (playsToWin) {
    const sharpness = typeof cpu === "number" ? players.scale.sharpness(cpu) : Infinity;
    if (sharpness === Infinity) return [[hardRanking(form, position, roll)[0], 1]];
    const costs = costsOf(form, position, roll, winChancesAfter(form, position, roll));
    return chancesOf(costs, sharpness).map((chance, at) => [legal[at], chance]);
  }
  const sign = Math.sign(legal[0]);
  const state = sign > 0 ? position.boards[position.seat] : rivalShut(form, position);
  const alone = players.chances(cpu, { state, roll, situation: null });
  return alone.map(([choice, chance]) => [sign * choice, chance]);
}
