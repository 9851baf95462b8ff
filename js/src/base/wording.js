// Filling in the library's sentences, which name each fact as {fact} or {fact:style}.

import { MAX_SEATS, MAX_TYPED_LENGTH } from "../generated/limits.js";
import { MOST_LISTED, RULES_WITH_FACES } from "../generated/sentences.js";
import { StbError, listing, show } from "./checks.js";

/** @type {(items: unknown) => string} */
const added = (items) => [items].flat().join("+");

/** @param {unknown} count */
export const diceText = (count) => (count === 1 ? "1 die" : `${show(count)} dice`);

/** @param {number[]} numbers */
function span(numbers) {
  const low = numbers[0];
  const high = numbers[numbers.length - 1];
  if (numbers.length > high - low) return `run from ${low} to ${high}`;
  return numbers.length < 20 ? `are ${listing(numbers)}` : `skip some up to ${high}`;
}

/**
 * The first few names, and then the number of the others.
 * @param {string[]} names
 */
function someOf(names, beforeNumber = "") {
  const others = names.length - MOST_LISTED;
  return others > 0 ? [...names.slice(0, MOST_LISTED), `${beforeNumber}${others} more`] : names;
}

/** @type {Record<string, (fact: any) => string>} */
const STYLES = {
  quoted: show,
  or: listing,
  and: (items) => listing(items, "and"),
  list: (tiles) => tiles.join(", ") || "none",
  sum: added,
  roll: added,
  dice: diceText,
  throws: (counts) => listing(counts.map(diceText)),
  "face-count": (dice) => (dice > 1 ? `${dice} faces, or one for a single die` : "one face"),
  span,
  faces(/** @type {number[][]} */ dice) {
    const spans = dice.map((die) => `faces ${span(die)}`);
    if (new Set(spans).size === 1) return spans[0];
    return spans.map((one, at) => `die ${at + 1}'s ${one}`).join("; ");
  },
  rule: (rule) => RULES_WITH_FACES[rule] ?? `${rule} moves`,
  advice: (moves) =>
    moves.length ? `shut ${listing(someOf(moves.map(added), "one of "))}` : "nothing is",
  sums: (moves) => someOf(moves.map(added)).join(" or "),
};

/** @type {(sentence: string, facts: Record<string, unknown>) => string} */
export const filled = (sentence, facts) =>
  sentence.replace(/\{(\w+):?(.*?)\}/g, (_, name, style) => (STYLES[style] ?? String)(facts[name]));

/**
 * The error that generated/refusals.js makes for a code.
 * The fact `given` is the caller's own input, and may be anything.
 * @param {string} code
 * @param {string} sentence
 * @param {Record<string, unknown>} facts
 */
export function refusal(code, sentence, facts = {}) {
  const error = new StbError(filled(sentence, facts));
  if ("given" in facts) facts.given = plain(facts.given);
  return Object.assign(error, { code, facts: JSON.parse(JSON.stringify(facts)) });
}

/**
 * Input as short JSON data. What JSON can't hold is described in text.
 * @type {(given: unknown, mayNest?: boolean) => unknown}
 */
function plain(given, mayNest = true) {
  if (typeof given === "string") return given.slice(0, MAX_TYPED_LENGTH);
  if (Array.isArray(given) && mayNest)
    return given.slice(0, MAX_SEATS + 1).map((item) => plain(item, false));
  const isJson = given === null || typeof given === "boolean" || Number.isFinite(given);
  return isJson ? given : show(given);
}
