// A reason for a choice: its code, its facts, and the English made from those alone.

import { listing } from "../base/checks.js";
import { diceText, filled } from "../base/wording.js";
import { AIMS, SENTENCES } from "../generated/sentences.js";
/** @import { Reason } from "../types/box.js" */

/**
 * @param {string} code
 * @param {(string[] | number)[]} choices The best, and any other. A move's tiles are highest first.
 * @param {Record<string, any>} further The facts besides those two.
 * @returns {Reason}
 */
export function worded(code, choices, further = {}) {
  const [best, other = null] = choices;
  const [first, second] = choices.map((one) =>
    Array.isArray(one) ? one.join("+") : diceText(one),
  );
  const verb = Array.isArray(best) ? "shutting" : "throwing";
  const text = filled(SENTENCES[code], {
    ...further,
    rolls: listing(further.rolls ?? []),
    kept: listing(further.kept ?? []),
    aim: filled(AIMS[further.goal ?? "score"], further),
    doing: `${verb} ${first}`,
    other: second,
    other_doing: `${verb} ${second}`,
  });
  return { code, facts: { best, other, ...further }, text: text[0].toUpperCase() + text.slice(1) };
}
