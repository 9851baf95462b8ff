// Where games come from: the form for a new one, or storage. The package checks both.

import { Game, StbError, load, presets } from "shut-the-box-core";
import * as versus from "shut-the-box-core/versus";
import { HeadToHead } from "./head_to_head.js";
import { boxFromForm, describeRules, inFormsWords, showPreset } from "./house_rules.js";
import { Match } from "./match.js";
import { restore, store } from "./storage.js";
import { byId, element, setText } from "./view.js";
import { capitalised } from "./words.js";
/** @import { Box } from "shut-the-box-core" */

const SEATS = [1, 2, 3, 4];
const LEVELS = Array.from({ length: 11 }, (_, level) => `level:${level}`);
const KINDS = ["person", "easy", "normal", "hard", ...LEVELS];
const form = byId("settings");
const fields = form.elements;

export const storedGame = () =>
  restore("game", ({ save, cpus, hasSeenEnding }) => {
    const game = load(save);
    if (game instanceof versus.Game) return new HeadToHead(game, [...cpus]);
    if (game instanceof Game) return new Match(game, [...cpus], hasSeenEnding);
    throw new StbError("it holds no game");
  });

/** @param {Box} [box] */
const formOn = (box) => versus.formNamed(fields.kind.value, box);
/** @param {number} seat */
const isTaken = (seat) => !fields[`seat${seat}`].disabled && !!fields[`seat${seat}`].value;
/** @param {string} kind */
const kindName = (kind) => capitalised(kind.replace(":", " "));
/** @param {HTMLInputElement} field */
const property = (field) => (field.type === "checkbox" ? "checked" : "value");
/** @returns {Record<string, string | boolean>} */
const values = () =>
  Object.fromEntries(
    [...form.querySelectorAll("[name]")].map((one) => [one.name, one[property(one)]]),
  );

/** Sets the form as it was when a game was last started from it, in any tab. */
function resetForm() {
  const stored = restore("form", Object) ?? started;
  // A form that an earlier release stored leaves some of the rules to its preset.
  showPreset(presets.includes(stored.preset) ? stored.preset : "standard");
  for (const [name, value] of Object.entries({ kind: "", ...stored })) {
    if (name in fields) fields[name][property(fields[name])] = value;
  }
  keepConsistent();
}

/** Turns off whatever the other choices rule out. */
function keepConsistent() {
  const isHeadToHead = !!fields.kind.value;
  const isDaily = !isHeadToHead && fields.luck.value === "daily";
  form.classList.toggle("head-to-head", isHeadToHead);
  byId("rule-fields").hidden = byId("rule-fields").disabled = isDaily;
  byId("daily-note").hidden = !isDaily;
  for (const seat of SEATS) {
    fields[`seat${seat}`].disabled = isHeadToHead && seat > formOn().mostSeats;
    fields[`start${seat}`].disabled = isHeadToHead || isDaily || !isTaken(seat);
  }
  for (const option of fields.span.options)
    option.disabled = isDaily && !option.value.startsWith("rounds");
  if (fields.span.selectedOptions[0]?.disabled) fields.span.value = "rounds 1";
  describeRules((box) => (isHeadToHead ? formOn(box) : box).description);
}

/** @param {number | undefined} seed */
export function gameFromForm(seed) {
  const taken = SEATS.filter(isTaken);
  const kinds = taken.map((seat) => fields[`seat${seat}`].value);
  const players = kinds.map((kind, at) => {
    const isOnly = kinds.indexOf(kind) === kinds.lastIndexOf(kind);
    if (kind === "person") return isOnly ? "You" : `Player ${at + 1}`;
    return isOnly ? kindName(kind) : `${kindName(kind)} (${at + 1})`;
  });
  const cpus = kinds.map((kind) => (kind === "person" ? null : kind));
  if (fields.kind.value) {
    const played = formOn(boxFromForm());
    requireRival(players, played.title);
    refuseCpus(kinds, played.canSolve, played.canSolve);
    return new HeadToHead(new versus.Game(played, { players, seed }), cpus);
  }
  const [unit, count] = fields.span.value.split(" ");
  if (unit === "firstTo") requireRival(players, `“First to ${count}”`);
  /** @type {object} */
  const length = unit === "rounds" ? { rounds: +count } : { ending: { [unit]: +count } };
  if (fields.luck.value === "daily") {
    return new Match(Game.daily(new Date(), { players, ...length }), cpus);
  }
  const box = boxFromForm();
  refuseCpus(kinds, box.canSolve, box.hasWinChances);
  const startingTotals = taken.map((seat) => Number(fields[`start${seat}`].value));
  return new Match(new Game(box, { players, seed, startingTotals, ...length }), cpus);
}

/**
 * A game like the last one started, with other dice.
 * @param {number | undefined} seed
 */
export function gameWithSeed(seed) {
  resetForm();
  if (byId("rule-fields").disabled) {
    // Today's dice left these fields unused, so no one has checked them.
    showPreset("standard");
    for (const seat of SEATS) fields[`start${seat}`].value = 0;
  }
  fields.luck.value = "fresh";
  return gameFromForm(seed);
}

/** @type {(players: string[], game: string) => void} */
function requireRival(players, game) {
  if (players.length < 2) throw new StbError(`${game} needs a rival: fill another seat`);
}

/** @type {(kinds: string[], hasHard: boolean, hasLevels: boolean) => void} */
function refuseCpus(kinds, hasHard, hasLevels) {
  if (!hasHard && kinds.includes("hard"))
    throw new StbError("this box is too large for Hard: choose Easy or Normal");
  if (!hasLevels && kinds.some((kind) => LEVELS.includes(kind)))
    throw new StbError("this box is too large for levels: choose Easy or Normal");
}

/** The form changes nothing until Start. */
export function openSetup() {
  resetForm();
  setText("refusal", "");
  byId("setup").showModal();
}

/** @param {() => void} start It may throw the package's refusal. */
export function onStart(start) {
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      start();
    } catch (error) {
      if (!(error instanceof StbError)) throw error;
      return setText("refusal", inFormsWords(error));
    }
    store("form", (started = values()));
    byId("setup").close();
  });
}

for (const seat of SEATS) {
  const options = KINDS.map((kind) => new Option(kindName(kind), kind));
  const menu = element("select", "", ...(seat > 1 ? [new Option("Empty", "")] : []), ...options);
  const total = Object.assign(element("input", ""), { type: "number", min: 0, value: 0 });
  [menu.name, total.name] = [`seat${seat}`, `start${seat}`];
  byId("seat-fields").append(
    element("label", "", `Seat ${seat}`, menu),
    element("label", "whole-turns", "Starts on", total),
  );
}
fields.kind.append(
  ...versus.formNames.map((name) => new Option(`${capitalised(name)}, head to head`, name)),
);
form.addEventListener("change", keepConsistent);
form.addEventListener("input", () => setText("refusal", ""));
fields.seat2.value = "hard";
showPreset("standard");
let started = values();
