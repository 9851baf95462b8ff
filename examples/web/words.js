// The package's values in words.

/** @import { Reason, Tile } from "shut-the-box-core" */
/** @import { GivenMove } from "shut-the-box-core/versus" */

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
/** @param {string} text */
export const sentence = (text) => capitalised(text).replace(/[^.!?]$/, "$&.");
/** @param {readonly unknown[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items.map(String));
/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
/** @param {string} name */
export const whose = (name) => (name === "You" ? "Your" : `${name}'s`);
/** @type {(name: string, verb: string) => string} Such as "You win" or "Hard wins". */
export const does = (name, verb) => `${name} ${verb}${name === "You" ? "" : "s"}`;
/** @param {number} count */
export const diceText = (count) => counted(count, "die", "dice");
/** @param {readonly Tile[]} tiles */
export const tilesText = (tiles) => [...tiles].reverse().join("+");

/** @param {GivenMove | number} choice */
export function choiceText(choice) {
  if (typeof choice === "number") return diceText(choice);
  return "reopen" in choice ? `Reopen ${tilesText(choice.reopen)}` : tilesText(choice);
}

/** @param {GivenMove | number | null} choice Null is giving up. */
export function doneText(choice) {
  if (choice === null) return "gave up";
  if (typeof choice === "number") return `threw ${diceText(choice)}`;
  return "reopen" in choice ? `reopened ${tilesText(choice.reopen)}` : `shut ${tilesText(choice)}`;
}

/** @param {{ best: GivenMove | number, reason: Reason | null }} hint */
export function adviceText({ best, reason }) {
  const verb = typeof best === "number" ? "Roll " : "reopen" in best ? "" : "Shut ";
  return `${verb}${choiceText(best)}. ${reason?.text}`;
}

/**
 * Rounding never makes a chance look certain, or impossible.
 * @param {number} chance
 */
export function percent(chance) {
  const isSettled = Math.min(chance, 1 - chance) < 1e-12;
  return `${(100 * (isSettled ? chance : Math.min(Math.max(chance, 0.001), 0.999))).toFixed(1)}%`;
}

/** @param {number} place */
export function ordinal(place) {
  const kind = new Intl.PluralRules("en", { type: "ordinal" }).select(place);
  return `${place}${Object({ one: "st", two: "nd", few: "rd" })[kind] ?? "th"}`;
}

/** @param {string | null} preset */
export const rulesName = (preset) =>
  preset
    ?.replace(/^1-/, "tiles-1-to-")
    .split("-")
    .map((word) => (word === "to" ? word : capitalised(word)))
    .join(" ") ?? "House rules";
