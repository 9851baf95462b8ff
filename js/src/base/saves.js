// The envelope of everything that is stored, as docs/formats.md defines it.

import { MAX_SAVE_BYTES } from "../generated/limits.js";
import {
  saveAltered,
  saveDamaged,
  saveOfOtherKind,
  saveTooNew,
  saveUnreadable,
} from "../generated/refusals.js";
import {
  StbError,
  fieldsOf,
  isObject,
  listOf,
  reworded,
  show,
  wholeNumber,
  within,
} from "./checks.js";
import { range } from "./lists.js";

/**
 * Head-to-head games enter their format here when they are imported, so that the rest of the
 * package can handle them without importing them.
 * @type {Map<unknown, { load(text: string): unknown, startWorker(): Worker }>}
 */
export const optionalFormats = new Map();

/**
 * What a save says that it is.
 * @param {unknown} text
 */
export const formatOf = (text) => parsed(text).format;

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
  const { checksum, ...document } = parsed(text);
  const { format = null, version } = document;
  if (format !== name) throw saveOfOtherKind({ expected: name, given: format });
  if (orDamaged(() => wholeNumber(version, "its version", 1)) > newest)
    throw saveTooNew({ given: version, newest });
  /** @param {Record<string, unknown>} whole */
  function opened(whole) {
    const { format: _format, version: _version, ...body } = whole;
    return orDamaged(() => build(body));
  }
  // The content is checked before the checksum because it can say what is wrong.
  const loaded = opened(document);
  const written = canonical(document);
  if (checksumOf(written) === checksum) return loaded;
  for (const respelt of respellings(written)) {
    if (checksumOf(respelt) === checksum) return opened(JSON.parse(respelt));
  }
  throw saveAltered();
}

/** @type {<T>(work: () => T) => T} */
const orDamaged = (work) => reworded(work, (detail) => saveDamaged({ detail }));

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
    const detail = `a save is text of at most ${MAX_SAVE_BYTES} characters, not ${show(text)}`;
    throw saveUnreadable({ detail });
  }
  if (text.endsWith(".json")) {
    throw saveUnreadable({
      detail: `${show(text)} isn't JSON: give the file's text, not its name`,
    });
  }
  try {
    return Object(JSON.parse(text.trim()));
  } catch (error) {
    throw saveUnreadable({ detail: `the save is cut short or isn't JSON: ${error}` });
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
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return hex(~crc >>> 0, 8);
}

/**
 * Unicode can write "é" as one character or as two, and some programs change one form into the
 * other. This gives the text with all its strings in each form, and then in mixtures.
 * @param {string} json
 */
function* respellings(json) {
  // Each one tried is another chance in 2^32 to accept a damaged save.
  const mostMixtures = 256;
  const mostRespelt = 200_000;
  const strings = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
  for (const mixture of [-1, ...range(json.length > mostRespelt ? 1 : mostMixtures)]) {
    let varying = 0;
    yield json.replace(strings, (string) => {
      const forms = ["NFC", "NFD"].map((form) => JSON.parse(string).normalize(form));
      return JSON.stringify(
        forms[forms[0] === forms[1] ? 0 : (mixture >> Math.min(varying++, 31)) & 1],
      );
    });
    if (mixture + 1 >= 2 ** varying) return;
  }
}
