// The kinds of head-to-head game. Each only declares how it differs, and machine.js plays it.

import { StbError, checkCount, isObject, oneOf, show, wholeNumber } from "../base/checks.js";
import { cached } from "../base/lists.js";
import { boxOf, createBox, playersOf } from "../box.js";
import { MAX_GRAPH_LINKS } from "../generated/limits.js";
import { FORMS } from "../generated/versus.js";
import { howToMove, howToScore, inSentences } from "../rules/describe.js";
/** @import { Box } from "../types/box.js" */
/** @import { Form as Declared, FormName } from "../types/versus.js" */

/** A page holds a win chance for each pair of so many boards. */
const MOST_BOARDS = 2 ** 10;
/** Where tiles are reopened, each pair and its moves are visited dozens of times. */
const [MOST_BOARDS_SWEPT, MOST_LINKS_SWEPT] = [2 ** 9, 2 ** 18];

export const formNames = /** @type {FormName[]} */ (Object.keys(FORMS));

/** @type {WeakMap<Box, Map<string, Form>>} */
const formsByBox = new WeakMap();

/** @typedef {ReturnType<typeof makeForm>} Form The workings of a caller's form. */

/** @type {(name: unknown, box?: unknown) => Declared} */
export const formNamed = (name, box = createBox()) => formOf({ name, box }).declared;

/** @param {Box} [box] */
export const freeze = (box) => formNamed("freeze", box);
/** @param {Box} [box] */
export const race = (box) => formNamed("race", box);
/** @param {Box} [box] */
export const shared = (box) => formNamed("shared", box);
/** @param {Box} [box] */
export const canoga = (box) => formNamed("canoga", box);

/**
 * A caller's form, or a framework's Proxy or copy of it.
 * @param {unknown} given
 */
export function formOf(given) {
  if (!isObject(given) || !("box" in given && "name" in given))
    throw new StbError(`expected a form, such as versus.race(box), not ${show(given)}`);
  const [name, box] = [oneOf(given.name, formNames, "form"), boxOf(given.box)];
  const forms = cached(formsByBox, box, () => new Map());
  return /** @type {Form} */ (cached(forms, name, () => makeForm(name, box)));
}

/**
 * @param {FormName} name
 * @param {Box} box
 */
function makeForm(name, box) {
  const players = playersOf(box);
  const { table } = players;
  const { title, summary, mostTiles, mostSeats, sharesBoard, reopens } = FORMS[name];
  if (box.hasLives) {
    throw new StbError(
      `${title} has its own rule for a roll with no move, so it takes no lives: leave out lives and doublesEarnLife`,
    );
  }
  if (reopens && table.covering)
    throw new StbError(`${title} reopens tiles, so it needs one row for each seat, not two`);
  if (table.numbers.length > mostTiles) {
    throw new StbError(
      `these rules have ${table.numbers.length} tiles, but the limit for ${title} is ${mostTiles}`,
    );
  }
  // The library could not open the saves of a game on more.
  checkCount(table.linkCount, MAX_GRAPH_LINKS, "rolls and moves on all their boards, roughly");
  const isSmall = reopens
    ? table.stateCount <= MOST_BOARDS_SWEPT && table.linkCount <= MOST_LINKS_SWEPT
    : sharesBoard || table.stateCount <= MOST_BOARDS;
  const canSolve = isSmall && box.canSolve;
  const scoring = sharesBoard ? [] : howToScore(table.settings, "A board scores");
  const description = `${summary} ${inSentences([...howToMove(table.settings), ...scoring])}`;
  /** @type {Declared} */
  const declared = { name, title, description, box, mostSeats, sharesBoard, reopens, canSolve };
  return { ...FORMS[name], table, players, declared: Object.freeze(declared) };
}

/** @param {Form} form */
export function checkSolvable({ declared, title, reopens, sharesBoard, table }) {
  if (declared.canSolve) return;
  const most = Math.log2(reopens ? MOST_BOARDS_SWEPT : MOST_BOARDS);
  const size =
    sharesBoard || table.numbers.length <= most
      ? "these rules have too many boards, rolls and moves"
      : `these rules have ${table.numbers.length} tiles, but the limit is ${most}`;
  throw new StbError(
    `${title} can't be solved here, since ${size}: use fewer tiles or dice, or play it with "easy" and "normal"`,
  );
}

/** @type {(form: Form, seats: unknown) => number} */
export function readSeats({ title, mostSeats }, seats) {
  if (mostSeats === 2 && seats !== 2)
    throw new StbError(`${title} is for two seats, not ${show(seats)}`);
  return wholeNumber(seats, `the number of seats in ${title}`, 2, mostSeats);
}
