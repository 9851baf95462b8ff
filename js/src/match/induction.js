// Any match, by backward induction. It serves Hard's turn and known rivals alike, and takes the
// same steps as `_match/exact/induction.py`, which describes them.

import { ascending, cached, countOf, zeros } from "../base/lists.js";
import { MAX_ROUNDS, MOST_PASSES, NEGLIGIBLE, STILL } from "../generated/limits.js";
import { beginsRound, canRepeat, placesOf } from "../rules/scoreboard.js";
/** @import { Scoreboard } from "../rules/scoreboard.js" */

/**
 * Numbers the positions of a match. A list of what each score leads to lasts until the next call.
 * @typedef {object} Listing
 * @property {number} count How many numbers it has given out.
 * @property {(start: Scoreboard) => number} numberOf Of a game before its first turn.
 * @property {(number: number) => Scoreboard} at
 * @property {(number: number) => Scoreboard} stageOf The same, but for its totals.
 * @property {(number: number) => number} leftAt How much is left to play.
 * @property {(now: Scoreboard) => Int32Array} leadsFrom
 * @property {(number: number) => Int32Array} leadsOf
 */

/**
 * The chance of each score in a position, or undefined for a seat that plays for its own share.
 * @typedef {((now: Scoreboard) => ArrayLike<number>) | undefined} SeatPlay
 */

/** @typedef {{ stage: Scoreboard, numbers: number[] }} Batch Turns of one seat, in one layer. */

export class Induction {
  /** For each position, the share of each of `seats`, and the chance that its round repeats. */
  #values = new Float64Array(0);
  #isSolved = new Uint8Array(0);

  /**
   * @param {import("./turns.js").Turns} turns
   * @param {Listing} listing
   * @param {SeatPlay[]} plays For each seat.
   */
  constructor(turns, listing, plays) {
    this.turns = turns;
    this.listing = listing;
    this.plays = plays;
    /** The seats whose shares are kept. */
    this.seats = [...plays.keys()].filter((seat) => !plays[seat]);
    this.width = this.seats.length + 1;
    /** The cost of each score, for the position at hand. */
    this.goal = new Float64Array(turns.scores.length);
  }

  /**
   * The share that the seat to play can expect after each score.
   * @param {Scoreboard} now
   */
  afterScores(now) {
    const leads = [...this.listing.leadsFrom(now)];
    this.#solve(leads);
    const column = this.seats.indexOf(now.seat);
    return leads.map((lead) => Math.min(Math.max(this.#values[lead * this.width + column], 0), 1));
  }

  /**
   * A seat's share of a game, and the chance that its first round is played again.
   * @param {Scoreboard} start
   * @param {number} seat
   */
  atStart(start, seat) {
    const number = this.listing.numberOf(start);
    this.#solve([number]);
    const values = this.#row(number);
    return { share: values[this.seats.indexOf(seat)], again: values[this.seats.length] };
  }

  /** @param {number[]} wanted */
  #solve(wanted) {
    if (wanted.every((number) => this.#isSolved[number])) return;
    const layers = this.#explore(wanted);
    this.#values = withRoom(this.#values, this.listing.count * this.width);
    this.#isSolved = withRoom(this.#isSolved, this.listing.count);
    for (const left of ascending(layers.keys())) {
      const layer = [...(layers.get(left) ?? [])].sort(([a], [b]) => a - b).map(([, one]) => one);
      if (canRepeat(layer[0].stage)) this.#solveRepeating(layer);
      else for (const batch of layer) this.#solveOnce(batch);
      for (const { numbers } of layer) for (const number of numbers) this.#isSolved[number] = 1;
    }
  }

  /**
   * What is unsolved of these positions and of all that they lead to: by how much is left to play,
   * and then by a key that puts later seats' turns first.
   * @param {number[]} wanted
   */
  #explore(wanted) {
    const { listing, plays } = this;
    /** @type {Map<number, Map<number, Batch>>} */
    const layers = new Map();
    /** @type {number[]} */
    const waiting = [];
    let isSeen = this.#isSolved.slice();
    /** @param {ArrayLike<number>} leads */
    function note(leads) {
      const seen = (isSeen = withRoom(isSeen, listing.count));
      for (let at = 0; at < leads.length; at++) {
        if (seen[leads[at]]) continue;
        seen[leads[at]] = 1;
        waiting.push(leads[at]);
      }
    }
    note(wanted);
    /** @type {{ stage?: Scoreboard, left?: number, numbers: number[] }} */
    let last = { numbers: [] };
    for (const number of waiting) {
      const stage = listing.stageOf(number);
      const left = listing.leftAt(number);
      if (stage !== last.stage || left !== last.left) {
        const layer = cached(layers, left, () => new Map());
        const order = +beginsRound(stage) * plays.length - stage.seat;
        const batch = cached(layer, order, () => ({ stage, numbers: [] }));
        last = { stage, left, numbers: batch.numbers };
      }
      last.numbers.push(number);
      if (!stage.isOver) note(listing.leadsOf(number));
    }
    return layers;
  }

  /** @param {Batch} batch */
  #solveOnce(batch) {
    if (batch.stage.isOver) {
      for (const number of batch.numbers) this.#row(number).set(this.#paid(number));
    } else if (this.plays.length === 2 && this.seats.length === 2) {
      this.#solveDuel(batch);
    } else {
      const play = this.plays[batch.stage.seat];
      this.#follow(batch, play && ((number) => play(this.listing.at(number))), (number, mean) =>
        this.#row(number).set(mean),
      );
    }
  }

  /**
   * One seat's best play leaves the other all the rest, so its own chance is enough. It solves for
   * whichever chance is likely to be the smaller, which rounding would swamp.
   * @param {Batch} batch
   */
  #solveDuel({ stage: { seat }, numbers }) {
    const { width } = this;
    const values = this.#values;
    /** @type {number[]} */
    const smaller = [];
    const costs = this.turns.costs(numbers, (number) => {
      const leads = this.listing.leadsOf(number);
      const isBehind = values[leads[leads.length >> 2] * width + seat] < 0.5;
      smaller.push(isBehind ? seat : 1 - seat);
      return isBehind ? this.#goalFor(leads, seat, -1) : this.#goalFor(leads, 1 - seat, 1);
    });
    numbers.forEach((number, at) => {
      values[number * width + smaller[at]] = Math.abs(costs[at]);
      values[number * width + 1 - smaller[at]] = 1 - Math.abs(costs[at]);
    });
  }

  /**
   * Rounds that can each lead back to their own start, and to no other in the layer.
   * @param {Batch[]} layer
   */
  #solveRepeating(layer) {
    const { listing, plays, turns } = this;
    const last = this.seats.length;
    /** @type {Map<number, ArrayLike<number>>} */
    const played = new Map();
    /** @type {Map<number, number>} The start that each position can lead back to. */
    const startOf = new Map();
    for (let passes = 0; layer.length && passes < MOST_PASSES; passes++) {
      for (const { numbers } of layer.filter(({ stage }) => beginsRound(stage))) {
        for (const number of numbers) {
          if (!passes) this.#row(number).fill(0);
          this.#row(number)[last] = 1;
          startOf.set(number, number);
        }
      }
      /** @type {Set<number | undefined>} */
      const moving = new Set();
      for (const batch of layer) {
        const [play, isStart] = [plays[batch.stage.seat], beginsRound(batch.stage)];
        /** @type {((number: number) => ArrayLike<number>) | undefined} */
        let chancesOf = play && ((one) => cached(played, one, () => play(listing.at(one))));
        // The first guess comes from play for the lowest score, which needs no solving.
        if (!passes) chancesOf ??= () => turns.lowestScoreChances;
        this.#follow(batch, chancesOf, (number, mean, leads) => {
          const values = this.#row(number);
          if (isStart) {
            mean = this.#repeated(number, mean);
            /** @type {(share: number, at: number) => boolean} */
            const moves = (share, at) => Math.abs(share - values[at]) > STILL * Math.abs(share);
            if (mean.slice(0, last).some(moves)) moving.add(number);
          } else if (!passes) {
            startOf.set(number, this.#startAmong(leads, startOf));
          }
          values.set(mean);
        });
      }
      if (!passes) continue;
      layer = layer
        .map(({ stage, numbers }) => ({
          stage,
          numbers: numbers.filter((number) => moving.has(startOf.get(number))),
        }))
        .filter(({ numbers }) => numbers.length);
    }
  }

  /** @type {(leads: Int32Array, startOf: Map<number, number>) => number} */
  #startAmong(leads, startOf) {
    const isSolved = this.#isSolved;
    let start = -1;
    for (let at = 0; start < 0 && at < leads.length; at++) {
      if (!isSolved[leads[at]]) start = startOf.get(leads[at]) ?? -1;
    }
    return start;
  }

  /**
   * A start's values, from those of one round that ends on its present guess if it is repeated.
   * @param {number} number
   * @param {number[]} mean
   */
  #repeated(number, mean) {
    const [guess, again] = [this.#row(number), mean[this.seats.length]];
    const toLimit = Math.min(again, 1) ** MAX_ROUNDS;
    const paid = toLimit > NEGLIGIBLE ? this.#paid(number) : null;
    const shares = this.seats.map((_, at) => {
      const share = (mean[at] - again * guess[at]) / Math.max(1 - again, NEGLIGIBLE);
      return paid ? share + toLimit * (paid[at] - share) : share;
    });
    return [...shares, again];
  }

  /**
   * Hands `use` each position's mean of the values that it leads to. A round that is already
   * solved is never come back to, so its last column is left out.
   * @param {Batch} batch
   * @param {((number: number) => ArrayLike<number>) | undefined} chancesOf By default, best play.
   * @param {(number: number, mean: number[], leads: Int32Array) => void} use
   */
  #follow({ stage, numbers }, chancesOf, use) {
    const { listing, width } = this;
    const [values, isSolved] = [this.#values, this.#isSolved];
    /** @type {(chances: ArrayLike<number>, number: number) => void} */
    function read(chances, number) {
      const leads = listing.leadsOf(number);
      const mean = zeros(width);
      for (let at = 0; at < leads.length;) {
        // Neighbouring scores often lead to the same position.
        const lead = leads[at];
        let chance = 0;
        while (at < leads.length && leads[at] === lead) chance += chances[at++];
        const columns = width - isSolved[lead];
        for (let k = 0; k < columns; k++) mean[k] += chance * values[lead * width + k];
      }
      use(number, mean, leads);
    }
    const column = this.seats.indexOf(stage.seat);
    if (chancesOf) for (const number of numbers) read(chancesOf(number), number);
    else
      this.turns.bestPlays(numbers, (one) => this.#goalFor(listing.leadsOf(one), column, -1), read);
  }

  /** @type {(leads: Int32Array, column: number, sign: number) => Float64Array} */
  #goalFor(leads, column, sign) {
    const { goal, width } = this;
    const values = this.#values;
    for (let at = 0; at < goal.length; at++) goal[at] = sign * values[leads[at] * width + column];
    return goal;
  }

  /**
   * The shares if a game ends as it stands.
   * @param {number} number
   */
  #paid(number) {
    const places = placesOf(this.listing.at(number));
    return this.seats.map((seat) => +(places[seat] === 1) / countOf(places, 1));
  }

  /** @param {number} number */
  #row(number) {
    return this.#values.subarray(number * this.width, (number + 1) * this.width);
  }
}

/**
 * With at least this many items. It grows by a quarter at least, so it is seldom copied.
 * @template {Uint8Array | Float64Array} Items
 * @param {Items} items
 * @param {number} count
 * @returns {Items}
 */
function withRoom(items, count) {
  if (count <= items.length) return items;
  const more = Reflect.construct(items.constructor, [Math.max(count, (5 * items.length) >> 2)]);
  more.set(items);
  return more;
}
