// What a box has solved, and the choices of its CPUs.

import { StbError, checkCount, oneOf, show } from "../base/checks.js";
import { bitsOf, cached, recent, sum, zeros } from "../base/lists.js";
import { TOP } from "../generated/levels.js";
import { MAX_MODULE_BOARDS, MAX_MODULE_LINKS } from "../generated/limits.js";
import { Match } from "../match/methods.js";
import { worthAgainst } from "../match/known_rivals.js";
import { Outlook } from "../match/outlook.js";
import { Spreads } from "../match/spreads.js";
import { Turns } from "../match/turns.js";
import { ranked } from "../solver/ranking.js";
import { Scale, chancesOf } from "./levels.js";
import { mostOver } from "./explaining.js";
import { waysOf } from "../rules/dice.js";
import { sumOf, tilesOf } from "../rules/tiles.js";
/** @import { Cost } from "../solver/ranking.js" */
/** @import { Solution } from "../solver/solver.js" */

/** @typedef {string | number} Cpu One of `CPUS`, or a level. */

/**
 * A checked position. Its choices are moves or, with no roll, numbers of dice.
 * @typedef {object} Decision
 * @property {number} state
 * @property {import("../rules/table.js").Outcome | null} roll
 * @property {import("../rules/standings.js").Situation | null} situation
 * @property {Record<number, Cpu>} [rivals] By their seats in the game; the rest play as Hard.
 * @property {Outlook} [outlook] What to play for, in place of the situation.
 */

/** @typedef {Decision & { roll: import("../rules/rolls.js").CheckedRoll | null }} Question */

const CPUS = ["easy", "normal", "hard", "high-tile", "random", "score", "shut"];

/** @type {(name: unknown) => Cpu} */
export function readCpu(name) {
  const typed = typeof name === "string" && /^level[\s:_-]?(.*)/i.exec(name);
  if (!typed) return oneOf(name, [...CPUS, "level:N"], "CPU");
  const level = typed[1].trim() ? +typed[1] : NaN;
  if (level >= 0 && level <= TOP) return level;
  throw new StbError(
    `a level must be a number from 0 to ${TOP}, as in level:4.5, not ${show(name)}`,
  );
}

/**
 * One of some choices, each given with its chance.
 * @param {number[][]} chances There must be one.
 * @param {number} luck From 0 to just short of 1.
 */
export function drawn(chances, luck) {
  const possible = chances.filter(([, chance]) => chance).sort(([a], [b]) => b - a);
  for (const [choice, chance] of possible) {
    luck -= chance;
    if (luck < 0) return choice;
  }
  // Rounding has left some luck over.
  return possible[possible.length - 1][0];
}

export class Players {
  /** @type {Match | undefined} */
  #match;
  /** @type {Scale | undefined} */
  #scale;
  /** @type {Map<string, Outlook>} */
  #outlooks = new Map();
  /** @type {Map<Cpu, Spreads>} */
  #spreads = new Map();
  /** @type {Map<number, number>} */
  #survivals = new Map();

  /** @param {import("../rules/table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.hasWinChances = table.hasWinChances;
  }

  /** Nothing is solved until Hard or a hint first needs it. */
  get match() {
    if (this.#match) return this.#match;
    checkCount(this.table.stateCount, MAX_MODULE_BOARDS, "boards to solve");
    checkCount(this.table.linkCount, MAX_MODULE_LINKS, "rolls and moves to solve, roughly");
    return (this.#match = new Match(new Turns(this.table)));
  }

  get scale() {
    if (!this.hasWinChances) {
      throw new StbError(
        `the box, with ${this.table.stateCount} boards, is too large for levels: use fewer tiles`,
      );
    }
    return (this.#scale ??= new Scale(this.match));
  }

  /**
   * Null if the seat is alone, or the box too large.
   * @param {Decision} decision
   */
  outlook({ situation, rivals = {} }) {
    if (!situation || !this.hasWinChances) return null;
    const cpus = (situation.seats ?? []).map((seat, at) =>
      at === situation.seat ? "hard" : (rivals[seat] ?? "hard"),
    );
    return recent(this.#outlooks, JSON.stringify([situation, cpus]), () => {
      const known = cpus.map((cpu) => (cpu === "hard" ? undefined : this.#spreadsOf(cpu)));
      return new Outlook(this.match.turns, worthAgainst(this.match, situation, known));
    });
  }

  /**
   * The totals of a CPU that ignores the standings, by following its play through every state.
   * @param {Cpu} cpu
   */
  #spreadsOf(cpu) {
    const { table } = this;
    const { turns } = this.match;
    return recent(this.#spreads, cpu, () => {
      const ended = zeros(turns.scores.length);
      const reached = new Map([[table.start, 1]]);
      for (const state of table.states().reverse()) {
        const arriving = reached.get(state);
        if (!arriving) continue;
        /** @type {[after: number, chance: number][]} With -1 for the end of the turn. */
        const exits = state & table.full ? [] : [[-1, 1]];
        for (const [dice, share] of this.chances(cpu, { state, roll: null, situation: null })) {
          for (const roll of table.rolls([dice])) {
            const moves = this.chances(cpu, { state, roll, situation: null });
            for (const [move, chance] of moves)
              exits.push([state + roll.earned - move, share * roll.ways * chance]);
            if (!moves.length)
              exits.push([table.successors(state, roll)[0] ?? -1, share * roll.ways]);
          }
        }
        // A roll that changes nothing is thrown again.
        const leaving = exits.filter(([after]) => after !== state);
        const each = arriving / sum(leaving.map(([, chance]) => chance));
        for (const [after, chance] of leaving) {
          if (after < 0) ended[turns.kindOf(table.score(state)) >> 1] += each * chance;
          else reached.set(after, (reached.get(after) ?? 0) + each * chance);
        }
      }
      return new Spreads(turns, ended);
    });
  }

  /**
   * The choices that a CPU may make, each with its chance.
   * @param {Cpu} cpu
   * @param {Decision} decision
   */
  chances(cpu, decision) {
    const choices = this.choices(decision);
    if (cpu === "random" || choices.length < 2)
      return choices.map((choice) => [choice, 1 / choices.length]);
    if (typeof cpu === "string") return [[ranked(choices, this.#costs(cpu, decision))[0], 1]];
    const { scale } = this;
    const chances = chancesOf(choices.map(this.cost(decision, scale.toWin)), scale.sharpness(cpu));
    return choices.map((choice, at) => [choice, chances[at]]);
  }

  /**
   * What a CPU ranks its choices by. Their own order, the highest tile first, settles the rest.
   * @param {Cpu} cpu
   * @param {Decision} decision
   * @returns {Cost[]}
   */
  #costs(cpu, decision) {
    const { table } = this;
    const { state, roll } = decision;
    switch (cpu) {
      case "easy": {
        /** @type {(place: number) => Cost} */
        const numberAt = (place) => (move) => parseInt(`${tilesOf(table, move)[place] ?? 0}`);
        return roll
          ? [(move) => -bitsOf(move).length, ...table.numbers.map((_, at) => numberAt(at))]
          : [];
      }
      case "normal":
        return [(choice) => -(this.survival(decision, choice) ?? 2)];
      case "high-tile": {
        const isLow = sumOf(table, state & table.full) <= Math.max(...table.settings.dice[0].faces);
        return !roll && isLow ? [(dice) => dice] : [];
      }
      default: {
        const { lowestScore, toShut } = this.match.turns;
        const aim = cpu === "hard" ? this.outlook(decision)?.toWin : cpu === "shut" && toShut;
        return [aim || lowestScore, lowestScore].map((solution) => this.cost(decision, solution));
      }
    }
  }

  /**
   * The best chance that the next roll has a move. Null for a move that shuts the box.
   * @param {Decision} decision
   * @param {number} choice
   */
  survival({ state, roll }, choice) {
    const { table } = this;
    const mask = (state & table.full) - (roll ? choice : 0);
    if (!mask) return null;
    const dice = roll ? 0 : choice;
    const find = () =>
      mostOver(table, { state: mask, dice }, () => 1) / waysOf(table.settings.dice);
    // Only a box that is solved has so few boards that all can be kept.
    return this.#match ? cached(this.#survivals, mask + dice * table.life, find) : find();
  }

  /** @param {Decision} decision */
  choices({ state, roll }) {
    if (roll) return this.table.moves(state, roll);
    return state & this.table.full ? this.table.throws(state) : [];
  }

  /**
   * @param {Decision} decision
   * @param {Solution} solution
   * @returns {Cost}
   */
  cost({ state, roll }, solution) {
    if (roll) return (move) => solution.at(state + roll.earned - move);
    const costs = solution.throwing(solution.graph.nodes[state]);
    return (dice) => costs[dice > 1 ? 0 : costs.length - 1];
  }

  /**
   * @param {Decision} decision
   * @param {number} choice
   */
  named({ roll }, choice) {
    return roll ? tilesOf(this.table, choice) : choice;
  }
}
