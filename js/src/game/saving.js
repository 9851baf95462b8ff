// The saved game's format, which docs/formats.md describes.

import { StbError, fieldsOf, show, wholeNumber, wholeNumbers } from "../base/checks.js";
import { replay, seal, storedFields, unseal } from "../base/saves.js";
import { playersOf, storedBox } from "../box.js";
import { MAX_SEATS } from "../generated/limits.js";
import { storedSettings } from "../rules/settings.js";
import { tilesOf } from "../rules/tiles.js";
/** @import { Box } from "../types/box.js" */
/** @import { Game } from "../types/game.js" */

const FORMAT = "stb-game";
const NEWEST_VERSION = 3;
const FIELDS = ["rules", "players", "rounds", "ending", "seed", "day", "hints_used", "actions"];

/** @type {(game: Game, entries: import("./log.js").Entry[]) => string} */
export function writeGame(
  { box, players, rounds, ending, seed, day, hintsUsed, startingTotals },
  entries,
) {
  const { rules, version } = storedSettings(playersOf(box).table.settings);
  const hasTotals = startingTotals.some(Boolean);
  return seal(FORMAT, hasTotals ? NEWEST_VERSION : version, {
    rules,
    players,
    rounds,
    ending: ending && "until" in ending ? { until_total: ending.until } : ending,
    seed,
    day,
    hints_used: hintsUsed,
    actions: entries.map(({ move, roll, isEntered }) =>
      move ? { shut: move } : { [isEntered ? "entered" : "roll"]: roll.faces },
    ),
    ...(hasTotals && { starting_totals: startingTotals }),
  });
}

/**
 * Its actions are replayed and checked.
 * @template {Game} Loaded
 * @param {unknown} text
 * @param {(box: Box, options: object, day: unknown, hintsUsed: number[]) => Loaded} begin
 */
export function readGame(text, begin) {
  return unseal(text, FORMAT, NEWEST_VERSION, ({ starting_totals: startingTotals, ...body }) => {
    const { rules, players, rounds, ending, seed, day, hints_used, actions } = storedFields(
      body,
      FIELDS,
    );
    const { until_total: until } = fieldsOf(ending ?? {}, "ending", ["elimination", "until_total"]);
    const options = {
      players,
      rounds,
      ending: until === undefined ? ending : { until },
      seed: wholeNumber(seed, "seed"),
      startingTotals,
    };
    const hints = wholeNumbers(hints_used, "hints_used", MAX_SEATS);
    const game = begin(storedBox(rules), options, day, hints);
    if (hints.length !== game.players.length) {
      throw new StbError(`hints_used must have a count for each seat, not ${show(hints)}`);
    }
    replay(actions, "action", (record) => replayAction(game, record));
    return game;
  });
}

/** @type {(game: Game, record: unknown) => void} */
function replayAction(game, record) {
  const members = Object.entries(record ?? {});
  const [kind, value] = members.length === 1 ? members[0] : [];
  if (kind === "shut") game.shut(storedTiles(game.box, value));
  else if (kind === "entered" && Array.isArray(value)) game.enterRoll(value);
  else if (kind === "roll" && Array.isArray(value)) {
    const thrown = show(game.roll(value.length));
    if (thrown !== show(value)) throw new StbError(`the seed rolls ${thrown}, not ${show(value)}`);
  } else throw new StbError(`expected a roll, an entered roll or a move, not ${show(record)}`);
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
