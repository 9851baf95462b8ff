// Turns taps and keys into play, and paces the CPU. The address may set ?seed=42 and ?pause=800.
"use strict";

function openPage(strategy) {
  const pause = numberInAddress("pause") ?? 800;
  let game, picked, showsHint, cpuTimer;

  function numberInAddress(name) {
    const text = new URLSearchParams(location.search).get(name) ?? "";
    return /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : null;
  }

  function newGame() {
    const opponent = byId("opponent").value;
    const cpus = opponent ? [opponent] : [];
    cpus.splice(Number(byId("seat").value), 0, null);
    byId("seat").disabled = !opponent;
    const isDaily = byId("luck").value === "daily";
    const seed = isDaily ? Dice.dailySeed(new Date()) : numberInAddress("seed");
    game = new Game(strategy, cpus, seed ?? Dice.freshSeed(), isDaily);
    beginDecision();
  }

  function beginDecision() {
    clearTimeout(cpuTimer);
    showsHint = false;
    pick(0);
    if (!game.isTurnOver && !game.isPersonToPlay) cpuTimer = setTimeout(playCpu, pause);
  }

  function pick(mask) {
    picked = mask;
    View.draw(game, picked, showsHint);
  }

  function play(choice) {
    game.play(choice);
    beginDecision();
  }

  /** A CPU shows its pick for a moment before it shuts it. */
  function playCpu() {
    const choice = game.choiceOf(game.cpus[game.seat]);
    if (!game.roll) return play(choice);
    pick(choice);
    cpuTimer = setTimeout(() => play(choice), pause);
  }

  function tryToPlay(choice) {
    if (!game.isPersonToPlay || !game.choices.includes(choice)) return;
    play(choice);
    focusPrimary();
  }

  function goOn() {
    if (game.isOver) {
      newGame();
    } else if (game.isTurnOver) {
      game.startTurn(game.seat + 1);
      beginDecision();
    } else {
      tryToPlay(game.roll ? picked : Math.max(...game.choices));
    }
  }

  const focusPrimary = () => byId("primary").focus({ preventScroll: true });
  const canPick = () => game.isPersonToPlay && game.roll;
  const openTiles = () => [...byId("tiles").children].filter((button) => !button.disabled);

  function toggleTile(button) {
    if (canPick()) pick(picked ^ (1 << button.dataset.bit));
  }

  /** With two rows a number is on two tiles, so its key steps through each way to pick them. */
  function toggleNumber(number) {
    const isNamed = (tile, bit) => (tile.number === number ? 1 << bit : 0);
    const named = strategy.exported.tiles.map(isNamed).reduce((a, b) => a | b) & game.mask;
    const nextSubset = ((picked & named) - named) & named;
    if (canPick()) pick((picked & ~named) | nextSubset);
    focusPrimary();
  }

  function moveFocus(step) {
    const buttons = openTiles();
    const from = buttons.indexOf(document.activeElement);
    buttons.at(from < 0 ? Math.min(step, 0) : (from + step) % buttons.length)?.focus();
  }

  function toggleHint() {
    showsHint = game.isPersonToPlay && !showsHint;
    pick(picked);
    if (showsHint) byId("hints").scrollIntoView({ block: "nearest" });
  }

  function takeHint(button) {
    const choice = Number(button.dataset.choice);
    if (game.roll) pick(choice);
    else tryToPlay(choice);
    focusPrimary();
  }

  function rollOneDie() {
    if (!game.roll) tryToPlay(1);
  }

  /** What a key does, unless the focused control has a use of its own for it. */
  function actionFor({ key, target }) {
    if (target.matches("select")) return null;
    if (/^\d$/.test(key)) return () => toggleNumber(Number(key) || 10);
    if (key === "Enter") return target.matches("button:not(.tile), summary") ? null : goOn;
    return {
      arrowleft: () => moveFocus(-1),
      arrowright: () => moveFocus(1),
      escape: () => canPick() && pick(0),
      h: toggleHint,
      o: rollOneDie,
    }[key.toLowerCase()];
  }

  function onButtonIn(id, action) {
    byId(id).addEventListener("click", ({ target }) => target.matches("button") && action(target));
  }

  onButtonIn("tiles", toggleTile);
  onButtonIn("hint-rows", takeHint);
  byId("primary").addEventListener("click", goOn);
  byId("one-die").addEventListener("click", rollOneDie);
  byId("hint").addEventListener("click", toggleHint);
  byId("settings").addEventListener("change", newGame);
  byId("new-game").addEventListener("click", () => {
    newGame();
    focusPrimary();
  });
  document.addEventListener("keydown", (event) => {
    const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });

  View.build(strategy);
  byId("game").hidden = false;
  newGame();
  focusPrimary();
}

if (Strategy.canRead(globalThis.STB_STRATEGY)) openPage(new Strategy(STB_STRATEGY));
else byId("missing").hidden = false;
