// Freeze with three or four seats, exactly, once few tiles are in play. Each seat plays for its own
// share, and chooses as Hard does:
//
//   shares(position) = the mean over rolls of shares(after the roller's choice)
//
// The seats that have ended matter only by their lead: the best score, and how many have it. They
// split whatever the playing seats don't win.

import { ascending, bitsOf, cached, sum } from "../base/lists.js";
import { FEWEST_TILES, MOST_TILES, STALLING, TIE, USUAL_LINKS } from "../generated/versus.js";
import { orderOf } from "./machine.js";
import { hitOf } from "./rolls.js";
/** @import { Table } from "../rules/table.js" */
/** @import { Graph } from "../solver/graph.js" */
/** @import { Form } from "./forms.js" */
/** @import { Position } from "./machine.js" */

/** @typedef {{ rank: number, leaders: number }} Lead A rank is a score's place in the graph. */

/**
 * The positions that have the same seats playing, in the same order, against the same lead.
 * @typedef {object} Stage
 * @property {number[]} order From the roller on.
 * @property {number[]} seats The same, ascending.
 * @property {number} own The roller's place among those.
 * @property {Lead} lead
 * @property {Float64Array} shares For each position, those of `seats`.
 * @property {number[]} strides How far apart in `shares` the boards of each of `seats` are.
 * @property {Stage} [afterMove]
 * @property {Stage[]} afterMiss By the rank that the roller ends on.
 */

const UNSOLVED = -1;

/** @type {(lead: Lead, rank: number) => Lead} */
const joined = (lead, rank) =>
  rank > lead.rank ? lead : { rank, leaders: rank === lead.rank ? lead.leaders + 1 : 1 };

/**
 * What a seat that has ended gets, of all that the playing seats leave.
 * @type {(lead: Lead, rank: number) => number}
 */
const partOf = (lead, rank) => (rank === lead.rank ? 1 / lead.leaders : 0);

/**
 * A number for each node that can be reached from one, and -1 for the others and the shut board.
 * @type {(graph: Graph, first: number) => Int32Array}
 */
function numbered({ places, firstThrow, firstLink, to }, first) {
  const numbers = new Int32Array(places.length).fill(-1);
  const reached = new Set([first]);
  let count = 0;
  for (const node of reached) {
    if (node) numbers[node] = count++;
    const [from, end] = [firstLink[firstThrow[node]], firstLink[firstThrow[node + 1]]];
    for (const after of to.subarray(from, end)) reached.add(after);
  }
  return numbers;
}

/** The positions that play can reach from one. Each is solved when it is first needed. */
class Endgame {
  /** @type {Map<string, Stage>} */
  #stages = new Map();
  /** @type {number[]} Each seat's, in the position in hand. */
  #nodes = [];
  /** The shares after the throw in hand. */
  #thrown;

  /**
   * @param {Graph} graph
   * @param {Position} start
   */
  constructor(graph, { boards, ended }) {
    this.graph = graph;
    this.numbers = boards.map((board, seat) =>
      numbered(graph, ended.includes(seat) ? 0 : graph.nodes[board]),
    );
    this.sizes = this.numbers.map((numbers) => Math.max(...numbers) + 1);
    this.#thrown = new Float64Array(boards.length);
  }

  /** @param {Position} position */
  holds(position) {
    /** @param {number} seat */
    const isReached = (seat) => this.numbers[seat][this.graph.nodes[position.boards[seat]]] >= 0;
    return position.boards.length === this.numbers.length && orderOf(position).every(isReached);
  }

  /** @type {(position: Position, seat: number) => number} */
  share(position, seat) {
    const { nodes, places } = this.graph;
    this.#nodes = position.boards.map((board) => nodes[board]);
    const ranks = this.#nodes.map((node) => places[node]);
    const nobody = { rank: Infinity, leaders: 0 };
    const lead = position.ended.map((one) => ranks[one]).reduce(joined, nobody);
    const stage = this.#stage(orderOf(position), lead);
    const shares = this.#sharesIn(stage);
    return shares[stage.seats.indexOf(seat)] ?? (1 - sum(shares)) * partOf(lead, ranks[seat]);
  }

  /** @type {(order: number[], lead: Lead) => Stage} */
  #stage(order, lead) {
    return cached(this.#stages, `${order} ${lead.rank} ${lead.leaders}`, () => {
      const seats = ascending(order);
      const strides = [seats.length];
      for (const seat of seats) strides.push(strides[strides.length - 1] * this.sizes[seat]);
      const shares = new Float64Array(strides[seats.length]).fill(UNSOLVED);
      return { order, seats, own: seats.indexOf(order[0]), lead, strides, shares, afterMiss: [] };
    });
  }

  /**
   * Those of the position in hand.
   * @param {Stage} stage
   */
  #sharesIn(stage) {
    const { seats, strides, shares } = stage;
    let at = 0;
    for (let one = 0; one < seats.length; one++)
      at += strides[one] * this.numbers[seats[one]][this.#nodes[seats[one]]];
    if (shares[at] === UNSOLVED) this.#solve(stage, at);
    return seats.map((_, one) => shares[at + one]);
  }

  /**
   * Fills in the shares of the position in hand, which begin at a place.
   * @type {(stage: Stage, at: number) => void}
   */
  #solve(stage, at) {
    const { firstThrow, firstLink, to } = this.graph;
    const { order, own, shares } = stage;
    const roller = order[0];
    const node = this.#nodes[roller];
    const numbers = this.numbers[roller];
    const next = (stage.afterMove ??= this.#stage([...order.slice(1), roller], stage.lead));
    const firstAt = at - numbers[node] * stage.strides[own];
    for (let link = firstLink[firstThrow[node]]; link < firstLink[firstThrow[node + 1]]; link++) {
      const afterAt = firstAt + numbers[to[link]] * stage.strides[own];
      if (!to[link] || next.shares[afterAt] !== UNSOLVED) continue;
      this.#nodes[roller] = to[link];
      this.#solve(next, afterAt);
    }
    this.#nodes[roller] = node;
    const missed = this.#afterMiss(stage);

    let best = -Infinity;
    for (let thrown = firstThrow[node]; thrown < firstThrow[node + 1]; thrown++) {
      const hit = hitOf(this.graph, thrown);
      for (let one = 0; one < order.length; one++) this.#thrown[one] = (1 - hit) * missed[one];
      this.#addMoves(thrown, next, roller, firstAt);
      const worth = this.#thrown[own] - (hit ? 0 : STALLING);
      if (worth - best <= TIE) continue;
      best = worth;
      for (let one = 0; one < order.length; one++) shares[at + one] = this.#thrown[one];
    }
  }

  /**
   * Adds the shares after the roller's choice, for each roll of a throw that has a move.
   * @param {number} thrown
   * @param {Stage} next It has all that the moves lead to.
   * @param {number} roller
   * @param {number} firstAt The place of the position with the roller's board at number 0.
   */
  #addMoves(thrown, { seats, strides, shares }, roller, firstAt) {
    const { firstLink, to, ways, countedWays } = this.graph;
    const own = seats.indexOf(roller);
    const numbers = this.numbers[roller];
    /** @param {number} link */
    const placeOf = (link) => firstAt + numbers[to[link]] * strides[own];
    /** @param {number} link */
    const worthOf = (link) => (to[link] ? shares[placeOf(link) + own] : 1);
    for (let link = firstLink[thrown]; link < firstLink[thrown + 1]; link++) {
      let chosen = link;
      let best = worthOf(link);
      while (!ways[link]) best = Math.max(best, worthOf(++link));
      while (best - worthOf(chosen) > TIE) chosen++;
      const chance = ways[link] / countedWays[thrown];
      if (!to[chosen]) this.#thrown[own] += chance;
      else {
        for (let one = 0; one < seats.length; one++)
          this.#thrown[one] += chance * shares[placeOf(chosen) + one];
      }
    }
  }

  /** @type {(stage: Stage) => number[]} */
  #afterMiss(stage) {
    const { order, own, afterMiss } = stage;
    const rank = this.graph.places[this.#nodes[order[0]]];
    const lead = joined(stage.lead, rank);
    if (order.length === 1) return [partOf(lead, rank)];
    const shares = this.#sharesIn((afterMiss[rank] ??= this.#stage(order.slice(1), lead)));
    shares.splice(own, 0, (1 - sum(shares)) * partOf(lead, rank));
    return shares;
  }
}

/** @type {WeakMap<Table, number>} */
const exactTiles = new WeakMap();

/**
 * MOST_TILES, less one for each doubling of the moves past what ordinary rules have.
 * @param {Table} table
 */
function findExactTiles(table) {
  const rolls = table.rolls(table.diceCounts);
  const links = table
    .states()
    .map((state) => sum(rolls.map((one) => table.moves(state, one).length)));
  const doublings = 32 - Math.clz32(sum(links) / (links.length * USUAL_LINKS));
  return Math.max(MOST_TILES - doublings, FEWEST_TILES);
}

/** @type {(form: Form, position: Position) => boolean} */
export function isEndgame({ miss, table }, position) {
  const tiles = sum(orderOf(position).map((seat) => bitsOf(position.boards[seat]).length));
  return miss === "ends" && tiles <= cached(exactTiles, table, () => findExactTiles(table));
}

/** @type {Endgame | undefined} A game stays within it. */
let latest;

/** @type {(form: Form, position: Position, seat: number) => number} */
export function exactShare(form, position, seat) {
  const { graph } = form.players.match.turns;
  if (latest?.graph !== graph || !latest.holds(position)) latest = new Endgame(graph, position);
  return latest.share(position, seat);
}
