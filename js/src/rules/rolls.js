// Reading a caller's roll, or number of dice.

import { sum } from "../base/lists.js";
import {
  diceNotAllowed,
  facesMiscounted,
  facesNeeded,
  impossibleFaces,
  impossibleTotal,
} from "../generated/refusals.js";
import { totalsOf } from "./dice.js";
import { usesOperations } from "./settings.js";
import { labelsOf } from "./tiles.js";
/** @import { Outcome, Table } from "./table.js" */

/**
 * `faces` are in the dice's order. A bare total stands as one face, and only `given` tells the two
 * apart.
 * @typedef {Outcome & { faces: number[], given: number[] | number, total: number }} CheckedRoll
 */

/**
 * The rule that sets the moves, or else makes the faces matter, as the facts of a code name it.
 * @param {import("./settings.js").Settings} settings
 */
export function ruleOf(settings) {
  if (settings.moves === "any") return usesOperations(settings) ? "operations" : "lives";
  return typeof settings.moves === "string" ? settings.moves : "custom";
}

/**
 * A roll of all the dice, or of one.
 * @param {Table} table
 * @param {unknown} given
 * @returns {CheckedRoll}
 */
export function readRoll(table, given) {
  const { settings, dice, outcomes } = table;
  /** @type {(faces: number[], count: number, given: number[] | number) => CheckedRoll} */
  function checked(faces, count, given) {
    const outcome = /** @type {Outcome} */ (outcomes[count].get(`${table.kindOf(faces)}`));
    return { faces, given, total: sum(faces), ...outcome };
  }
  if (typeof given === "number") {
    const count = [dice, 1].find((count) => outcomes[count].has(`${given}`));
    if (count && !table.facesMatter) return checked([given], count, given);
    const totals = totalsOf(settings.dice);
    if (!totals.includes(given)) throw impossibleTotal({ given, totals });
    throw facesNeeded({ rule: ruleOf(settings), total: given });
  }
  if (!Array.isArray(given) || ![dice, 1].includes(given.length))
    throw facesMiscounted({ given, dice });
  const shown = settings.dice.slice(0, given.length).map((die) => die.faces);
  const faces = [...given].every(Number.isInteger) && arranged(shown, [...given]);
  if (faces) return checked(faces, faces.length, [...faces]);
  throw impossibleFaces({ given, faces: shown });
}

/**
 * A number of dice that may be thrown on a state.
 * @param {Table} table
 * @param {number} state
 * @param {unknown} dice
 */
export function readDice(table, state, dice, allowed = table.throws(state)) {
  const count = allowed.find((one) => one === dice);
  if (count) return count;
  throw diceNotAllowed({ given: dice, open: labelsOf(table, state), allowed });
}

/**
 * The faces in an order that the dice can show, if there is one.
 * @param {number[][]} shown Each die's faces.
 * @param {number[]} faces
 */
function arranged(shown, faces) {
  if (faces.every((face, die) => shown[die].includes(face))) return faces;
  // For the faces that are left, one way to place the others.
  let ways = [{ left: faces, placed: faces.slice(0, 0) }];
  for (const die of shown) {
    const next = new Map();
    for (const { left, placed } of ways) {
      left.forEach((face, at) => {
        const rest = left.filter((_, other) => other !== at);
        if (die.includes(face)) next.set(`${rest}`, { left: rest, placed: [...placed, face] });
      });
    }
    ways = [...next.values()];
  }
  return ways.at(0)?.placed;
}
