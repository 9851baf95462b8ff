// Small tools for lists of numbers.

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

/** @type {(count: number) => number[]} */
export const zeros = (count) => Array(count).fill(0);

/** @param {readonly number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(items: unknown[], item: unknown) => number} */
export const countOf = (items, item) => items.filter((other) => other === item).length;

/** @param {Iterable<number>} numbers */
export const ascending = (numbers) => [...numbers].sort((a, b) => a - b);

/** @param {Iterable<number>} numbers */
export const distinct = (numbers) => ascending(new Set(numbers));

/**
 * Orders lists by their first difference, and the shorter first.
 * @type {(first: readonly number[], second: readonly number[]) => number}
 */
export function byItems(first, second) {
  const at = first.findIndex((item, place) => item !== second[place]);
  return at < 0 || at === second.length ? first.length - second.length : first[at] - second[at];
}

/** @param {number} mask */
export function bitsOf(mask) {
  const bits = [];
  for (let bit = 0; mask >> bit; bit++) if ((mask >> bit) & 1) bits.push(bit);
  return bits;
}

/**
 * What a cache holds for a key, found first if it holds nothing.
 * @template Key, Value
 * @param {{ has(key: Key): boolean, get(key: Key): Value | undefined, set(key: Key, value: Value): void }} cache
 * @param {Key} key
 * @param {() => Value} find
 */
export function cached(cache, key, find) {
  if (!cache.has(key)) cache.set(key, find());
  return /** @type {Value} */ (cache.get(key));
}

/**
 * As `cached`, for a cache that keeps only the values that were asked for most recently.
 * @template Key, Value
 * @param {Map<Key, Value>} cache
 * @param {Key} key
 * @param {() => Value} find
 */
export function recent(cache, key, find) {
  const mostKept = 16;
  const value = cached(cache, key, find);
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > mostKept) cache.delete([...cache.keys()][0]);
  return value;
}
