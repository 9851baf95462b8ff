// Small tools for lists of numbers.

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

/** @type {(count: number) => number[]} */
export const zeros = (count) => Array(count).fill(0);

/** @param {readonly number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {Iterable<number>} numbers */
export const ascending = (numbers) => [...numbers].sort((a, b) => a - b);

/** @param {number} mask */
export const bitsOf = (mask) => range(32 - Math.clz32(mask)).filter((bit) => (mask >> bit) & 1);

/**
 * What a cache holds for a key, found first if it holds nothing.
 * @template Key, Value
 * @param {Map<Key, Value>} cache
 * @param {Key} key
 * @param {() => Value} find
 */
export function cached(cache, key, find) {
  if (!cache.has(key)) cache.set(key, find());
  return /** @type {Value} */ (cache.get(key));
}
