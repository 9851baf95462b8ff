// Checks of callers' input, and the wording that refusals share.

/** Any refusal. Its message names the input and what would be right. */
export class StbError extends Error {
  /** @override */
  name = "StbError";
  code = "other";
  /** @type {Record<string, unknown>} */
  facts = {};
}

/** @param {unknown} value */
const kindOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/**
 * JSON would show a Set or a Promise as {}, so only plain data is spelt out.
 * @param {unknown} value
 */
export function show(value) {
  let text = `this ${kindOf(value)}`;
  try {
    if (isObject(value) || Array.isArray(value) || typeof value === "string")
      text = JSON.stringify(value) ?? text;
    else if (value == null || typeof value === "number" || typeof value === "boolean")
      text = `${value}`;
  } catch {
    // It holds a BigInt, or itself.
  }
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

/** @type {(value: unknown, name: string, most: number, low?: number, high?: number) => number[]} */
export const wholeNumbers = (value, name, most, low, high) =>
  listOf(value, name, most).map((one) => wholeNumber(one, `each of ${name}`, low, high));

/**
 * Refuses rules that would have too many of something.
 * @param {number} count
 * @param {number} limit
 * @param {string} what Such as "boards", or "tile sets or more" if the counting isn't finished.
 */
export function checkCount(count, limit, what, advice = "use fewer tiles, dice or faces") {
  if (count <= limit) return;
  const [found, most] = [count, limit].map((number) => number.toLocaleString("en"));
  throw new StbError(`these rules have ${found} ${what}, but the limit is ${most}: ${advice}`);
}

/** @type {(value: unknown) => value is Record<string, unknown>} */
export const isObject = (value) => kindOf(value) === "Object";

/**
 * The entries of an object whose keys are numbers.
 * @type {(object: object) => [unknown, unknown][]}
 */
export const byNumber = (object) =>
  Object.entries(object).map(([key, value]) => [`${+key}` === key ? +key : key, value]);

/**
 * The name that a value spells, in any case and with any dashes, spaces or underscores.
 * @template {string} Name
 * @param {unknown} value
 * @param {readonly Name[]} names
 * @param {string} kind
 * @param {Record<string, Name>} aliases
 */
export function oneOf(value, names, kind, aliases = {}) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/[\s_-]/g, "");
  const isSpelt = (/** @type {string} */ name) =>
    name === value || (typeof value === "string" && plain(name) === plain(value));
  const name = names.find(isSpelt) ?? aliases[Object.keys(aliases).find(isSpelt) ?? ""];
  if (name) return name;
  throw new StbError(`unknown ${kind} ${show(value)}: choose from ${listing(names)}`);
}

/**
 * Does some work, and throws another error in place of any refusal.
 * @type {<T>(work: () => T, instead: (message: string) => StbError) => T}
 */
export function reworded(work, instead) {
  try {
    return work();
  } catch (error) {
    throw error instanceof StbError ? instead(error.message) : error;
  }
}

/**
 * Says where a refusal arose, as in "action 2: ...".
 * @type {<T>(where: string, work: () => T) => T}
 */
export const within = (where, work) => reworded(work, (why) => new StbError(`${where}: ${why}`));

/**
 * An object with none but these fields, so that a misspelt one is never ignored.
 * @param {unknown} value
 * @param {string} name
 * @param {string[]} fields
 */
export function fieldsOf(value, name, fields) {
  const stray = isObject(value) && Object.keys(value).find((field) => !fields.includes(field));
  if (stray === undefined) return /** @type {Record<string, unknown>} */ (value);
  const fault =
    stray === false
      ? `${name} must be an object, not ${show(value)}`
      : `unknown field ${show(stray)} in ${name}`;
  throw new StbError(`${fault}: its fields are ${listing(fields, "and")}`);
}
