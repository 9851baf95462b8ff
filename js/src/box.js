// What callers hold: a box for each rule set, which checks their input and names the tiles.

import { StbError, fieldsOf, isObject, show } from "./base/checks.js";
import { bitsOf, cached, recent } from "./base/lists.js";
import { notAMiss, rollAgain, turnOver } from "./generated/refusals.js";
import { hintOf, readRivals } from "./players/hints.js";
import { Players, drawn, readCpu } from "./players/players.js";
import { describe } from "./rules/describe.js";
import { seededRoll } from "./rules/dice.js";
import { movesFacts, pickOf, readMove } from "./rules/picker.js";
import { readRoll } from "./rules/rolls.js";
import { fullSettings, presets, readSettings } from "./rules/settings.js";
import { readStandings } from "./rules/standings.js";
import { Table } from "./rules/table.js";
import { boardAt, labelsOf, readPick, readState, tileAt, tilesOf } from "./rules/tiles.js";
import { StudySearch } from "./studies/search.js";
/** @import { Board, Box, Position } from "./types/box.js" */

const POSITION_FIELDS = ["open", "lives", "roll", "standings"];

/** @type {Map<string, Box>} Equal rules share a box, and so all that it has solved. */
const boxes = new Map();
/** @type {WeakMap<object, Players>} */
const playersByBox = new WeakMap();
/** @type {WeakMap<object, Box>} */
const boxesByCopy = new WeakMap();

/** @param {unknown} settings */
export const createBox = (settings = {}) => boxFor(settings, false);

/**
 * Rules that a release could store open even if their first moves need a throw that can't come first.
 * @param {unknown} settings
 */
export function storedBox(settings) {
  if (!isObject(settings)) throw new StbError(`the rules must be an object, not ${show(settings)}`);
  if (settings.faces === null) throw new StbError("faces must be a whole number, not null");
  return boxFor(settings, true);
}

/**
 * A caller's box. A framework may hand back a Proxy or a copy, which is known by its settings.
 * @param {unknown} box
 */
export function boxOf(box) {
  if (playersByBox.has(Object(box))) return /** @type {Box} */ (box);
  if (isObject(box) && "settings" in box)
    return cached(boxesByCopy, box, () => storedBox(box.settings));
  throw new StbError(`expected a box, such as createBox() or createBox("1-12"), not ${show(box)}`);
}

/**
 * The workings of a caller's box.
 * @param {unknown} box
 */
export const playersOf = (box) => /** @type {Players} */ (playersByBox.get(boxOf(box)));

/** @type {(first: unknown, second: unknown) => boolean} */
export const haveSameRules = (first, second) =>
  keyOf(playersOf(first).table.settings) === keyOf(playersOf(second).table.settings);

/** @param {import("./rules/settings.js").Settings} settings */
const keyOf = (settings) => JSON.stringify(settings);

/** @type {(written: unknown, isStored: boolean) => Box} */
function boxFor(written, isStored) {
  const settings = readSettings(written);
  const box = recent(boxes, keyOf(settings), () => makeBox(new Table(settings)));
  const { table } = playersOf(box);
  const { openingTile, moves, lowTotal } = settings;
  const canBegin = table
    .rolls(isStored && !lowTotal ? table.diceCounts : table.throws(table.start))
    .some((roll) => table.moves(table.start, roll).length);
  if (canBegin || (!openingTile && typeof moves === "string")) return box;
  const cause = openingTile ? "opening tile" : "move function";
  throw new StbError(`no turn could begin: the ${cause} leaves no move on the full board`);
}

/** @type {(table: Table) => Box} */
function makeBox(table) {
  const { settings } = table;
  const players = new Players(table);

  /** @param {Position} position */
  function read(position, fields = POSITION_FIELDS) {
    const given = fieldsOf(position, "a position", fields);
    const state = readState(table, given);
    const roll = given.roll == null ? null : readRoll(table, given.roll);
    return { state, roll, situation: readStandings(given.standings) };
  }

  /** @param {Position} position */
  function readRolled(position) {
    const { state, roll } = read(position);
    if (!roll) throw new StbError("the position needs a roll, such as roll: [5, 3]");
    return { state, roll };
  }

  /** @type {(state: number, before: Position) => Board} */
  const following = (state, { standings }) => ({
    ...boardAt(table, state),
    ...(standings && { standings }),
  });

  /** @type {(cpu: unknown, position: Position) => unknown} */
  function choose(name, position) {
    const cpu = readCpu(name);
    const decision = read(position);
    if (players.choices(decision).length)
      return players.named(decision, drawn(players.chances(cpu, decision), Math.random()));
    const { state, roll } = decision;
    if (!roll) throw new StbError("there is nothing to choose: the box is shut");
    const facts = { roll: roll.given, open: labelsOf(table, state) };
    throw table.successors(state, roll).length ? rollAgain(facts) : turnOver(facts);
  }

  /** @param {Position & import("./types/box.js").Aims} position */
  function hint(position) {
    const decision = read(position, [...POSITION_FIELDS, "goal", "rivals"]);
    const { standings, goal, rivals: given } = position;
    if (!standings && Object.keys(given ?? {}).length) throw new StbError("rivals need standings");
    const rivals = readRivals(given ?? {}, standings?.totals.length ?? 0, standings?.seat);
    return hintOf(players, { rivals, ...decision }, goal);
  }

  /** @param {import("./types/box.js").Study} study */
  function search(study) {
    if (haveSameRules(Object(study).box ?? box, box)) return new StudySearch(table, study);
    throw new StbError("this study is played by other rules: ask study.box instead");
  }

  const rows = table.covering ? [table.covering, table.full ^ table.covering] : [table.full];
  /** @type {Box} */
  const box = {
    name: presets.find((name) => keyOf(readSettings(name)) === keyOf(settings)) ?? null,
    description: describe(settings),
    rows: rows.map((row) => bitsOf(row).map((bit) => tileAt(table, bit))),
    dice: settings.dice.map(({ faces }) => [...faces]),
    instantWin: settings.instantWin,
    hasLives: table.mostLives(0) > 0,
    hasWinChances: players.hasWinChances,
    canSolve: table.canSolve,
    get settings() {
      return fullSettings(settings);
    },

    start: () => boardAt(table, table.start),
    score: (position) => table.score(read(position).state),
    diceOptions: (position) => [...table.throws(read(position).state)],
    moves(position) {
      const { state, roll } = readRolled(position);
      return table.moves(state, roll).map((move) => tilesOf(table, move));
    },
    pick(position, tiles = []) {
      const { state, roll } = readRolled(position);
      return pickOf(table, state, roll, readPick(table, state, tiles));
    },
    shut(position, tiles) {
      const { state, roll } = readRolled(position);
      return following(state + roll.earned - readMove(table, state, roll, tiles), position);
    },
    miss(position) {
      const { state, roll } = readRolled(position);
      if (table.moves(state, roll).length) throw notAMiss(movesFacts(table, state, roll));
      const [after] = table.successors(state, roll);
      return after === undefined ? null : following(after, position);
    },
    roll: (which) => seededRoll(settings.dice, which),
    // The overloads of these two only say which kind of choice a kind of position gets.
    choose: /** @type {Box["choose"]} */ (choose),
    hint: /** @type {Box["hint"]} */ (hint),
    solveStudy: (study) => search(study).solution(),
    studyHint: (study, played = []) => search(study).hint(played),
  };
  playersByBox.set(box, players);
  return box;
}
