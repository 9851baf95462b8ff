// What outlasts a reload. A browser may refuse storage, and then the page plays on without it.
// Every tab shares what is stored, so a tab must see that it is up to date before it writes.

import { notify } from "./view.js";
import { sentence } from "./words.js";

const PREFIX = "shut-the-box:";
/** @type {Map<string, string | null>} Each name's text, as this tab last read or wrote it. */
const known = new Map();

/** @param {string} name */
function storedText(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * Whether another tab has stored something since this one last looked.
 * @param {string} name
 */
export const isOutdated = (name) => known.has(name) && known.get(name) !== storedText(name);

/** @type {(name: string, value: unknown) => void} */
export function store(name, value) {
  const text = JSON.stringify(value);
  try {
    if (text !== storedText(name)) localStorage.setItem(PREFIX + name, text);
    known.set(name, text);
  } catch {
    notify("This browser stores nothing for the page, so a reload starts afresh.");
  }
}

/**
 * What `read` makes of a stored value. One that it can't read is reported, and set aside.
 * @template T
 * @param {string} name
 * @param {(value: any) => T} read
 */
export function restore(name, read) {
  const text = storedText(name);
  known.set(name, text);
  try {
    const value = JSON.parse(text ?? "null");
    return value === null ? null : read(value);
  } catch (error) {
    store(`unreadable ${name}`, text);
    store(name, null);
    notify(sentence(`your saved ${name} can't be opened: ${Object(error).message}`));
    return null;
  }
}
