// Reading a caller's roll, or number of dice.

import { StbError, listing, show } from "../base/checks.js";
import { sum } from "../base/lists.js";
import { boardAt } from "./tiles.js";
/** @import { Outcome, Table } from "./table.js" */

/**
 * `faces` are in the dice's order, as is `text`, such as "3+5". A bare total stands as one face,
 * and only `given` tells the two apart.
 * @typedef {Outcome & { faces: number[], given: number[] | number, total: number, text: string }} CheckedRoll
 */

/**
 * A roll of any of these numbers of dice.
 * @param {Table} table
 * @param {unknown} roll
 * @returns {CheckedRoll}
 */
export function readRoll(table, roll, counts = [table.dice, 1]) {
  const { facesMatter } = table;
  if (typeof roll === "number") {
    if (facesMatter) throw new StbError(`these rules need the faces, not just the total ${roll}`);
    const outcome = counts.map((count) => table.outcomes[count].get(`${roll}`)).find(Boolean);
    if (!outcome) throw new StbError(`the dice can't make ${roll}`);
    return { ...outcome, faces: [roll], given: roll, total: roll, text: `${roll}` };
  }
  if (!Array.isArray(roll) || !counts.includes(roll.length)) {
    const lengths = [...new Set(counts)].join(" or ");
    throw new StbError(`a roll is a total or an array of ${lengths} faces, not ${show(roll)}`);
  }
  const shown = table.settings.dice.map((die) => die.faces);
  const faces = [...roll].every(Number.isInteger) && arranged(shown, roll);
  if (!faces) throw new StbError(`the dice can't show ${show(roll)}: they have ${show(shown)}`);
  const key = `${table.kindOf(faces)}`;
  const outcome = /** @type {Outcome} */ (table.outcomes[faces.length].get(key));
  return {
    ...outcome,
    faces: [...faces],
    given: [...faces],
    total: sum(faces),
    text: faces.join("+"),
  };
}

/**
 * A number of dice that may be thrown on a state.
 * @param {Table} table
 * @param {number} state
 * @param {unknown} dice
 */
export function readDice(table, state, dice) {
  const allowed = table.throws(state);
  const count = allowed.find((one) => one === dice);
  if (count) return count;
  const asked = dice === 1 ? "1 die" : `${show(dice)} dice`;
  const open = boardAt(table, state).open.join(", ");
  throw new StbError(`can't throw ${asked} with ${open} open: throw ${listing(allowed)}`);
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
  for (const die of shown.slice(0, faces.length)) {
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
