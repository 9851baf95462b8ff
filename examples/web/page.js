// Turns taps and keys into play, and paces the CPUs. The address may set ?seed=42 and ?pause=800.

import { Thinker } from "shut-the-box-core/thinker";
import { Match } from "./match.js";
import { matchFromForm, onStart, openSetup } from "./setup.js";
import { store } from "./storage.js";
import { Lesson, openStudies } from "./study.js";
import { byId, draw, drawHint, placesOf, sentence, setText } from "./view.js";
/** @import { Cpu, Tile } from "shut-the-box-core" */

const seed = numberInAddress("seed");
const pause = numberInAddress("pause") ?? 800;
const thinker = new Thinker();
let match = Match.restore() ?? matchFromForm(seed);
/** @type {Match | Lesson} */
let shown = Lesson.restore() ?? match;
/** @type {Set<number>} */
let picked = new Set();
/** Ends the CPU's play, or the search for a hint. */
let thinking = new AbortController();

/** @param {string} name */
function numberInAddress(name) {
  const text = new URLSearchParams(location.search).get(name) ?? "";
  return /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
}

const pickedTiles = () => shown.scene.box.rows.flat().filter((_, place) => picked.has(place));
const isInDialog = () => !!document.querySelector("dialog[open]");

/** Stores and draws what has changed, and lets a CPU act if it is to. */
function show(next = shown) {
  shown = next;
  if (shown instanceof Match) {
    match = shown;
    store("study", null);
  }
  shown.store();
  stopThinking();
  pick([]);
  const { cpu } = shown;
  if (cpu && !isInDialog()) think((signal) => playCpu(cpu, signal));
}

/** @param {Tile[] | number} choice */
function take(choice) {
  shown.take(choice);
  setText("notice", "");
  show();
}

/** @type {(places: Iterable<number>, remark?: string) => void} */
function pick(places, remark = "") {
  picked = new Set(places);
  const { scene, play } = shown;
  draw(scene, picked, play.currentRoll && !scene.ending ? play.pick(pickedTiles()) : null, remark);
  const focused = /** @type {Element} */ (document.activeElement);
  if (focused.matches("body, [hidden], [hidden] *, :disabled, [aria-disabled=true]")) focusNext();
}

/** @param {Tile[]} tiles */
function pickMove(tiles) {
  const { box, open } = shown.scene;
  const standing = placesOf(box, open);
  pick(placesOf(box, tiles, (place) => standing.has(place)));
}

/** The button for the next step. Each step has its own, so that a double click takes only one. */
function nextButton() {
  const { ending, canPick } = shown.scene;
  return byId(ending ? "go-on" : canPick ? "shut" : "roll");
}

const focusNext = () => nextButton().focus();

/** @param {(signal: AbortSignal) => Promise<void>} work */
function think(work) {
  const { signal } = thinking;
  work(signal).catch((error) => {
    if (signal.aborted) return;
    stopThinking();
    setText("notice", sentence(error.message));
  });
}

function stopThinking() {
  thinking.abort();
  thinking = new AbortController();
  byId("status").classList.remove("busy");
  drawHint(null, takeHint);
}

/**
 * A CPU shows its pick for a moment before it shuts it.
 * @type {(policy: Cpu, signal: AbortSignal) => Promise<void>}
 */
async function playCpu(policy, signal) {
  const wait = () => new Promise((resolve) => setTimeout(resolve, pause));
  byId("status").classList.add("busy");
  const [choice] = await Promise.all([thinker.choose(match.play, policy, { signal }), wait()]);
  signal.throwIfAborted();
  if (typeof choice !== "number") {
    pickMove(choice);
    await wait();
    signal.throwIfAborted();
  }
  take(choice);
}

function toggleHint() {
  const { box, canAsk } = shown.scene;
  if (!byId("hints").hidden) return closeHint();
  if (!canAsk) return pick(picked, box.canSolve ? "" : "This box is too large for hints.");
  drawHint("thinking", takeHint);
  think(async (signal) => {
    const advice = await shown.advise(thinker, signal);
    shown.store();
    drawHint(advice, takeHint);
    if (advice.move) takeHint(advice.move);
    byId("reason").scrollIntoView({ block: "nearest" });
  });
}

function closeHint() {
  if (!byId("hints").hidden) stopThinking();
  focusNext();
}

/** @param {Tile[] | number} choice */
function takeHint(choice) {
  if (typeof choice === "number") take(choice);
  else pickMove(choice);
  focusNext();
}

/** @param {number} [dice] By default, as many as may be thrown. */
function roll(dice) {
  const { diceOptions } = shown.scene;
  if (diceOptions.includes((dice ??= diceOptions[0]))) take(dice);
}

function shut() {
  if (!shown.scene.canPick) return;
  if (shown.play.pick(pickedTiles()).isLegal) take(pickedTiles());
  else pick(picked, `Pick ${picked.size ? "more" : "some"} tiles first.`);
}

function undo() {
  if (!shown.scene.canUndo) return;
  shown.undo();
  show();
  focusNext();
}

/** @param {number} place */
function toggleTile(place) {
  if (!picked.delete(place)) picked.add(place);
  pick(picked);
}

/**
 * A number may be on several tiles, so its key counts through each way to pick them.
 * @param {number} number
 */
function toggleNumber(number) {
  const { box, open, canPick } = shown.scene;
  const named = open.filter((tile) => parseInt(`${tile}`) === number);
  for (const place of canPick ? [...placesOf(box, named)].sort((a, b) => a - b) : []) {
    toggleTile(place);
    if (picked.has(place)) break;
  }
  focusNext();
}

/** @param {number} step */
function moveFocus(step) {
  const buttons = [...byId("tiles").querySelectorAll(":enabled")];
  const from = buttons.indexOf(document.activeElement);
  buttons.at(from < 0 ? Math.min(step, 0) : (from + step) % buttons.length)?.focus();
}

function clear() {
  closeHint();
  if (shown.scene.canPick) pick([]);
}

/**
 * What a key does, unless the focused control has a use of its own for it.
 * @param {KeyboardEvent} event
 */
function actionFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (isInDialog() || ctrlKey || metaKey || altKey) return null;
  if (/^\d$/.test(key)) return () => toggleNumber(Number(key) || 10);
  const isOnControl = target instanceof Element && target.matches("button, summary");
  /** @type {Record<string, (() => void) | null>} */
  const actions = {
    enter: isOnControl ? null : () => nextButton().click(),
    arrowleft: () => moveFocus(-1),
    arrowright: () => moveFocus(1),
    escape: clear,
    h: toggleHint,
    o: () => roll(1),
    u: undo,
  };
  return actions[key.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  // A held Enter would play the next step before this one is seen.
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

byId("tiles").addEventListener("click", (/** @type {MouseEvent} */ { target, detail }) => {
  const tile = /** @type {Element} */ (target).closest(".tile:enabled");
  if (!(tile instanceof HTMLElement && shown.scene.canPick)) return;
  toggleTile(Number(tile.dataset.place));
  // After a tap or a click, Enter shuts. After a key, the arrows go on from this tile.
  if (detail) focusNext();
});

const clicks = {
  roll: () => roll(),
  "one-die": () => roll(1),
  shut,
  undo,
  hint: toggleHint,
  "go-on": () => show(shown.goOn()),
  leave: () => show(match),
  "new-game": () => {
    stopThinking();
    openSetup(!match.play.isOver && match.play.actions.length > 0);
  },
  "open-studies": () => {
    stopThinking();
    openStudies(show);
  },
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".cancel")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    if (shown.cpu) show();
    focusNext();
  });
}
onStart(() => {
  const next = matchFromForm(seed);
  setText("notice", "");
  show(next);
});

byId("game").hidden = byId("menu").hidden = false;
show();
