// The rule for equal choices: each cost settles the ties of the one before, then their order.

/** @typedef {(choice: number) => number} Cost */

/**
 * The highest float that counts as equal to the best, so that rounding never decides a choice.
 * @param {number} best
 */
export const tieBound = (best) => best + 1e-12 * Math.abs(best);

/**
 * Every choice, best first.
 * @param {number[]} choices
 * @param {Cost[]} costs
 * @returns {number[]}
 */
export function ranked(choices, costs) {
  if (choices.length < 2 || !costs.length) return choices;
  const values = choices.map(costs[0]);
  const bound = tieBound(Math.min(...values));
  const best = choices.filter((_, place) => values[place] <= bound);
  const others = choices.filter((_, place) => values[place] > bound);
  return [...ranked(best, costs.slice(1)), ...ranked(others, costs)];
}
