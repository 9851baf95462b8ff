// Filling in the library's sentences, which name each fact as {fact} or {fact:style}.

import { MOST_LISTED } from "../generated/sentences.js";
import { listing } from "./checks.js";

/** @type {(items: unknown) => string} */
const added = (items) => [items].flat().join("+");

/** @type {Record<string, (fact: any) => string>} */
const STYLES = {
  or: listing,
  roll: added,
  rule: (rule) => `${rule} moves`,
  advice(moves) {
    const [named, others] = [moves.slice(0, MOST_LISTED).map(added), moves.length - MOST_LISTED];
    return `shut ${listing(others > 0 ? [...named, `one of ${others} more`] : named)}`;
  },
};

/** @type {(sentence: string, facts: Record<string, unknown>) => string} */
export const filled = (sentence, facts) =>
  sentence.replace(/\{(\w+):?(.*?)\}/g, (_, name, style) => (STYLES[style] ?? String)(facts[name]));
