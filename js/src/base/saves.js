// The envelope of everything that is stored, as docs/formats.md defines it.

import { MAX_SAVE_BYTES } from "../generated/limits.js";
import { StbError, fieldsOf, isObject, listOf, show, wholeNumber, within } from "./checks.js";
import { range } from "./lists.js";

// Each one tried is another chance in 2^32 to accept a damaged save.
const MOST_MIXTURES = 256;
const MOST_RESPELT = 200_000;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** @type {(format: string, version: number, body: object) => string} */
export function seal(format, version, body) {
  const document = { format, version, ...body };
  return inAscii(JSON.stringify({ ...document, checksum: checksumOf(canonical(document)) }));
}

/**
 * Opens what `seal` wrote. `build` gets the body, and may refuse it with an StbError.
 * @template T
 * @param {unknown} text
 * @param {string} name The format's.
 * @param {number} newest The last version that can be read.
 * @param {(body: Record<string, unknown>) => T} build
 */
export function unseal(text, name, newest, build) {
  const { format, version, checksum, ...body } = parsed(text);
  if (format !== name)
    throw new StbError(`this is no "${name}" save: its format is ${show(format)}`);
  const damaged = "the save is damaged";
  if (within(damaged, () => wholeNumber(version, "its version", 1)) > newest) {
    throw new StbError(
      `the save has version ${version}, newer than the ${newest} that this release reads: upgrade shut-the-box-core`,
    );
  }
  // The content is checked before the checksum because it can say what is wrong.
  const loaded = within(damaged, () => build(body));
  const written = canonical({ format, version, ...body });
  if (checksumOf(written) === checksum) return loaded;
  for (const respelt of respellings(written)) {
    if (checksumOf(respelt) !== checksum) continue;
    const { format: _format, version: _version, ...restored } = JSON.parse(respelt);
    return within(damaged, () => build(restored));
  }
  throw new StbError("the save was altered: its checksum doesn't match its content");
}

/**
 * An object that must have exactly these fields.
 * @param {unknown} record
 * @param {string[]} names
 */
export function storedFields(record, names) {
  const fields = fieldsOf(record, "a record", names);
  const missing = names.find((name) => !(name in fields));
  if (missing) throw new StbError(`"${missing}" is missing`);
  return fields;
}

/**
 * Plays each of a stored list. A refusal says which one, as in "move 2".
 * @type {(records: unknown, noun: string, play: (record: unknown) => unknown) => void}
 */
export function replay(records, noun, play) {
  listOf(records, `the ${noun}s`, MAX_SAVE_BYTES).forEach((record, at) =>
    within(`${noun} ${at + 1}`, () => play(record)),
  );
}

/** @type {(text: unknown) => Record<string, unknown>} */
function parsed(text) {
  if (typeof text !== "string" || text.length > MAX_SAVE_BYTES) {
    throw new StbError(`a save is text of at most ${MAX_SAVE_BYTES} characters, not ${show(text)}`);
  }
  try {
    return Object(JSON.parse(text.trim()));
  } catch (error) {
    throw new StbError(`the save is cut short or isn't JSON: ${error}`);
  }
}

/**
 * JSON with its keys in the order of their text, which objects don't keep for numbers.
 * @type {(value: unknown) => string}
 */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/** @type {(number: number, digits: number) => string} */
const hex = (number, digits) => number.toString(16).padStart(digits, "0");

/** @param {string} json */
const inAscii = (json) => json.replace(/[^ -~]/g, (unit) => `\\u${hex(unit.charCodeAt(0), 4)}`);

/** @param {string} json Its CRC-32, which no host offers. */
function checksumOf(json) {
  let crc = -1;
  for (const character of inAscii(json)) {
    crc ^= character.charCodeAt(0);
    for (let bit = 8; bit--;) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return hex(~crc >>> 0, 8);
}

/**
 * Unicode can write "é" as one character or as two, and some programs change one form into the
 * other. This gives the text with all its strings in each form, and then in mixtures.
 * @param {string} json
 */
function* respellings(json) {
  for (const mixture of [-1, ...range(json.length > MOST_RESPELT ? 1 : MOST_MIXTURES)]) {
    let varying = 0;
    yield json.replace(STRING, (string) => {
      const forms = ["NFC", "NFD"].map((form) => JSON.parse(string).normalize(form));
      return JSON.stringify(
        forms[forms[0] === forms[1] ? 0 : (mixture >> Math.min(varying++, 31)) & 1],
      );
    });
    if (mixture + 1 >= 2 ** varying) return;
  }
}
