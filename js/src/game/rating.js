// A player's level, from what their decisions gave away.

import { StbError, fieldsOf, listing, show, wholeNumber } from "../base/checks.js";
import { cached, range } from "../base/lists.js";
import { playersOf } from "../box.js";
import { MOST_NAMES_SHOWN, TOP } from "../generated/levels.js";
import { MAX_SEATS } from "../generated/limits.js";
import { Outlook } from "../match/outlook.js";
import { gaveUp, hintOf, readRivals } from "../players/hints.js";
import { estimateLevel, evidenceOf } from "../players/level_estimate.js";
import { gapsOf } from "../players/levels.js";
import { inHindsight } from "../players/reasons.js";
import { readChoice } from "../rules/picker.js";
import { readRoll } from "../rules/rolls.js";
import { readStandings } from "../rules/standings.js";
import { readState } from "../rules/tiles.js";
import { BaseGame } from "./base.js";
import { Game } from "./game.js";
/** @import { Decision, Players, Question } from "../players/players.js" */
/** @import { Rating, Slip, Turn } from "../types/game.js" */

/** @typedef {{ game: number, turn: Turn }} NumberedTurn */

/** @type {(games: unknown, player?: unknown, options?: unknown) => Rating} */
export function rate(listed, player = 0, options = {}) {
  const given = fieldsOf(options, "a rating's options", ["costliest", "rivals"]);
  const most = wholeNumber(given.costliest ?? 5, "costliest");
  const rivals = readRivals(given.rivals ?? {}, MAX_SEATS);
  const { games, places } = readGames(listed);
  const played = finishedTurns(games, player);
  const rated = played
    .filter(({ players }) => players.scale.edge)
    .map(({ players, turns }) => ({
      scale: players.scale,
      made: turns.map((turn) => decisionsOf(players, turn, rivals)),
    }));
  if (!rated.length) {
    const turns = played.flatMap((some) => some.turns).length;
    return { ...atLevel(TOP), standardError: 0, turns, costliest: [] };
  }
  const evidence = rated.flatMap(({ scale, made }) =>
    evidenceOf(
      scale,
      made.map((turn) => turn.map(({ choice }) => choice)),
    ),
  );
  const { level, standardError, costs } = estimateLevel(evidence);
  return {
    ...atLevel(level),
    standardError,
    turns: evidence.length,
    costliest: rated
      .flatMap(({ made }) => made.flat())
      .map((decision, at) => ({ ...decision, cost: costs[at] }))
      .filter(({ cost }) => cost)
      .sort((a, b) => b.cost - a.cost || a.game - b.game)
      .slice(0, most)
      .map(({ game, cost, explained }) => ({ game: places[game], cost, ...explained() })),
  };
}

/** @type {(level: number) => Pick<Rating, "level" | "cpu">} */
const atLevel = (level) => ({ level, cpu: `level:${Math.max(level, 0)}` });

/**
 * Of one game or any number, those that aren't head to head, and their places among all.
 * @param {unknown} given
 */
export function readGames(given) {
  const isMany = typeof given === "object" && Symbol.iterator in Object(given);
  const all = Array.from(isMany ? Object(given) : [given], (game) => {
    if (game instanceof BaseGame) return game;
    throw new StbError(`expected a Game, such as Game.load(text), not ${show(game)}`);
  });
  const games = all.filter((game) => game instanceof Game);
  if (all.length && !games.length)
    throw new StbError("every game is head to head: only games of whole turns can be rated");
  return { games, places: range(all.length).filter((at) => all[at] instanceof Game) };
}

/** @param {string} name An accent may be stored as a mark of its own. */
const plain = (name) => name.normalize().trim();

/**
 * They are grouped, so that equal rules are solved once, even if their boxes differ.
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

  /** @type {Map<string, { players: Players, turns: NumberedTurn[] }>} */
  const byRules = new Map();
  for (const { game, turn } of distinctTurns(games)) {
    if (turn.seat !== seats[game] || turn.score === null) continue;
    const { box } = games[game];
    const begin = () => ({ players: playersOf(box), turns: [] });
    cached(byRules, JSON.stringify(box.settings), begin).turns.push({ game, turn });
  }
  if (byRules.size) return [...byRules.values()];
  throw new StbError(`${who} has no finished turn to rate`);
}

/**
 * A turn that saves of one game share is given once, with the number of the longest.
 * @param {Game[]} games
 */
function* distinctTurns(games) {
  /** @type {Map<string, number>} Each is a setup, or a story's number and one more turn. */
  const stories = new Map();
  /** @param {unknown[]} parts */
  const numbered = (...parts) => cached(stories, JSON.stringify(parts), () => stories.size);
  const lengths = games.map(({ actions }) => actions.length);
  for (const game of range(games.length).sort((a, b) => lengths[b] - lengths[a])) {
    const { box, players, seed, day, rounds, ending, startingTotals, turns } = games[game];
    let story = numbered(box.settings, players, seed, day, rounds, ending, startingTotals);
    for (const turn of turns) {
      const told = stories.size;
      story = numbered(story, turn.actions);
      if (story === told) yield { game, turn };
    }
  }
}

/**
 * Those in which some choice gives something away.
 * @param {Players} players
 * @param {NumberedTurn} numbered
 * @param {NonNullable<Decision["rivals"]>} rivals
 */
function decisionsOf(players, { game, turn }, rivals) {
  const { table, scale } = players;
  const situation = readStandings(turn.standings);
  return turn.actions.flatMap(({ round, board, roll: thrown, move, isRoll, givesUp }) => {
    const faces = isRoll || !thrown.length ? null : thrown;
    const [state, roll] = [readState(table, board), faces && readRoll(table, faces)];
    const decision = { state, roll, situation: null };
    const played = givesUp ? null : (move ?? thrown.length);
    const choices = players.choices(decision);
    const costs = choices.map(players.cost(decision, scale.toWin));
    const gaps = gapsOf(costs);
    if (!givesUp && !gaps.some(Boolean)) return [];
    /** @param {unknown} choice */
    const placeOf = (choice) => choices.indexOf(readChoice(table, state, roll, choice));
    const hinted = () => placeOf(hintOf(players, { state, roll, situation, rivals }).best);
    const choice = givesUp
      ? { gap: scale.giveUpGap(state, costs) }
      : { gaps, played: placeOf(played), hinted: hinted() };
    const explained = () => ({ round, board, roll: faces, ...better(players, decision, played) });
    return [{ game, choice, explained }];
  });
}

/**
 * A share is a win chance against par, so the hint is one for winning, though not the game.
 * @param {Players} players
 * @param {Question} decision
 * @param {Slip["played"]} played
 */
function better(players, decision, played) {
  const { shares } = players.scale;
  const outlook = new Outlook(players.match.turns, { chances: shares, exact: shares });
  const { options, whyNot } = hintOf(players, { ...decision, outlook });
  const best = options[0].choice;
  const told = played === null ? gaveUp(players.table, decision, best) : whyNot(played);
  const found = /** @type {Slip["reason"]} */ (told);
  const facts = { ...found.facts, ...("goal" in found.facts && { goal: "level" }) };
  return { played, best, reason: inHindsight({ ...found, facts }) };
}
