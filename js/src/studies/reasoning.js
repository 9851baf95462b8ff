// Solving a study as a person does: by sure steps and, when none is left, by trials.
// A roll or a tile with no way to spare gives a sure step, and one with too few is a dead end. A
// trial takes a wrong way, reasons on to a dead end, and crosses the way out.

import { StbError } from "../base/checks.js";
import { MAX_TRIALS_COUNTED } from "../generated/limits.js";
import { crossedOut, remainderKey } from "./splitting.js";
/** @import { EqualRolls, Remainder, Splitting, Way } from "./splitting.js" */

/**
 * A step of the reasoning about `need`, which is a kind of roll or a tile's number.
 * @typedef {{ need: EqualRolls | number } & (
 *   | { kind: "dead-end", way?: undefined }
 *   | { kind: "sure" | "choice", way: Way }
 *   | { kind: "trial", way: Way, refutation: Inference[] }
 * )} Inference
 */

/** @type {(splitting: Splitting, left: Remainder, step: Inference) => Remainder} */
export function applied(splitting, left, { kind, way }) {
  if (!way) return left;
  return kind === "trial" ? crossedOut(left, way) : splitting.take(left, way);
}

/** @type {(need: EqualRolls | number, way: Way) => boolean} */
const serves = (need, way) =>
  typeof need === "number" ? way.numbers.includes(need) : way.rolls === need;

/** The reasoning about one study that needs the fewest trials. */
export class Reasoner {
  /** @type {Map<string, { count: number, way: Way }>} */
  #bestTrials = new Map();
  /** @type {Map<string, number>} */
  #leastTrials = new Map();

  /** @param {Splitting} splitting */
  constructor(splitting) {
    this.splitting = splitting;
  }

  /**
   * The steps to a split, to a dead end or, given one that is part of a split, to the way `aim`.
   * @type {(start: Remainder, canWin: boolean, aim?: Way) => Inference[]}
   */
  infer(start, canWin, aim) {
    const steps = [];
    for (let left = start, step; (step = this.#nextStep(left, canWin, aim));) {
      steps.push(step);
      if (!step.way || step.way === aim) return this.#shortened(start, steps);
      left = applied(this.splitting, left, step);
    }
    return steps;
  }

  /** @param {Remainder} left The needs with the fewest spare ways: none after a win. */
  #narrowest(left) {
    const all = this.splitting.needs(left);
    const spare = all.length ? Math.min(...all.map((one) => one.spare)) : -1;
    return { spare, needs: all.filter((one) => one.spare === spare) };
  }

  /** @type {(left: Remainder, canWin: boolean, needs: { ways: Way[] }[]) => Way[]} */
  #wrongWays(left, canWin, needs) {
    const { splitting } = this;
    const ways = left.ways.filter((way) => needs.some((need) => need.ways.includes(way)));
    return ways.filter((way) => !(canWin && splitting.splits(splitting.take(left, way))));
  }

  /**
   * The fewest trials from here, or `enough` if that is less. It notes the best first one.
   * @type {(left: Remainder, canWin: boolean, enough: number) => number}
   */
  #trials(left, canWin, enough) {
    const { splitting } = this;
    const { spare, needs } = this.#narrowest(left);
    const afterFirstWay = () =>
      this.#trials(splitting.take(left, needs[0].ways[0]), canWin, enough);
    if (!spare) return afterFirstWay();
    if (spare < 0 || enough <= 0) return 0;
    const key = remainderKey(left);
    const known = this.#bestTrials.get(key);
    if (known) return Math.min(known.count, enough);
    const wrongWays = this.#wrongWays(left, canWin, needs);
    if (!wrongWays.length) return afterFirstWay();

    // In a lost position, no sure step comes until all the spare ways of some need are gone.
    const least = this.#leastTrials.get(key) ?? (canWin || splitting.repeatable.length ? 1 : spare);
    let fewest = enough;
    for (const way of wrongWays) {
      if (fewest <= least) break;
      let count = 1 + this.#trials(splitting.take(left, way), false, fewest - 1);
      count += this.#trials(crossedOut(left, way), canWin, fewest - count);
      if (count < fewest) this.#bestTrials.set(key, { count: (fewest = count), way });
    }
    if (fewest === enough) this.#leastTrials.set(key, Math.max(least, enough));
    return fewest;
  }

  /** @type {(left: Remainder, canWin: boolean, aim?: Way) => Inference | null} */
  #nextStep(left, canWin, aim) {
    const { splitting } = this;
    const { spare, needs } = this.#narrowest(left);
    if (!needs.length) return null;
    if (spare < 0) return { kind: "dead-end", need: needs[0].need };
    const needOf = (/** @type {Way} */ way) =>
      (needs.find(({ need }) => serves(need, way)) ?? needs[0]).need;
    if (spare && this.#wrongWays(left, canWin, needs).length) {
      this.#trials(left, canWin, MAX_TRIALS_COUNTED + 1);
      const { way } = this.#bestTrials.get(remainderKey(left)) ?? {};
      if (!way)
        throw new StbError(
          `reasoning about the study needs more trials than the limit, ${MAX_TRIALS_COUNTED}`,
        );
      return {
        kind: "trial",
        need: needOf(way),
        way,
        refutation: this.infer(splitting.take(left, way), false),
      };
    }
    const kind = spare ? "choice" : "sure";
    if (!aim) return { kind, need: needs[0].need, way: needs[0].ways[0] };
    const need = needOf(aim);
    if (serves(need, aim)) return { kind, need, way: aim };
    const aimed = splitting.take(left, aim);
    const way = aimed.ways.find(
      (one) => serves(need, one) && splitting.splits(splitting.take(aimed, one)),
    );
    return { kind, need, way: /** @type {Way} */ (way) };
  }

  /**
   * Without the sure steps that the last step can do without.
   * @type {(start: Remainder, steps: Inference[]) => Inference[]}
   */
  #shortened(start, steps) {
    for (let at = steps.length - 2; at >= 0; at--) {
      const shorter = steps.filter((_, other) => other !== at);
      if (steps[at].kind === "sure" && this.#follow(start, shorter)) steps = shorter;
    }
    return steps;
  }

  /**
   * Whether each step follows from those before it.
   * @type {(left: Remainder, steps: Inference[]) => boolean}
   */
  #follow(left, steps) {
    const { splitting } = this;
    for (const step of steps) {
      const spare = splitting.needs(left).find(({ need }) => need === step.need)?.spare;
      if (spare === undefined) return false;
      if (step.kind === "dead-end") return spare < 0;
      if (step.kind === "choice" || (step.kind === "sure" && spare)) return false;
      if (step.kind === "trial" && !this.#follow(splitting.take(left, step.way), step.refutation))
        return false;
      left = applied(splitting, left, step);
    }
    return true;
  }
}
