// Freeze with three or four seats, exactly, once few tiles are in play. Each seat plays for its own
// share, and chooses as Hard does:
//
//   shares(position) = the mean over rolls of shares(after the roller's choice)
//
// The seats that have ended matter only by their lead: the best score, and how many have it. They
// split whatever the playing seats don't win.

import { ascending, bitsOf, cached, sum } from "../base/lists.js";
import { FEWEST_TILES, MOST_TILES, STALLING, USUAL_LINKS } from "../generated/versus.js";
import { orderOf } from "./machine.js";
import { firstBest, hitOf, rollsOf, throwsOf } from "./rolls.js";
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
 * @property {Lead} lead
 * @property {Float64Array} shares For each position, those of `seats`. -1 until they are solved.
 * @property {Stage} [afterMove]
 * @property {Stage[]} afterMiss By the rank that the roller ends on.
 */

/** @type {(lead: Lead, rank: number) => Lead} */
const joined = (lead, rank) =>
  rank > lead.rank ? lead : { rank, leaders: rank === lead.rank ? lead.leaders + 1 : 1 };

/**
 * What a seat that has ended gets, of all that the playing seats leave.
 * @type {(lead: Lead, rank: number) => number}
 */
const partOf = (lead, rank) => (rank === lead.rank ? 1 / lead.leaders : 0);

class Endgame {
  /** @type {Map<string, Stage>} */
  #stages = new Map();
  /** @type {number[]} Each seat's, in the position in hand. */
  #nodes = [];

  /** @type {{ hit: number, rolls: ReturnType<typeof rollsOf> }[][]} By node. */
  #throws = [];

  /**
   * @param {Graph} graph
   * @param {Position} start
   */
  constructor(graph, { boards }) {
    this.graph = graph;
    /** For each seat, a number for each node that it can reach, and -1 for the others. */
    this.numbers = boards.map((board) => this.#numbered(graph.nodes[board]));
    this.sizes = this.numbers.map((numbers) => Math.max(...numbers) + 1);
  }

  /** @param {number} first */
  #numbered(first) {
    const { graph } = this;
    const reached = new Set([first]);
    for (const node of reached) {
      this.#throws[node] ??= throwsOf(graph, node, false).map((thrown) => ({
        hit: hitOf(graph, thrown),
        rolls: rollsOf(graph, thrown),
      }));
      const offered = this.#throws[node].flatMap(({ rolls }) =>
        rolls.flatMap((one) => one.offered),
      );
      for (const to of offered) if (to) reached.add(to);
    }
    const numbers = new Int32Array(graph.places.length).fill(-1);
    [...reached].forEach((node, number) => (numbers[node] = number));
    return numbers;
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
      const size = order.reduce((product, seat) => product * this.sizes[seat], order.length);
      const shares = new Float64Array(size).fill(-1);
      return { order, seats: ascending(order), lead, shares, afterMiss: [] };
    });
  }

  /** @param {Stage} stage */
  #sharesIn(stage) {
    const at = this.#solved(stage);
    return stage.seats.map((_, place) => stage.shares[at + place]);
  }

  /**
   * Where the shares of the position in hand begin.
   * @param {Stage} stage
   */
  #solved(stage) {
    const { seats, shares } = stage;
    let at = 0;
    for (const seat of seats) at = at * this.sizes[seat] + this.numbers[seat][this.#nodes[seat]];
    at *= seats.length;
    if (shares[at] === -1) shares.set(this.#solve(stage), at);
    return at;
  }

  /** @param {Stage} stage */
  #solve(stage) {
    const [roller] = stage.order;
    const own = stage.seats.indexOf(roller);
    const node = this.#nodes[roller];
    const missed = this.#afterMiss(stage, own);
    const next = (stage.afterMove ??= this.#stage([...stage.order.slice(1), roller], stage.lead));
    const throws = this.#throws[node];
    const each = throws.map(({ hit, rolls }) => {
      const shares = missed.map((share) => (1 - hit) * share);
      for (const { chance, offered } of rolls) {
        // A place of -1 stands for shutting the box.
        const places = offered.map((to) => {
          this.#nodes[roller] = to;
          return to ? this.#solved(next) : -1;
        });
        const at = places[firstBest(places.map((one) => (one < 0 ? -1 : -next.shares[one + own])))];
        if (at < 0) shares[own] += chance;
        else
          for (let one = 0; one < shares.length; one++)
            shares[one] += chance * next.shares[at + one];
      }
      return shares;
    });
    this.#nodes[roller] = node;
    return each[firstBest(each.map((shares, at) => (throws[at].hit ? 0 : STALLING) - shares[own]))];
  }

  /** @type {(stage: Stage, own: number) => number[]} */
  #afterMiss(stage, own) {
    const rank = this.graph.places[this.#nodes[stage.order[0]]];
    const lead = joined(stage.lead, rank);
    if (stage.order.length === 1) return [partOf(lead, rank)];
    const shares = this.#sharesIn(
      (stage.afterMiss[rank] ??= this.#stage(stage.order.slice(1), lead)),
    );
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
