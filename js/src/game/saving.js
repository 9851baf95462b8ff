// The saved game's format, which docs/formats.md describes.

import { StbError, fieldsOf, isObject, show, wholeNumber, wholeNumbers } from "../base/checks.js";
import { replay, seal, storedFields, unseal } from "../base/saves.js";
import { playersOf, storedBox } from "../box.js";
import { MAX_SEATS } from "../generated/limits.js";
import { storedSettings } from "../rules/settings.js";
import { tilesOf } from "../rules/tiles.js";
/** @import { Box } from "../types/box.js" */
/** @import { BaseGame } from "./base.js" */
/** @import { Game } from "./game.js" */
/** @import { AnyMoment, Entry } from "./log.js" */

export const GAME_FORMAT = "stb-game";
export const VERSUS_FORMAT = "stb-versus";
/** The first versions that could hold these. */
const [WITH_STARTING_TOTALS, WITH_GIVING_UP] = [3, 4];
const NEWEST_VERSION = 4;
const FIELDS = ["rules", "players", "rounds", "ending", "seed", "day", "hints_used", "actions"];
/** @type {Record<string, string>} */
const STORED_ENDINGS = { elimination: "elimination", until: "until_total", firstTo: "first_to" };

/** @param {Game} game */
export function writeGame(game) {
  const { box, players, rounds, ending, seed, day, hintsUsed, startingTotals } = game;
  const { rules, version: ofRules } = storedSettings(playersOf(box).table.settings);
  const entries = game._entries();
  const hasTotals = startingTotals.some(Boolean);
  const isNewest = (ending && "firstTo" in ending) || entries.some(({ givesUp }) => givesUp);
  const version = isNewest ? WITH_GIVING_UP : hasTotals ? WITH_STARTING_TOTALS : ofRules;
  const endings = Object.entries(ending ?? {}).map(([name, n]) => ({ [STORED_ENDINGS[name]]: n }));
  return seal(GAME_FORMAT, version, {
    rules,
    players,
    rounds,
    ending: endings[0] ?? null,
    seed,
    day,
    hints_used: hintsUsed,
    actions: entries.map(recordOf),
    ...(hasTotals && { starting_totals: startingTotals }),
  });
}

/** @param {Entry<AnyMoment>} entry */
export function recordOf({ move, roll, givesUp, isEntered }) {
  if (move) return move > 0 ? { shut: move } : { reopen: -move };
  return givesUp ? { give_up: true } : { [isEntered ? "entered" : "roll"]: roll?.faces };
}

/**
 * Its actions are replayed and checked.
 * @template {Game} Loaded
 * @param {unknown} text
 * @param {(box: Box, options: object, day: unknown) => Loaded} begin
 */
export function readGame(text, begin) {
  return unseal(text, GAME_FORMAT, NEWEST_VERSION, ({ starting_totals: totals, ...body }) => {
    const { rules, rounds, ending, day } = storedFields(body, FIELDS);
    if (ending === null) wholeNumber(rounds, "rounds", 1);
    const length = { rounds, ending: ending === null ? null : readStoredEnding(ending) };
    const options = { ...storedSeating(body), ...length, startingTotals: totals };
    const game = begin(storedBox(rules), options, day);
    return resumed(
      game,
      body,
      (verb, what) => verb === "give_up" && what === true && game.giveUp(),
    );
  });
}

/** @param {unknown} stored */
function readStoredEnding(stored) {
  const given = fieldsOf(stored, "ending", Object.values(STORED_ENDINGS));
  const named = Object.entries(STORED_ENDINGS).filter(([, name]) => name in given);
  return Object.fromEntries(named.map(([own, name]) => [own, given[name]]));
}

/**
 * A game's options have defaults for these, which a save must not get.
 * @param {Record<string, unknown>} body
 */
export function storedSeating({ players, seed }) {
  if (players === null) throw new StbError("players must be a list of names, not null");
  return { players, seed: wholeNumber(seed, "seed") };
}

/**
 * Brings a new game to where a save stands.
 * @template {BaseGame<any, any, any>} Loaded
 * @param {Loaded} game
 * @param {Record<string, unknown>} body
 * @param {(verb: unknown, what: unknown) => unknown} playOwn Plays an action that only this kind of
 *   game has. It gives false for any other.
 */
export function resumed(game, { hints_used, actions }, playOwn) {
  const hints = wholeNumbers(hints_used, "hints_used", MAX_SEATS);
  if (hints.length !== game.players.length)
    throw new StbError(`hints_used must have a count for each seat, not ${show(hints)}`);
  game._change({ hints });
  replay(actions, "action", (record) => {
    const members = isObject(record) ? Object.entries(record) : [];
    const [verb, what] = members.length === 1 ? members[0] : [];
    if (verb === "shut") game.shut(storedTiles(game.box, what));
    else if (verb === "entered" && Array.isArray(what)) game.enterRoll(what);
    else if (verb === "roll" && Array.isArray(what)) {
      const thrown = show(game.roll(what.length));
      if (thrown !== show(what)) throw new StbError(`the seed rolls ${thrown}, not ${show(what)}`);
    } else if (!playOwn(verb, what))
      throw new StbError(`expected a roll, an entered roll or a move, not ${show(record)}`);
  });
  return game;
}

/**
 * The tiles of a stored mask.
 * @param {Box} box
 * @param {unknown} mask
 */
export function storedTiles(box, mask) {
  const { table } = playersOf(box);
  return tilesOf(table, wholeNumber(mask, "a mask of tiles", 0, table.full));
}
