// The form for a new game. The package checks what it holds, and words any refusal.

import { Game, StbError, createBox, presets } from "shut-the-box-core";
import { Match, rulesName } from "./match.js";
import { restore, store } from "./storage.js";
import { byId, capitalised, element, sentence, setText } from "./view.js";

const SEATS = [1, 2, 3, 4];
const LEVELS = Array.from({ length: 11 }, (_, level) => `level:${level}`);
const KINDS = ["person", "easy", "normal", "hard", ...LEVELS];
const form = byId("settings");
const fields = form.elements;
/** @type {HTMLInputElement[]} Each is named for its setting. */
const ruleFields = [...byId("house-rules").querySelectorAll("[name]")];

/** @param {string} kind */
const kindName = (kind) => capitalised(kind.replace(":", " "));
/** @param {HTMLInputElement} field */
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
/** @returns {Record<string, string | boolean>} */
const values = () =>
  Object.fromEntries([...form.querySelectorAll("[name]")].map((one) => [one.name, valueOf(one)]));

/** @param {Record<string, unknown>} shown */
function fill(shown) {
  for (const field of form.querySelectorAll("[name]")) {
    if (field.name in shown)
      field[field.type === "checkbox" ? "checked" : "value"] = shown[field.name];
  }
  const isDaily = fields.luck.value === "daily";
  byId("rule-fields").disabled = isDaily;
  byId("daily-note").hidden = !isDaily;
  for (const seat of SEATS)
    fields[`start${seat}`].disabled = isDaily || !fields[`seat${seat}`].value;
  for (const option of fields.span.options)
    option.disabled = isDaily && !option.value.startsWith("rounds");
  if (fields.span.selectedOptions[0]?.disabled) fields.span.value = "rounds 1";
}

function showPreset() {
  const { tiles, ...others } = createBox(fields.preset.value).settings;
  const isCount = tiles.every((tile, at) => tile === at + 1);
  fill({ ...others, tiles: isCount ? tiles.length : tiles.join(" ") });
}

/** @param {HTMLInputElement} field */
function settingOf(field) {
  if (field.name !== "tiles") return field.type === "number" ? field.valueAsNumber : valueOf(field);
  const words = field.value.split(/[\s,]+/).filter(Boolean);
  return /^\s*\d+\s*$/.test(field.value) ? Number(field.value) : words.flatMap(tilesIn);
}

/**
 * A number, or a range such as "4-9". Other text is kept, for the package to refuse.
 * @type {(word: string) => (number | string)[]}
 */
function tilesIn(word) {
  const [, low, high = low] = word.match(/^(\d{1,4})(?:-(\d{1,4}))?$/) ?? [];
  if (!low || +high < +low) return [word];
  return Array.from({ length: +high - +low + 1 }, (_, at) => +low + at);
}

/** @param {number | undefined} seed */
export function matchFromForm(seed) {
  const taken = SEATS.filter((seat) => fields[`seat${seat}`].value);
  const kinds = taken.map((seat) => fields[`seat${seat}`].value);
  const players = kinds.map((kind, at) => {
    const isOnly = kinds.indexOf(kind) === kinds.lastIndexOf(kind);
    if (kind === "person") return isOnly ? "You" : `Player ${at + 1}`;
    return isOnly ? kindName(kind) : `${kindName(kind)} (${at + 1})`;
  });
  const cpus = kinds.map((kind) => (kind === "person" ? null : kind));
  const [unit, count] = fields.span.value.split(" ");
  const ending = unit === "until" ? { until: +count } : { elimination: +count };
  const length = unit === "rounds" ? { rounds: +count } : { ending };
  if (fields.luck.value === "daily") {
    return new Match(Game.daily(new Date(), { players, ...length }), cpus);
  }
  const changes = Object.fromEntries(ruleFields.map((field) => [field.name, settingOf(field)]));
  const box = createBox({ ...createBox(fields.preset.value).settings, ...changes });
  if (!box.canSolve && kinds.includes("hard"))
    throw new StbError("this box is too large for Hard: choose Easy or Normal");
  if (!box.hasWinChances && kinds.some((kind) => LEVELS.includes(kind)))
    throw new StbError("this box is too large for levels: choose Easy or Normal");
  const startingTotals = taken.map((seat) => Number(fields[`start${seat}`].value));
  return new Match(new Game(box, { players, seed, startingTotals, ...length }), cpus);
}

/**
 * The form opens on the game that is being played, and changes nothing until Start.
 * @param {boolean} isUnderWay
 */
export function openSetup(isUnderWay) {
  fill(started);
  setText("refusal", "");
  byId("warning").hidden = !isUnderWay;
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
      return setText("refusal", sentence(error.message));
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
    element("label", "", "Starts on", total),
  );
}
fields.preset.append(...presets.map((name) => new Option(rulesName(name), name)));
fields.preset.addEventListener("change", showPreset);
form.addEventListener("change", () => fill({}));
form.addEventListener("input", () => setText("refusal", ""));
for (const field of ruleFields)
  field.addEventListener("invalid", () => (byId("house-rules").open = true));
fields.seat2.value = "hard";
showPreset();
let started = { ...values(), ...restore("form", Object) };
