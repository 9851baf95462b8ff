// What callers hold: a box for each rule set, which checks their input and names the tiles.

import { StbError, fieldsOf } from "./base/checks.js";
import { seededRoll } from "./rules/dice.js";
import { bitsOf } from "./base/lists.js";
import { pickOf, readMove } from "./rules/picker.js";
import { Players } from "./players.js";
import { readRoll } from "./rules/rolls.js";
import { readStandings } from "./rules/standings.js";
import { StudySearch } from "./studies/search.js";
import { Table } from "./rules/table.js";
import { readPick, readState, tileAt, tilesOf } from "./rules/tiles.js";
/** @import { Board, Box, Position } from "./types/box.js" */

/**
 * @param {import("./rules/data.js").TableData} data
 * @returns {Box}
 */
export function makeBox(data) {
  const table = new Table(data);
  const players = new Players(table);

  /** @param {Position} position */
  function read(position) {
    const given = fieldsOf(position, "a position", ["open", "lives", "roll", "standings"]);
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
  const boardAt = (state, { standings }) => ({
    open: tilesOf(table, state & table.full),
    lives: Math.floor(state / table.life),
    ...(standings && { standings }),
  });

  /** @param {import("./types/box.js").Study} study */
  function search(study) {
    if ((Object(study).box ?? box) === box) return new StudySearch(table, study);
    throw new StbError("this study is played by other rules: ask study.box instead");
  }

  const rows = table.covering ? [table.covering, table.full ^ table.covering] : [table.full];
  /** @type {Box} */
  const box = {
    name: data.name,
    description: data.description,
    rows: rows.map((row) => bitsOf(row).map((bit) => tileAt(table, bit))),
    dice: data.dice.map(({ faces }) => [...faces]),
    instantWin: !!data.instantWin,
    hasLives: table.mostLives(0) > 0,
    hasWinChances: !data.tooLargeToMatch,

    start: () => boardAt(table.start, {}),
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
      return boardAt(state + roll.earned - readMove(table, state, roll, tiles), position);
    },
    miss(position) {
      const { state, roll } = readRolled(position);
      if (table.moves(state, roll).length) throw new StbError(`the roll ${roll.text} has a move`);
      const [after] = table.successors(state, roll);
      return after === undefined ? null : boardAt(after, position);
    },
    roll: (which) => seededRoll(data.dice, which),
    // The overloads of these two only say which kind of choice a kind of position gets.
    choose: /** @type {Box["choose"]} */ ((cpu, position) => players.choose(cpu, read(position))),
    hint: /** @type {Box["hint"]} */ ((position) => players.hint(read(position))),
    solveStudy: (study) => search(study).solution(),
    studyHint: (study, played = []) => search(study).hint(played),
  };
  return box;
}

/**
 * @param {Box[]} boxes
 * @param {Record<string, import("./rules/data.js").StudyData[]>} packs
 */
export function makeStudies(boxes, packs) {
  return Object.entries(packs).flatMap(([pack, studies]) =>
    studies.map(([place, id, title, lesson, mask, rolls]) => {
      const box = boxes[place];
      return {
        pack,
        id,
        title,
        lesson,
        box,
        open: bitsOf(mask).map((bit) => box.rows[0][bit]),
        rolls,
      };
    }),
  );
}
