// The form's fields for the rules. They hold every setting that any preset has, so the menu of
// presets only fills them in, and no rule is ever out of sight.

import { StbError, createBox, presets } from "shut-the-box-core";
import { byId, setText } from "./view.js";
import { rulesName, sentence } from "./words.js";

const { elements: fields } = byId("settings");
/** @type {HTMLInputElement[]} Each is named for its setting. */
const ruleFields = [...byId("house-rules").querySelectorAll("[name]")];

/** @param {string} name */
export function showPreset(name) {
  const { tiles, ...others } = createBox(/** @type {any} */ (name)).settings;
  const isCount = tiles.every((tile, at) => tile === at + 1);
  /** @type {Record<string, any>} */
  const settings = { ...others, tiles: isCount ? tiles.length : tiles };
  for (const field of ruleFields) {
    if (field.type === "checkbox") field.checked = settings[field.name];
    else field.value = [settings[field.name]].flat().join(" ");
  }
}

export const boxFromForm = () =>
  createBox(Object.fromEntries(ruleFields.map((field) => [field.name, settingOf(field)])));

/** @param {HTMLInputElement} field */
function settingOf({ name, type, value, checked }) {
  if (type === "checkbox") return checked;
  if (type === "number") return value ? Number(value) : null;
  const words = value.split(/[\s,]+/).filter(Boolean);
  if (name === "operations") return words;
  if (name === "tiles" && /^\s*\d+\s*$/.test(value)) return Number(value);
  return type === "text" ? words.flatMap(numbersIn) : value;
}

/**
 * A number, or a range such as "4-9". Other text is kept, for the package to refuse.
 * @type {(word: string) => (number | string)[]}
 */
function numbersIn(word) {
  const [, low, high = low] = word.normalize("NFKC").match(/^(\d{1,4})(?:[-~〜](\d{1,4}))?$/) ?? [];
  if (!low || +high < +low) return [word];
  return Array.from({ length: +high - +low + 1 }, (_, at) => +low + at);
}

/**
 * Names the rules that the fields hold, and spells them out.
 * @param {(box: import("shut-the-box-core").Box) => string} describe
 */
export function describeRules(describe) {
  fields.preset.value = "";
  try {
    const box = boxFromForm();
    fields.preset.value = box.name ?? "";
    setText("description", describe(box));
  } catch (error) {
    if (!(error instanceof StbError)) throw error;
    setText("description", inFormsWords(error));
  }
  if (!fields.preset.value) byId("house-rules").open = true;
}

/** @param {string} name */
const labelOf = (name) => fields[name].labels[0].querySelector("span").textContent;
/** @param {string} name */
const chosen = (name) => `“${labelOf(name)} ${fields[name].selectedOptions[0].text}”`;

/**
 * A refusal names the package's settings, but the player knows only the form's labels.
 * @param {StbError} refusal
 */
export function inFormsWords({ message }) {
  const reworded = message
    .replace(/\w+ moves make/, () => `${chosen("moves")} makes`)
    .replace(/digits scoring/, () => chosen("scoring"))
    .replace(/operations need (.*) moves: "any"/, (_, dice) => {
      return `${chosen("operations")} needs ${dice} a move of any tiles that add up`;
    })
    .replace(/(each of )?startingTotals/, "“Starts on”")
    .replace(/leave out lives and \w+/, "set lives to 0, and turn off doublesEarnLife")
    .replace(/\b([a-z]+[A-Z]\w+|\w+(?= (?:must|lists|is empty|to 0)))/g, (name) =>
      name in fields ? `“${labelOf(name)}”` : name,
    );
  return sentence(reworded);
}

fields.preset.append(
  ...presets.map((name) => new Option(rulesName(name), name)),
  Object.assign(new Option(rulesName(null), ""), { disabled: true }),
);
fields.preset.addEventListener("change", () => showPreset(fields.preset.value));
for (const field of ruleFields)
  field.addEventListener("invalid", () => (byId("house-rules").open = true));
