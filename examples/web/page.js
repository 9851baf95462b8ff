// Turns taps and keys into play, and paces the CPUs. The address may set ?seed=42 and ?pause=800.

import { Game } from "./game.js";
import { boxes, freshSeed } from "./shutbox.mjs";
import { build, byId, draw, drawHint } from "./view.js";

const pause = numberInAddress("pause") ?? 800;
const form = byId("settings");
const menus = [...form.querySelectorAll("select")];
let game, chosen, picked, cpuTimer;

function numberInAddress(name) {
  const text = new URLSearchParams(location.search).get(name) ?? "";
  return /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : null;
}

/** The menus open on the game that is being played, and change nothing until Start. */
function openSettings() {
  for (const menu of menus) menu.value = chosen[menu.name];
  byId("warning").hidden = game.isOver || !(game.turn || game.rollsMade);
  byId("setup").showModal();
}

function takeSettings() {
  chosen = Object.fromEntries(new FormData(form));
  newGame();
}

function newGame() {
  game = new Game(boxes[chosen.box], {
    seats: [chosen.seat1, chosen.seat2, chosen.seat3, chosen.seat4].filter(Boolean),
    rounds: Number(chosen.rounds),
    isDaily: chosen.dice === "daily",
    seed: numberInAddress("seed") ?? freshSeed(),
  });
  build(game);
  beginDecision();
}

function beginDecision() {
  clearTimeout(cpuTimer);
  showHint(false);
  pick(0);
  if (!game.isTurnOver && !game.isPersonToPlay) cpuTimer = setTimeout(playCpu, pause);
}

function pick(mask, isRefused = false) {
  const focused = document.activeElement;
  picked = mask;
  draw(game, picked, isRefused);
  if (focused.disabled || focused.hidden) focusPrimary();
}

/** Throws a number of dice or, after a roll, shuts a mask of tiles. */
function play(choice) {
  if (game.roll) game.shut(choice);
  else game.throwDice(choice);
  beginDecision();
}

/** A CPU shows its pick for a moment before it shuts it. */
function playCpu() {
  const choice = game.box.choose(game.seats[game.seat], game.position);
  if (!game.roll) return play(choice);
  pick(game.maskOf(choice));
  cpuTimer = setTimeout(() => play(picked), pause);
}

function goOn() {
  if (game.isOver) newGame();
  else if (game.isTurnOver) {
    game.nextTurn();
    beginDecision();
  } else if (!game.roll) roll(game.box.diceOptions(game.position)[0]);
  else if (canPick()) {
    if (game.box.pick(game.position, game.tilesOf(picked)).isLegal) play(picked);
    else pick(picked, true);
  }
  focusPrimary();
}

function roll(dice) {
  const canRoll = game.isPersonToPlay && !game.roll;
  if (canRoll && game.box.diceOptions(game.position).includes(dice)) play(dice);
}

const canPick = () => game.isPersonToPlay && game.roll;

function focusPrimary() {
  byId("primary").focus();
  byId("primary").scrollIntoView({ block: "nearest" });
}

/** A number may be on several tiles, so its key steps through each way to pick them. */
function toggleNumber(number) {
  const named = game.tiles.reduce(
    (mask, tile, at) => mask | ((parseInt(tile) === number) << at),
    0,
  );
  const among = named & game.open;
  if (canPick()) pick((picked & ~among) | (((picked & among) - among) & among));
  focusPrimary();
}

function moveFocus(step) {
  const buttons = [...byId("tiles").querySelectorAll(":enabled")];
  const from = buttons.indexOf(document.activeElement);
  buttons.at(from < 0 ? Math.min(step, 0) : (from + step) % buttons.length)?.focus();
}

function showHint(isShown = byId("hints").hidden && game.isPersonToPlay) {
  const hadFocus = byId("hints").contains(document.activeElement);
  drawHint(isShown ? game.box.hint(game.position) : null, takeHint);
  if (isShown) byId("hints").scrollIntoView({ block: "nearest" });
  else if (hadFocus) focusPrimary();
}

function takeHint(choice) {
  if (game.roll) pick(game.maskOf(choice));
  else roll(choice);
  focusPrimary();
}

function clear() {
  showHint(false);
  if (canPick()) pick(0);
}

/** What a key does, unless the focused control has a use of its own for it. */
function actionFor({ key, target }) {
  if (byId("setup").open) return null;
  if (/^\d$/.test(key)) return () => toggleNumber(Number(key) || 10);
  if (key === "Enter") return target.matches("button:not(.tile), summary") ? null : goOn;
  return {
    arrowleft: () => moveFocus(-1),
    arrowright: () => moveFocus(1),
    escape: clear,
    h: showHint,
    o: () => roll(1),
  }[key.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  // A held Enter, like a double click, would play the next step before this one is seen.
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
byId("controls").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), {
  capture: true,
});
byId("tiles").addEventListener("click", ({ target }) => {
  if (target.matches(".tile") && canPick()) pick(picked ^ (1 << target.dataset.place));
});
byId("primary").addEventListener("click", goOn);
byId("one-die").addEventListener("click", () => roll(1));
byId("hint").addEventListener("click", () => showHint());
byId("new-game").addEventListener("click", openSettings);
byId("cancel").addEventListener("click", () => byId("setup").close());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  byId("setup").close();
  takeSettings();
  focusPrimary();
});

const rules = form.elements.box;
rules.append(
  ...boxes.map((box, place) => new Option(box.name ?? `House rules ${place + 1}`, place)),
);
rules.parentElement.hidden = boxes.length === 1;
byId("game").hidden = false;
takeSettings();
focusPrimary();
