// What outlasts a reload. A browser may refuse storage, and then the page plays on without it.

import { sentence, setText } from "./view.js";

const PREFIX = "shut-the-box:";

/** @type {(name: string, value: unknown) => void} */
export function store(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    setText("notice", "This browser stores nothing for the page, so a reload starts afresh.");
  }
}

/**
 * What `read` makes of a stored value. One that it can't read is reported, and set aside.
 * @template T
 * @param {string} name
 * @param {(value: any) => T} read
 */
export function restore(name, read) {
  let text = null;
  try {
    text = localStorage.getItem(PREFIX + name);
    const value = JSON.parse(text ?? "null");
    return value === null ? null : read(value);
  } catch (error) {
    if (text === null) return null;
    store(`unreadable ${name}`, text);
    store(name, null);
    setText("notice", sentence(`your saved ${name} can't be opened: ${Object(error).message}`));
    return null;
  }
}
