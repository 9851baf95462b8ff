// A reason for a choice: its code, its facts, and the English made from those alone.

import { listing } from "../base/checks.js";
import { diceText, filled } from "../base/wording.js";
import { AIMS, DOING, NOTES, PURPOSES, SENTENCES } from "../generated/sentences.js";
/** @import { Note, Reason } from "../types/box.js" */

/**
 * A hint's reason.
 * @param {string} code
 * @param {(string[] | number)[]} choices The best, and any other. A move's tiles are highest first.
 * @param {object} further The facts besides those two.
 * @param {Record<string, string>} sentences
 * @returns {Reason}
 */
export function worded(code, [best, other], further = {}, sentences = SENTENCES) {
  const facts = { best, other: other ?? null, ...further };
  return { code, facts, text: sentenceOf(sentences[code], facts) };
}

/**
 * A hint's reason as it is told once one of its two choices has been played.
 * @param {Reason} reason
 * @param {boolean} wasBestPlayed
 * @param {Record<string, string>} sentences
 * @returns {Reason}
 */
export function inHindsight({ code, facts: known }, wasBestPlayed = false, sentences = SENTENCES) {
  const facts = { ...known, played: wasBestPlayed ? "best" : "other" };
  return { code, facts, text: sentenceOf(sentences[code], facts) };
}

/** @type {(code: string) => Note} */
export const noted = (code) => ({ code, facts: {}, text: NOTES[code] });

/** @type {(sentence: string, facts: Record<string, any>) => string} */
function sentenceOf(sentence, facts) {
  const [[verb, first], [otherVerb, second]] = ["best", "other"].map((name) => {
    if (!Array.isArray(facts[name])) return ["throw", diceText(facts[name])];
    return [facts[`${name}_reopens`] ? "reopen" : "shut", facts[name].join("+")];
  });
  const otherDoing = `${DOING[otherVerb]} ${second}`;
  const tense = [undefined, "other", "best"].indexOf(facts.played);
  const text = filled(sentence, {
    ...facts,
    verb,
    other_verb: otherVerb,
    doing: `${DOING[verb]} ${first}`,
    other_doing: otherDoing,
    other: verb === otherVerb ? second : otherDoing,
    aim: filled(AIMS[facts.outcome === "tie" ? "tie" : (facts.goal ?? "score")], facts),
    purpose: PURPOSES[facts.outcome] ?? "",
    rolls: listing(facts.rolls ?? []),
    kept: listing(facts.kept ?? []),
    odds: facts.odds?.join(" in "),
    other_odds: facts.other_odds?.join(" in "),
  }).replace(/\[(.*?)\]/g, (_, forms) => forms.split("|", tense + 1).pop());
  return text[0].toUpperCase() + text.slice(1);
}
