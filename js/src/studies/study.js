// Studies as values: the built-in and daily ones, and how a study is stored.

import { StbError, fieldsOf, show, wholeNumber } from "../base/checks.js";
import { seal, storedFields, unseal } from "../base/saves.js";
import { boxOf, createBox, playersOf, storedBox } from "../box.js";
import { storedTiles } from "../game/saving.js";
import { MAX_LESSON_LENGTH, MAX_STUDY_NAME_LENGTH } from "../generated/limits.js";
import { DAILY_STUDIES, PACKED_STUDIES } from "../generated/studies.js";
import { readDay } from "../rules/dice.js";
import { storedSettings } from "../rules/settings.js";
import { boardAt, readState } from "../rules/tiles.js";
import { STUDY_FIELDS, readStudyRolls } from "./search.js";
/** @import { BuiltInStudy } from "../types/box.js" */
/** @import { FullStudy } from "../types/studies.js" */

export const NEWEST_STUDY_VERSION = 3;
export const STUDY_FORMAT = "stb-study";
const DAILY_TILES = 12;
const MILLISECONDS_A_DAY = 86_400_000;

export const studies = /** @type {BuiltInStudy[]} */ (
  PACKED_STUDIES.map(({ settings, open, rolls, ...wording }) => ({
    ...wording,
    box: createBox(settings),
    open,
    rolls,
  }))
);

/** @param {Date | string} date */
export function dailyStudy(date = new Date()) {
  const day = readDay(date);
  const number = (Date.parse(day) - Date.parse("0001-01-01")) / MILLISECONDS_A_DAY;
  const [dice, mask, rolls] = DAILY_STUDIES[number % DAILY_STUDIES.length];
  const box = createBox({ tiles: DAILY_TILES, dice });
  return readStudy({
    box,
    open: storedTiles(box, mask),
    rolls,
    id: `daily-${day}`,
    title: `Daily study, ${day}`,
  });
}

/**
 * A checked copy, with every field.
 * @type {(study: unknown) => FullStudy}
 */
export function readStudy(study) {
  const given = fieldsOf(study, "a study", STUDY_FIELDS);
  if (!given.box) throw new StbError("the study needs its rules, such as box: createBox()");
  const { table } = playersOf(given.box);
  /** @type {(name: string, most: number) => string | null} */
  function text(name, most) {
    const value = given[name] ?? null;
    if (value === null || (typeof value === "string" && value.trim() && [...value].length <= most))
      return value;
    throw new StbError(
      `the ${name} must be some text of at most ${most} characters, not ${show(value)}`,
    );
  }
  return {
    id: text("id", MAX_STUDY_NAME_LENGTH),
    title: text("title", MAX_STUDY_NAME_LENGTH),
    lesson: text("lesson", MAX_LESSON_LENGTH),
    box: boxOf(given.box),
    ...boardAt(table, readState(table, given)),
    rolls: readStudyRolls(table, given.rolls).map(({ faces, total }, at) =>
      typeof Object(given.rolls)[at] === "number" ? total : faces,
    ),
  };
}

/**
 * A study as every save holds it, and the version that it needs.
 * @param {FullStudy} study
 */
export function storedStudy(study) {
  const { box, lives, rolls, id, title, lesson } = study;
  const { table } = playersOf(box);
  const { rules, version } = storedSettings(table.settings);
  const board = readState(table, study) & table.full;
  return {
    record: { rules, board, ...(box.hasLives && { lives }), rolls, id, title, lesson },
    version,
  };
}

/** @param {unknown} record */
export function studyFromRecord(record) {
  const box = storedBox(Object(record).rules);
  const names = [
    "rules",
    "board",
    "rolls",
    "id",
    "title",
    "lesson",
    ...(box.hasLives ? ["lives"] : []),
  ];
  const { rules: _rules, board, ...rest } = storedFields(record, names);
  if (box.hasLives) wholeNumber(rest.lives, "lives");
  return readStudy({ box, open: storedTiles(box, board), ...rest });
}

/** @param {unknown} study */
export function saveStudy(study) {
  const { record, version } = storedStudy(readStudy(study));
  return seal(STUDY_FORMAT, version, record);
}

/** @param {string} text */
export const loadStudy = (text) =>
  unseal(text, STUDY_FORMAT, NEWEST_STUDY_VERSION, studyFromRecord);
