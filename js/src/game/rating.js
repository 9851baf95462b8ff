// A player's level, from what their decisions gave away. docs/levels.md gives the method.

import { StbError, fieldsOf, listing, show, wholeNumber } from "../base/checks.js";
import { cached, range, sum } from "../base/lists.js";
import { playersOf } from "../box.js";
import { MOST_NAMES_SHOWN, TOP, USUAL_DEVIATION } from "../generated/levels.js";
import { Outlook } from "../match/outlook.js";
import { hintOf } from "../players/hints.js";
import { gapsOf } from "../players/levels.js";
import { readChoice } from "../rules/picker.js";
import { readRoll } from "../rules/rolls.js";
import { readState } from "../rules/tiles.js";
import { Game } from "./game.js";
/** @import { Players } from "../players/players.js" */
/** @import { Action, Rating, Slip } from "../types/game.js" */

/** @type {(games: unknown, player?: unknown, options?: unknown) => Rating} */
export function rate(games, player = 0, options = {}) {
  const given = fieldsOf(options, "a rating's options", ["costliest"]);
  const most = wholeNumber(given.costliest ?? 5, "costliest");
  const turns = finishedTurns(readGames(games), player);
  const rated = turns
    .filter(({ players }) => players.scale.edge)
    .map(({ players, game, actions }) => {
      const choices = actions.map((action) => ({ game, ...choiceOf(players, action) }));
      return { level: players.scale.level(sum(choices.map(({ gap }) => gap))), choices };
    });
  if (!rated.length)
    return { ...atLevel(TOP), standardError: 0, turns: turns.length, costliest: [] };

  const mean = sum(rated.map(({ level }) => level)) / rated.length;
  const squares = sum(rated.map(({ level }) => (level - mean) ** 2)) + USUAL_DEVIATION ** 2;
  const slips = rated.flatMap(({ choices }) => choices.filter(({ gap }) => gap));
  return {
    ...atLevel(mean),
    standardError: Math.sqrt(squares) / rated.length,
    turns: rated.length,
    costliest: slips
      .sort((a, b) => b.cost - a.cost)
      .slice(0, most)
      .map(({ game, explained }) => ({ game, ...explained() })),
  };
}

/** @type {(level: number) => Pick<Rating, "level" | "cpu">} */
const atLevel = (level) => ({ level, cpu: `level:${Math.max(level, 0)}` });

/**
 * One game or any number, as a list.
 * @param {unknown} games
 */
export function readGames(games) {
  const isMany = typeof games === "object" && Symbol.iterator in Object(games);
  return Array.from(isMany ? Object(games) : [games], (game) => {
    if (game instanceof Game) return game;
    throw new StbError(`expected a Game, such as Game.load(text), not ${show(game)}`);
  });
}

/** @param {string} name An accent may be stored as a mark of its own. */
const plain = (name) => name.normalize().trim();

/**
 * @param {Game[]} games
 * @param {unknown} player A name or a seat.
 */
function finishedTurns(games, player) {
  const isName = typeof player === "string";
  if (!isName) wholeNumber(player, "a player's seat");
  if (!games.length)
    throw new StbError("there is no finished turn to rate: give at least one game");
  const seats = games.map(({ players }) => {
    const [seat, ...others] = range(players.length).filter((at) =>
      isName ? plain(players[at]) === plain(player) : at === player,
    );
    if (!others.length) return seat;
    const all = listing([seat, ...others], "and");
    throw new StbError(`seats ${all} are named ${show(player)}: give a seat`);
  });
  const who = `${isName ? "player" : "seat"} ${show(player)}`;
  if (seats.every((seat) => seat === undefined)) {
    const names = [...new Set(games.flatMap(({ players }) => players))].map(show);
    if (names.length > MOST_NAMES_SHOWN) names.splice(MOST_NAMES_SHOWN, Infinity, "others");
    throw new StbError(`no game has a ${who}: the players are ${listing(names, "and")}`);
  }

  /** @type {Map<string, Players>} Equal rules are solved once, even if their boxes differ. */
  const byRules = new Map();
  const finished = games.flatMap(({ box, turns }, game) => {
    const players = cached(byRules, JSON.stringify(box.settings), () => playersOf(box));
    return turns
      .filter(({ seat, score }) => seat === seats[game] && score !== null)
      .map(({ actions }) => ({ players, game, actions }));
  });
  if (finished.length) return finished;
  throw new StbError(`${who} has no finished turn to rate`);
}

/** @type {(players: Players, action: Action) => { gap: number, cost: number, explained(): Omit<Slip, "game"> }} */
function choiceOf(players, { round, board, roll: faces, move }) {
  const { table, scale } = players;
  const [state, roll] = [readState(table, board), move && readRoll(table, faces)];
  const [decision, played] = [{ state, roll, situation: null }, move ?? faces.length];
  const choices = players.choices(decision);
  const gaps = gapsOf(choices.map(players.cost(decision, scale.toWin)));
  const gap = gaps[choices.indexOf(readChoice(table, state, roll, played))];
  const cost = TOP - scale.level(gap);
  function explained() {
    // A share is a win chance against par, so the hint is one for winning.
    const outlook = new Outlook(players.match.turns, {
      chances: scale.shares,
      exact: scale.shares,
    });
    const { options, whyNot } = hintOf(players, { ...decision, outlook });
    const [best, reason] = [options[0].choice, /** @type {Slip["reason"]} */ (whyNot(played))];
    return { round, board, roll: move && faces, played, best, cost, reason };
  }
  return { gap, cost, explained };
}
