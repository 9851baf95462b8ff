// Draws a scene. Whatever comes from the package or a save is set as text, never as markup.

/** @import { Box, Hint, Pick, Tile } from "shut-the-box-core" */

/**
 * What a game or a study has to show.
 * @typedef {object} Scene
 * @property {Box} box
 * @property {string} title
 * @property {string} subtitle
 * @property {readonly Tile[]} open
 * @property {string} status
 * @property {boolean} canPick
 * @property {boolean} canUndo
 * @property {boolean} canAsk For a hint or, once a game is over, a review.
 * @property {boolean} [isOver] Whether a game is.
 * @property {number[]} diceOptions What a person may throw now.
 * @property {{ verdict: string, next: string } | null} ending Of a turn, a game or a study.
 * @property {{ name: string, total: number, state: string }[]} [seats]
 * @property {{ faces: readonly number[] | null, number: number, seed: number }} [dice] In a game.
 * @property {string[]} [rolls] Those to come, in a study.
 */

/** The most tiles in a line, on a narrow screen and on a wide one. */
const MOST_IN_LINE = { narrow: 9, wide: 12 };
/** Where a face's pips lie in a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);
/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
/** @param {string} text */
export const sentence = (text) => capitalised(text).replace(/[^.!?]$/, "$&.");
/** @param {number} count */
const diceText = (count) => (count === 1 ? "1 die" : `${count} dice`);
/** @param {readonly Tile[] | number} choice */
export const choiceText = (choice) =>
  typeof choice === "number" ? diceText(choice) : [...choice].reverse().join("+");
/** @param {number} chance */
const percent = (chance) => `${(100 * chance).toFixed(1)}%`;

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => any} */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * Screen readers repeat a live region whenever it is written, even with the same text.
 * @type {(id: string, text: string) => void}
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * A button that is truly disabled would drop the keyboard's focus.
 * @type {(id: string, isAvailable: unknown) => void}
 */
const offer = (id, isAvailable) => byId(id).setAttribute("aria-disabled", !isAvailable);

/**
 * Tiles are known by their place in the box, since two may be equal. The later of those go first.
 * @param {Box} box
 * @param {readonly Tile[]} tiles
 * @param {(place: number) => boolean} among
 */
export function placesOf(box, tiles, among = () => true) {
  const [all, places] = [box.rows.flat(), /** @type {Set<number>} */ (new Set())];
  for (const tile of tiles) {
    places.add(all.findLastIndex((one, at) => one === tile && among(at) && !places.has(at)));
  }
  return places;
}

/** @type {Box | undefined} */
let builtFor;

/** @param {Box} box */
function buildTiles(box) {
  builtFor = box;
  const count = box.rows[0].length;
  const buttons = box.rows.flat().map((tile, place) => {
    const [, number, letter] = `${tile}`.split(/(\d+)/);
    const button = element("button", "tile", number, element("small", "", letter));
    button.classList.toggle("back", place >= count);
    button.dataset.place = place;
    button.setAttribute("aria-label", `Tile ${tile}`);
    return button;
  });
  const columns = buttons.slice(0, count).map((front, at) => {
    const back = buttons[at + count];
    return element("div", "column", ...(back ? [back, front] : [front]));
  });
  const { style } = byId("tiles");
  for (const [screen, most] of Object.entries(MOST_IN_LINE)) {
    style.setProperty(`--${screen}`, Math.ceil(count / Math.ceil(count / most)));
  }
  style.setProperty("--digits", buttons[count - 1].firstChild.length);
  byId("tiles").replaceChildren(...columns);
  byId("seats").classList.toggle("long", box.score({}) > 9999);
  byId("letters").hidden = box.rows.length < 2;
  setText("rules", box.description);
}

/**
 * @param {Scene} scene
 * @param {Set<number>} picked The places of the tiles that are picked but not yet shut.
 * @param {Pick | null} pick
 * @param {string} remark Shown in place of the scene's status.
 */
export function draw(scene, picked, pick, remark) {
  const { box, ending, diceOptions, seats = [] } = scene;
  if (builtFor !== box) buildTiles(box);
  setText("title", scene.title);
  setText("subtitle", scene.subtitle);
  setText("seed", scene.dice ? `The seed of these dice is ${scene.dice.seed}.` : "");
  byId("seats").replaceChildren(
    ...seats.map(({ name, total, state }) =>
      element("li", state, element("span", "name", name), element("b", "total", `${total}`)),
    ),
  );
  drawTiles(scene, picked, scene.canPick ? pick : null);
  drawDice(scene);
  setText("equation", pick?.equation ?? "");
  byId("equation").className = pick?.isLegal ? "legal" : pick?.reason ? "wrong" : "";
  setText("status", pick?.reason ? sentence(pick.reason) : remark || scene.status);

  byId("equation").hidden = !!ending;
  byId("ending").hidden = !ending;
  setText("verdict", ending?.verdict ?? "");
  setText("go-on", ending?.next ?? "");
  byId("roll").hidden = !scene.dice;
  byId("leave").hidden = !!scene.dice;
  byId("one-die").hidden = diceOptions.length < 2;
  setText("roll", diceOptions.length ? `Roll ${diceText(diceOptions[0])}` : "Roll");
  offer("roll", diceOptions.length);
  offer("shut", scene.canPick && pick?.isLegal);
  setText("hint", scene.isOver ? "Review" : "Hint");
  offer("hint", scene.canAsk);
  offer("undo", scene.canUndo);
}

/** @type {(scene: Scene, picked: Set<number>, pick: Pick | null) => void} */
function drawTiles({ box, open }, picked, pick) {
  const [tiles, standing] = [box.rows.flat(), placesOf(box, open)];
  for (const button of byId("tiles").querySelectorAll(".tile")) {
    const place = Number(button.dataset.place);
    const inFront = place - box.rows[0].length;
    const isUseless = !!pick && !picked.has(place) && !pick.nextTiles.includes(tiles[place]);
    button.disabled = !standing.has(place);
    button.setAttribute("aria-disabled", !pick);
    button.setAttribute("aria-pressed", picked.has(place));
    button.classList.toggle("covered", standing.has(inFront) && !picked.has(inFront));
    button.classList.toggle("useless", isUseless);
  }
}

/** @param {Scene} scene */
function drawDice({ box, dice, rolls }) {
  // Left alone while the roll stands, so that the dice tumble only once.
  const shown = JSON.stringify([dice, rolls, box.dice]);
  if (byId("dice").dataset.shown === shown) return;
  byId("dice").dataset.shown = shown;
  const hasPips = box.dice.flat().every((face) => PIPS[face - 1]);
  byId("dice").replaceChildren(
    ...(rolls?.map((roll, at) => element("span", at ? "die later" : "die", roll)) ??
      dice?.faces?.map((face) => die(face, hasPips)) ??
      box.dice.map(() => element("span", "die blank"))),
  );
}

/** @type {(face: number, hasPips: boolean) => HTMLElement} */
function die(face, hasPips) {
  if (!hasPips) return element("span", "die", `${face}`);
  const spots = [...Array(9).keys()].map((at) => (PIPS[face - 1].includes(at) ? "pip" : ""));
  return element("span", "die pips", ...spots.map((spot) => element("i", spot)));
}

/**
 * A hint in words, with any options in a table.
 * @typedef {{ text: string, hint?: Hint<Tile[] | number>, move?: Tile[] | null }} Advice
 */

/**
 * @param {Advice | "thinking" | null} advice
 * @param {(choice: Tile[] | number) => void} take Called with the choice that is tapped.
 */
export function drawHint(advice, take) {
  const { text, hint } = advice === "thinking" || !advice ? { text: "Thinking…" } : advice;
  byId("hints").hidden = !advice;
  byId("hint").setAttribute("aria-expanded", !!advice);
  byId("hint").classList.toggle("busy", advice === "thinking");
  setText("reason", text);
  byId("options").hidden = !hint;
  if (!hint) return;
  byId("options").classList.toggle("alone", hint.options[0].winChance === null);
  byId("estimated").hidden = !hint.isEstimate;
  const rows = hint.options.map(({ choice, winChance, expectedScore, shutChance }, rank) => {
    const badge = rank ? "" : element("span", "badge", "best");
    const button = element("button", "", choiceText(choice), badge);
    button.addEventListener("click", () => {
      setText("reason", hint.whyNot(choice)?.text ?? text);
      take(choice);
    });
    const score = expectedScore < 1e5 ? expectedScore.toFixed(2) : expectedScore.toExponential(2);
    const toWin = winChance === null ? [] : [percent(winChance)];
    const cells = [button, ...toWin, score, percent(shutChance)];
    return element("tr", "", ...cells.map((cell) => element("td", "", cell)));
  });
  byId("hint-rows").replaceChildren(...rows);
}
