// Turns taps and keys into play, and paces the CPUs. The address may set ?seed=42 and ?pause=800.
// Nothing here draws a move: the game tells its subscriber, which stores and draws the snapshot.

import { Thinker } from "shut-the-box-core/thinker";
import { drawHint } from "./hints.js";
import { Match } from "./match.js";
import { gameFromForm, gameWithSeed, onStart, openSetup, storedGame } from "./setup.js";
import { isOutdated, store } from "./storage.js";
import { Lesson, openStudies } from "./study.js";
import "./taps.js";
import { ask, byId, draw, notify, placesToPick } from "./view.js";
import { sentence } from "./words.js";
/** @import { Choice, Picked, Scene } from "./view.js" */

/** The keys of the tiles from 1 to 14. */
const TILE_KEYS = [..."1234567890abcd"];

const seed = numberInAddress("seed");
const pause = numberInAddress("pause") ?? 800;
const thinker = new Thinker();
let game = storedGame() ?? gameFromForm(seed);
/** @type {typeof game | Lesson} */
let shown = Lesson.restore() ?? game;
/** @type {Scene} */
let scene;
/** @type {Picked | null} */
let picked = null;
let unsubscribe = () => {};
/** Ends the CPU's play, or the search for a hint. */
let thinking = new AbortController();

/** @param {string} name */
function numberInAddress(name) {
  const text = new URLSearchParams(location.search).get(name) ?? "";
  return /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
}

/** @returns {Picked} */
const pick = () => picked ?? { side: scene.side ?? 0, places: new Set() };
const pickedTiles = () => scene.box.rows.flat().filter((_, place) => picked?.places.has(place));
const isInDialog = () => !!document.querySelector("dialog[open]");
const storeScreen = () => store("study", shown instanceof Lesson ? shown.play.save() : null);

/** Puts a game or a study on the screen, and keeps it drawn and stored from then on. */
function show(next = shown) {
  unsubscribe();
  shown = next;
  if (!(shown instanceof Lesson)) game = shown;
  step(() => (unsubscribe = shown.play.subscribe(onChange)));
}

/** @param {any} snapshot Of whatever is shown. */
function onChange(snapshot) {
  if (isOutdated(shown.key)) return queueMicrotask(catchUp);
  shown.store();
  scene = shown.sceneOf(snapshot);
  redraw();
}

/** Takes up what another tab has played, or this page after the browser had put it to sleep. */
function catchUp() {
  const wasOutdated = isOutdated(shown.key);
  if (isOutdated(game.key)) game = storedGame() ?? game;
  warnOfLoss();
  if (!wasOutdated) return;
  byId("confirm").close();
  show(shown instanceof Lesson ? shown.latest() : game);
}

/** In the form for a new game. Another tab may start to play while that is open. */
function warnOfLoss() {
  byId("warning").hidden = !game.isUnderWay;
}

/**
 * Moves on to another position, where a CPU may be to act.
 * @param {() => unknown} change
 */
function step(change) {
  stopThinking();
  picked = null;
  change();
  letCpuPlay();
}

/** @param {() => unknown} action */
function act(action) {
  notify("");
  step(action);
}

/** @param {Choice} choice */
const take = (choice) => act(() => shown.take(choice));

/**
 * What the package says of the tiles picked on a board, if a move can be made there.
 * @param {number} side
 */
function pickOn(side) {
  if (!scene.awaitsMove || !scene.boards[side].picks) return null;
  return shown.pick(side === picked?.side ? pickedTiles() : [], side);
}

function redraw(remark = "") {
  draw(scene, pick(), pickOn, remark);
  const focused = /** @type {Element} */ (document.activeElement);
  if (focused.matches("body, [hidden], [hidden] *, :disabled, [aria-disabled=true]")) focusNext();
}

/** @param {Exclude<Choice, number>} move */
function pickMove({ side, tiles }) {
  picked = { side, places: placesToPick(scene.box, scene.boards[side], tiles) };
  redraw();
}

/**
 * What Enter presses. Each step has its own button, and a final result has none, so that one press
 * too many can't clear it away.
 */
function nextControl() {
  const { ending, canPick } = scene;
  if (ending) return byId(ending.isFinal ? "verdict" : "go-on");
  return byId(canPick ? "shut" : "roll");
}

const focusNext = () => nextControl().focus();

/** @type {(work: (signal: AbortSignal) => Promise<void>, retry: () => void) => void} */
function think(work, retry) {
  const { signal } = thinking;
  work(signal).catch((error) => {
    if (signal.aborted) return;
    stopThinking();
    notify(sentence(error.message), () => {
      notify("");
      retry();
      focusNext();
    });
  });
}

function stopThinking() {
  thinking.abort();
  thinking = new AbortController();
  byId("status").classList.remove("busy");
  drawHint(null, takeHint);
}

/** A CPU waits while no one can follow its play. */
function letCpuPlay() {
  if (!shown.cpu) return;
  stopThinking();
  if (!isInDialog() && !document.hidden) think(playCpu, letCpuPlay);
}

/**
 * A CPU shows its pick for a moment before it plays it. A roll with no move takes longer to read.
 * @param {AbortSignal} signal
 */
async function playCpu(signal) {
  const wait = (steps = 1) => new Promise((resolve) => setTimeout(resolve, steps * pause));
  const reading = wait(game.play.snapshot().actions.at(-1)?.isMiss ? 2 : 1);
  byId("status").classList.add("busy");
  const [choice] = await Promise.all([game.cpuChoice(thinker, signal), reading]);
  signal.throwIfAborted();
  if (typeof choice !== "number") {
    pickMove(choice);
    await wait();
    signal.throwIfAborted();
  }
  take(choice);
}

function toggleHint() {
  if (!byId("hints").hidden) return closeHint();
  if (!scene.help.isOffered) return redraw(scene.help.whyNot);
  drawHint("thinking", takeHint);
  think(async (signal) => {
    const advice = await shown.advise(thinker, signal);
    signal.throwIfAborted();
    drawHint(advice, takeHint);
    if (advice.move) takeHint(advice.move);
    byId("reason").scrollIntoView({ block: "nearest" });
  }, toggleHint);
}

function closeHint() {
  if (!byId("hints").hidden) stopThinking();
  focusNext();
}

/** @param {Choice} choice */
function takeHint(choice) {
  if (typeof choice === "number") take(choice);
  else pickMove(choice);
  focusNext();
}

/** @param {number} [dice] By default, as many as may be thrown. */
function roll(dice) {
  if (scene.diceOptions.includes((dice ??= scene.diceOptions[0]))) take(dice);
}

function shut() {
  if (!scene.canPick) return;
  const { side, places } = pick();
  if (pickOn(side)?.isLegal) take({ side, tiles: pickedTiles() });
  else redraw(`Pick ${places.size ? "more" : "some"} tiles first.`);
}

function undo() {
  if (!scene.canUndo) return;
  act(() => redraw(shown.undo()));
  focusNext();
}

function giveUp() {
  const match = shown;
  if (!(scene.canGiveUp && match instanceof Match)) return;
  const score = scene.box.score({ open: scene.boards[0].open });
  ask(`Give up this turn? It scores ${score}.`, "Give up", () => act(() => match.giveUp()));
}

/** @type {(side: number, place: number) => void} A move keeps to one board. */
function toggleTile(side, place) {
  if (side !== picked?.side) picked = { side, places: new Set() };
  if (!picked.places.delete(place)) picked.places.add(place);
  redraw();
}

/**
 * A number may be on several tiles, so its key counts through each way to pick them.
 * @param {number} number
 */
function toggleNumber(number) {
  const { box, boards, canPick } = scene;
  const { side } = pick();
  const tiles = box.rows.flat();
  for (const place of canPick ? placesToPick(box, boards[side]) : []) {
    if (parseInt(`${tiles[place]}`) !== number) continue;
    toggleTile(side, place);
    if (picked?.places.has(place)) break;
  }
  focusNext();
}

/** @param {number} by */
function moveFocus(by) {
  const buttons = [...byId("boards").querySelectorAll(":enabled")];
  const from = buttons.indexOf(document.activeElement);
  buttons.at(from < 0 ? Math.min(by, 0) : (from + by) % buttons.length)?.focus();
}

function clear() {
  closeHint();
  if (!scene.canPick) return;
  picked = null;
  redraw();
}

/**
 * What a key does, unless the focused control has a use of its own for it.
 * @param {KeyboardEvent} event
 */
function actionFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (isInDialog() || ctrlKey || metaKey || altKey) return null;
  const number = TILE_KEYS.indexOf(key.toLowerCase()) + 1;
  if (number) return () => toggleNumber(number);
  const isOnControl = target instanceof Element && target.matches("button, summary");
  const mayReopen = scene.canPick && scene.boards.some(({ picks }) => picks === "shut");
  const otherSide = mayReopen ? () => pickMove({ side: 1 - pick().side, tiles: [] }) : null;
  /** @type {Record<string, (() => void) | null>} */
  const actions = {
    enter: isOnControl ? null : () => nextControl().click(),
    arrowleft: () => moveFocus(-1),
    arrowright: () => moveFocus(1),
    arrowup: otherSide,
    arrowdown: otherSide,
    escape: clear,
    g: giveUp,
    h: toggleHint,
    n: scene.ending && goOn,
    o: () => roll(1),
    u: undo,
  };
  return actions[key.toLowerCase()];
}

const goOn = () => open(shown.goOn());

/** @param {typeof shown} next What the player has asked for. */
function open(next) {
  notify("");
  const isAnother = next.play !== shown.play;
  show(next);
  storeScreen();
  if (isAnother) scrollTo(0, 0);
  focusNext();
}

/** A link with a seed starts a game with it, but only on arrival, and never unasked over another. */
function followSeed() {
  if (seed === undefined || history.state?.seed === seed) return;
  history.replaceState({ seed }, "");
  if (game.play.seed === seed) return;
  const start = () => open(gameWithSeed(seed));
  if (!game.isUnderWay) return start();
  ask(`This link starts a game with the seed ${seed}. End the one under way?`, "Start it", start);
}

document.addEventListener("keydown", (event) => {
  // A held Enter would play the next step before this one is seen.
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

byId("boards").addEventListener("click", (/** @type {MouseEvent} */ { target, detail }) => {
  const tile = /** @type {Element} */ (target).closest(".tile:enabled");
  if (!(tile instanceof HTMLElement && scene.canPick)) return;
  toggleTile(Number(tile.dataset.side), Number(tile.dataset.place));
  // After a tap or a click, Enter shuts. After a key, the arrows go on from this tile.
  if (detail) focusNext();
});

const clicks = {
  roll: () => roll(),
  "one-die": () => roll(1),
  shut,
  undo,
  hint: toggleHint,
  "give-up": giveUp,
  "go-on": goOn,
  leave: () => open(game),
  "new-game": () => {
    warnOfLoss();
    openSetup();
  },
  "open-studies": () => openStudies(open),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
// This one hears the click after the button that opens a dialog.
byId("menu").addEventListener("click", stopThinking);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".cancel")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    letCpuPlay();
    focusNext();
  });
}
onStart(() => open(gameFromForm(seed)));
addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
addEventListener("pagehide", storeScreen);
document.addEventListener("visibilitychange", letCpuPlay);

byId("game").hidden = byId("menu").hidden = false;
show();
followSeed();
letCpuPlay();
