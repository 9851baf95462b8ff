// Rules in plain sentences.

import { listing } from "../base/checks.js";
import { areAlike, isPlain } from "./dice.js";
import { usesOperations } from "./settings.js";
/** @import { Settings } from "./settings.js" */

const MOVES = {
  any: "Shut any open tiles that add up to the roll",
  simple: "Shut the tile of the total, or the tiles of both faces if they differ",
  thai: "Shut exactly one tile: either face or the total",
  faces: "Shut the tile of either face, the tiles of both, or the tile of the total",
};
const RESULTS = {
  sum: "their sum",
  difference: "their difference",
  product: "their product",
  quotient: "their quotient (if it is whole)",
  face: "either face",
};
const SCORES = {
  sum: "the sum of the open tiles",
  digits: "the open tiles read as one number, lowest first",
  count: "the number of open tiles",
};

/** @param {unknown[]} sentences Those that don't apply are false, 0 or null. */
export const inSentences = (sentences) => `${sentences.filter(Boolean).join(". ")}.`;

/** @param {Settings} settings */
export function describe(settings) {
  const { dice, lives, doublesEarnLife } = settings;
  const hasLives = lives || doublesEarnLife;
  const alike = dice.length === 2 ? "A double" : "A roll with all the dice alike";
  const whenStuck = `When no move is possible${hasLives ? " and no life is left" : ""}`;
  return inSentences([
    ...howToMove(settings),
    lives && `Each turn starts with ${lives} ${lives > 1 ? "lives" : "life"}`,
    doublesEarnLife && `${alike} earns a life before it is played`,
    hasLives && "A roll with no move spends a life, and you roll again",
    ...howToScore(settings, `${whenStuck}, the turn ends and scores`),
    "The lowest score is best, and a shut box scores 0",
    settings.instantWin && "Shutting the box wins the whole game at once",
  ]);
}

/** @param {Settings} settings */
export function howToMove(settings) {
  const { tiles, rows, dice, openingTile, unlucky } = settings;
  const isRun = tiles.length > 2 && tiles.every((number, at) => number === tiles[0] + at);
  const numbers = isRun ? `${tiles[0]} to ${tiles.at(-1)}` : listing(tiles, "and");
  return [
    `The box has ${tiles.length > 1 ? "tiles" : "the tile"} ${numbers}`,
    rows === 2 && "The same numbers stand behind them in reverse",
    rows === 2 && "A back tile can be shut with or after the tile in front of it",
    diceSentence(settings),
    dice.length > 1 && settings.oneDie !== "never" && oneDieSentence(settings),
    moveSentence(settings),
    openingTile && `The first move must include the ${openingTile}`,
    unlucky.length && `A total of ${listing(unlucky)} is unlucky, and has no move`,
  ];
}

/** @type {(settings: Settings, opening: string) => string[]} */
export const howToScore = ({ scoring, rows, points }, opening) => [
  `${opening} ${SCORES[scoring]}${rows === 2 ? ", with front tiles counting double" : ""}`,
  ...Object.entries(points).map(([tile, counted]) => `The ${tile} counts as ${counted}`),
];

/** @param {Settings} settings */
function diceSentence({ dice }) {
  const kinds = dice.map((die) => {
    if (isPlain(die)) return `numbered 1 to ${die.faces.length}`;
    const loaded =
      Math.max(...die.weights) > 1 ? ` in the proportions ${die.weights.join(":")}` : "";
    return `showing ${listing(die.faces)}${loaded}`;
  });
  const roll = `Roll ${dice.length} ${dice.length > 1 ? "dice" : "die"}`;
  if (!areAlike(dice)) return `${roll}: one ${kinds.join("; one ")}`;
  return isPlain(dice[0]) && dice[0].faces.length === 6 ? roll : `${roll} ${kinds[0]}`;
}

/** @param {Settings} settings */
function oneDieSentence({ dice, rows, oneDie, lowTotal }) {
  const highest = dice[0].faces.at(-1);
  const when = oneDie.endsWith("total")
    ? `When the ${rows === 2 ? "exposed" : "open"} tiles add up to ${lowTotal ?? highest} or less`
    : `Once no ${rows === 2 ? "exposed " : ""}tile above ${highest} is open`;
  const verb = oneDie.startsWith("required") ? "must" : "may";
  return `${when}, you ${verb} roll ${areAlike(dice) ? "one die" : "the first die alone"}`;
}

/** @param {Settings} settings */
function moveSentence(settings) {
  const { moves, maxTiles, operations } = settings;
  const most = maxTiles && moves !== "thai" ? `, at most ${maxTiles} at a time` : "";
  if (typeof moves !== "string")
    return `Shut tiles that this game's own table of moves allows for the roll${most}`;
  if (!usesOperations(settings)) return MOVES[moves] + most;
  const results = listing(operations.map((operation) => RESULTS[operation]));
  return `From the two faces take ${results}, and shut open tiles that add up to it${most}`;
}
