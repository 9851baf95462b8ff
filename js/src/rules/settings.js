// Checks of a caller's settings, each by itself and then together, and how they are written.

import {
  StbError,
  byNumber,
  isObject,
  listOf,
  listing,
  oneOf,
  show,
  wholeNumber,
  wholeNumbers,
} from "../base/checks.js";
import { ascending, distinct, range, sum } from "../base/lists.js";
import {
  MAX_DICE,
  MAX_FACES,
  MAX_LIVES,
  MAX_SIDES,
  MAX_TILES,
  MAX_TILE_NUMBER,
  MAX_WEIGHT,
} from "../generated/limits.js";
import { PRESETS } from "../generated/presets.js";
import { customMoves } from "./custom_moves.js";
import { areAlike, isPlain, totalsOf } from "./dice.js";
/** @import { Die } from "./dice.js" */

/**
 * Checked settings, each in one form. `tiles` is the front row, ascending.
 * @typedef {Omit<import("../types/box.js").FullSettings, "dice" | "faces"> & { dice: Die[] }} Settings
 */

/**
 * In the order of a save, which holds those from `points` on only where they are used.
 * @type {Record<string, unknown>}
 */
const DEFAULTS = {
  tiles: 9,
  rows: 1,
  scoring: "sum",
  oneDie: "optional-high-shut",
  moves: "any",
  maxTiles: null,
  dice: 2,
  faces: null,
  instantWin: false,
  points: {},
  operations: ["sum"],
  openingTile: null,
  unlucky: [],
  lives: 0,
  doublesEarnLife: false,
  lowTotal: null,
};
const NAMES = Object.keys(DEFAULTS);
const OPEN_SETTINGS = NAMES.slice(NAMES.indexOf("points"));
const MOVE_RULES = /** @type {const} */ (["any", "simple", "thai", "faces"]);
const OPERATIONS = /** @type {const} */ (["sum", "difference", "product", "quotient", "face"]);
const ONE_DIE_RULES = /** @type {const} */ ([
  "optional-high-shut",
  "optional-low-total",
  "required-high-shut",
  "required-low-total",
  "never",
]);

export const presets = Object.keys(PRESETS);

/** @param {Settings} settings */
export const usesOperations = ({ operations }) => `${operations}` !== "sum";

/**
 * @param {unknown} written A preset's name, or settings in camel case or as Python writes them.
 * @returns {Settings}
 */
export function readSettings(written) {
  const given = withDefaults(typeof written === "string" ? { preset: written } : written);
  const rows = wholeNumber(given.rows, "rows", 1, 2);
  const tiles = readTiles(given.tiles, rows);
  const dice = readDice(given.dice, given.faces);
  const isCustom = typeof given.moves === "function" || isObject(given.moves);
  /** @type {(name: string, most: number) => number | null} */
  const optional = (name, most) =>
    given[name] === null ? null : wholeNumber(given[name], name, 1, most);
  /** @param {string} name */
  function truth(name) {
    if (typeof given[name] === "boolean") return given[name];
    throw new StbError(`${name} must be true or false, not ${show(given[name])}`);
  }
  const lowTotal = optional("lowTotal", MAX_TILES * MAX_TILE_NUMBER);
  const operations = listOf(given.operations, "operations", 100).map((one) =>
    oneOf(one, OPERATIONS, "operation"),
  );
  /** @type {Settings} */
  const settings = {
    tiles,
    rows,
    scoring: oneOf(given.scoring, ["sum", "digits", "count"], "scoring", {
      golf: "sum",
      missionary: "count",
      digital: "digits",
    }),
    oneDie: oneOf(given.oneDie, ONE_DIE_RULES, "oneDie", {
      optional: "optional-high-shut",
      required: "required-low-total",
    }),
    moves: isCustom ? { rolls: {} } : oneOf(given.moves, MOVE_RULES, "moves"),
    maxTiles: optional("maxTiles", 99),
    dice,
    instantWin: truth("instantWin"),
    points: readPoints(given.points ?? {}, tiles),
    operations: OPERATIONS.filter((one) => operations.includes(one)),
    openingTile:
      given.openingTile === null ? null : readTile(given.openingTile, "openingTile", tiles),
    unlucky: readUnlucky(given.unlucky, dice),
    lives: wholeNumber(given.lives, "lives", 0, MAX_LIVES),
    doublesEarnLife: truth("doublesEarnLife"),
    lowTotal: lowTotal === dice[0].faces.at(-1) ? null : lowTotal,
  };
  const fault = nonsense(settings);
  if (fault) throw new StbError(fault);
  return isCustom ? { ...settings, moves: customMoves(given.moves, settings) } : settings;
}

/**
 * @param {unknown} written
 * @returns {Record<string, unknown>}
 */
function withDefaults(written) {
  if (!isObject(written)) {
    throw new StbError(
      `rules must be a preset's name or an object of settings, not ${show(written)}`,
    );
  }
  const { preset = "standard", ...own } = renamed(written);
  return {
    ...DEFAULTS,
    ...renamed(PRESETS[oneOf(preset, presets, "preset", { jackpot: "thai" })]),
    ...own,
  };
}

/** @param {object} written */
function renamed(written) {
  /** @type {Record<string, unknown>} */
  const settings = {};
  for (const [key, value] of Object.entries(written)) {
    const name = oneOf(key, [...NAMES, "preset"], "setting");
    if (name in settings) throw new StbError(`the setting ${name} is given twice: keep one`);
    if (value !== undefined) settings[name] = value;
  }
  return settings;
}

/** @param {Settings} settings */
function nonsense(settings) {
  const { moves, dice, scoring, oneDie } = settings;
  if (typeof moves === "string" && moves !== "any" && dice.length > 2) {
    return `${moves} moves make no sense with more than 2 dice`;
  }
  if (settings.rows === 2 && scoring === "digits") {
    return "digits scoring makes no sense with two rows";
  }
  if (Object.keys(settings.points).length && scoring !== "sum") {
    return `points make no sense with ${scoring} scoring: use sum scoring`;
  }
  if (!settings.operations.length)
    return `operations is empty: list some of ${listing(OPERATIONS, "and")}`;
  if (usesOperations(settings) && (dice.length !== 2 || moves !== "any")) {
    return 'operations need 2 dice and moves: "any"';
  }
  if (settings.lowTotal && !oneDie.endsWith("total")) {
    return `lowTotal makes no sense with the one-die rule ${oneDie}: use optional-low-total or required-low-total`;
  }
  if (!settings.doublesEarnLife) return null;
  const shown = distinct(dice.flatMap((die) => die.faces));
  const canMatch = shown.some((face) => dice.every((die) => die.faces.includes(face)));
  if (dice.length === 1 || !canMatch)
    return "doublesEarnLife makes no sense with dice that can never roll doubles";
  if (shown.length === 1)
    return "doublesEarnLife makes no sense with dice that can only roll doubles";
  return null;
}

/** @type {(count: unknown, name: string, most: number) => number[]} */
const upTo = (count, name, most) => range(wholeNumber(count, name, 1, most)).map((at) => at + 1);

/** @type {(given: unknown, rows: number) => number[]} */
function readTiles(given, rows) {
  const numbers = Array.isArray(given)
    ? wholeNumbers(given, "tiles", MAX_TILES, 1, MAX_TILE_NUMBER)
    : upTo(given, "tiles", MAX_TILES);
  const half = distinct(numbers);
  const isBothRows = rows === 2 && `${numbers}` === `${[...half, ...[...half].reverse()]}`;
  const front = isBothRows ? half : ascending(numbers);
  if (!front.length) throw new StbError("tiles is empty: a box needs at least one tile");
  if (front.length * rows > MAX_TILES) {
    throw new StbError(
      `there are ${front.length * rows} tiles, but the limit is ${MAX_TILES} in all rows`,
    );
  }
  const twin = rows === 2 && front.find((number, at) => number === front[at + 1]);
  if (twin) throw new StbError(`tile ${twin} is listed twice: numbers may repeat only in one row`);
  return front;
}

/** @type {(value: unknown, name: string, tiles: number[]) => number} */
function readTile(value, name, tiles) {
  if (typeof value === "number" && tiles.includes(value)) return value;
  const there = listing(distinct(tiles), "and");
  throw new StbError(`there is no tile ${show(value)} for ${name}: this box has ${there}`);
}

/** @type {(points: unknown, tiles: number[]) => Record<number, number>} */
function readPoints(points, tiles) {
  if (!isObject(points)) {
    throw new StbError(`points must be an object, such as { 1: 10 }, not ${show(points)}`);
  }
  const pairs = byNumber(points).map(([number, worth]) => [
    readTile(number, "points", tiles),
    wholeNumber(worth, `the points of tile ${number}`, 1, MAX_TILE_NUMBER),
  ]);
  return Object.fromEntries(pairs.filter(([number, worth]) => number !== worth));
}

/** @type {(dice: unknown, faces: unknown) => Die[]} */
function readDice(dice, faces) {
  if (!Array.isArray(dice)) {
    return upTo(dice, "dice", MAX_DICE).map(() =>
      readDie(upTo(faces ?? 6, "faces", MAX_FACES), "a die"),
    );
  }
  if (faces !== null) {
    throw new StbError("a list of dice gives each die's faces, so leave out the setting faces");
  }
  return upTo(dice.length, "the number of dice", MAX_DICE).map((place) =>
    readDie(dice[place - 1], `die ${place}`),
  );
}

/** @type {(die: unknown, name: string) => Die} */
function readDie(die, name) {
  const listed = () =>
    Array.isArray(die)
      ? listOf(die, name, MAX_SIDES)
      : upTo(die, `the sides of ${name}`, MAX_FACES);
  const sides = isObject(die) ? byNumber(die) : listed().map((face) => [face, 1]);
  /** @type {Record<number, number>} */
  const weightOf = {};
  for (const side of sides) {
    const face = wholeNumber(side[0], `a face of ${name}`, 1, MAX_FACES);
    const weight = wholeNumber(side[1], `the weight of face ${face} of ${name}`, 1, MAX_WEIGHT);
    weightOf[face] = (weightOf[face] ?? 0) + weight;
  }
  if (!sides.length) throw new StbError(`${name} has no faces`);
  const faces = ascending(Object.keys(weightOf).map(Number));
  const weights = faces.map((face) => weightOf[face]);
  /** @type {(a: number, b: number) => number} */
  const commonFactor = (a, b) => (b ? commonFactor(b, a % b) : a);
  const factor = weights.reduce(commonFactor);
  return { faces, weights: weights.map((weight) => weight / factor) };
}

/** @type {(given: unknown, dice: Die[]) => number[]} */
function readUnlucky(given, dice) {
  const totals = wholeNumbers(given, "unlucky", MAX_DICE * MAX_FACES, 1);
  const possible = totalsOf(dice);
  const stray = totals.find((total) => !possible.includes(total));
  if (stray) throw new StbError(`unlucky lists ${stray}, but the dice can't make that total`);
  return distinct(totals);
}

/**
 * A copy in the form that `createBox` takes.
 * @param {Settings} settings
 * @returns {import("../types/box.js").FullSettings}
 */
export function fullSettings(settings) {
  const { dice } = settings;
  const written =
    areAlike(dice) && isPlain(dice[0])
      ? { dice: dice.length, faces: dice[0].faces.length }
      : { dice: dice.map(writtenDie) };
  return JSON.parse(JSON.stringify({ ...DEFAULTS, ...settings, faces: undefined, ...written }));
}

/** @param {Die} die */
function writtenDie(die) {
  const { faces, weights } = die;
  const mostSidesListed = 12;
  if (isPlain(die)) return faces.length;
  if (sum(weights) > mostSidesListed)
    return Object.fromEntries(faces.map((face, at) => [face, weights[at]]));
  return faces.flatMap((face, at) => Array(weights[at]).fill(face));
}

/**
 * The settings as every save holds them, and the first version of the formats that can.
 * @param {Settings} settings
 */
export function storedSettings(settings) {
  const pairs = Object.entries(fullSettings(settings)).filter(
    ([name, value]) =>
      !OPEN_SETTINGS.includes(name) || JSON.stringify(value) !== JSON.stringify(DEFAULTS[name]),
  );
  const snakeCase = (/** @type {string} */ name) => name.replace(/[A-Z]/g, "_$&").toLowerCase();
  const rules = Object.fromEntries(pairs.map(([name, value]) => [snakeCase(name), value]));
  const isFirst =
    "faces" in rules &&
    ["any", "simple", "thai"].includes(`${settings.moves}`) &&
    distinct(settings.tiles).length === settings.tiles.length &&
    !pairs.some(([name]) => OPEN_SETTINGS.includes(name));
  return { rules, version: settings.lowTotal ? 3 : isFirst ? 1 : 2 };
}
