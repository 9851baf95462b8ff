// Checks of callers' input, and the wording that refusals share.

/** Any refusal. Its message names the input and what would be right. */
export class StbError extends Error {
  /** @override */
  name = "StbError";
}

/** @param {unknown} value */
export function show(value) {
  let text;
  try {
    text = typeof value === "number" ? String(value) : JSON.stringify(value);
  } catch {
    // A BigInt, or an object that holds itself.
  }
  text ??= value === undefined ? "undefined" : `this ${typeof value}`;
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

/** @param {readonly unknown[]} items */
export function listing(items, joiner = "or") {
  const last = String(items.at(-1) ?? "nothing");
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joiner} ${last}` : last;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function wholeNumber(value, name, low = 0, high = Number.MAX_SAFE_INTEGER) {
  if (typeof value === "number" && value % 1 === 0 && low <= value && value <= high) return value;
  throw new StbError(`${name} must be a whole number from ${low} to ${high}, not ${show(value)}`);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} most
 * @returns {unknown[]}
 */
export function listOf(value, name, most) {
  if (Array.isArray(value) && value.length <= most) return [...value];
  throw new StbError(`${name} must be an array of at most ${most} items, not ${show(value)}`);
}

/**
 * An object with none but these fields, so that a misspelt one is never ignored.
 * @param {unknown} value
 * @param {string} name
 * @param {string[]} fields
 */
export function fieldsOf(value, name, fields) {
  const known = listing(fields, "and");
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    throw new StbError(`${name} must be an object, not ${show(value)}: its fields are ${known}`);
  }
  const object = /** @type {Record<string, unknown>} */ (value);
  const stray = Object.keys(object).find((field) => !fields.includes(field));
  if (stray === undefined) return object;
  throw new StbError(`unknown field ${show(stray)} in ${name}: its fields are ${known}`);
}
