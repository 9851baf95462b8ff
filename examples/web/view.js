// Draws a scene. Whatever comes from the package or a save is set as text, never as markup.

import { diceText, ordinal, sentence } from "./words.js";
/** @import { Box, Tile } from "shut-the-box-core" */
/** @import { Pick } from "shut-the-box-core/versus" */

/**
 * What a game or a study has to show.
 * @typedef {object} Scene
 * @property {Box} box
 * @property {string} rules
 * @property {string} title
 * @property {string} subtitle
 * @property {Side[]} boards
 * @property {number} [side] The board that keys pick on at first.
 * @property {string} status
 * @property {boolean} awaitsMove From a person or a CPU.
 * @property {boolean} canPick
 * @property {boolean} canUndo
 * @property {boolean} [canGiveUp] Left out where no one ever can.
 * @property {{ name: string, isOffered: boolean, whyNot: string }} help A hint, or a review.
 * @property {readonly number[]} diceOptions What a person may throw now.
 * @property {{ verdict: string, next: string, isFinal?: boolean } | null} ending Of a turn or,
 *   if it is final, of a game or a study.
 * @property {Seat[]} [seats]
 * @property {{ faces: readonly number[] | null, number: number, seed: number }} [dice] In a game.
 * @property {string[]} [rolls] Those to come, in a study.
 */

/**
 * One of the boards in view.
 * @typedef {object} Side
 * @property {readonly Tile[]} open
 * @property {"open" | "shut" | null} picks Which of its tiles a move may be made of.
 * @property {Seat} [seat] Whose it is, where each has their own.
 * @property {readonly Tile[]} [moved] The tiles of the latest move on it.
 * @property {boolean} [isSmall]
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number | null} total
 * @property {boolean} isPlaying
 * @property {boolean} isOut
 * @property {number | null} place Once a game with rivals is over.
 * @property {number | null} [roundsWon]
 */

/** @typedef {number | { side: number, tiles: readonly Tile[] }} Choice Dice to throw, or a move. */
/** @typedef {{ side: number, places: Set<number> }} Picked Tiles on one board, not yet played. */

/** The most tiles in a line, by the room that there is. style.css keeps each 44 px wide. */
const MOST_IN_LINE = { narrow: 6, middling: 9, wide: 12 };
/** Where a face's pips lie in a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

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
 * Tells of some trouble or, with no text, ends that.
 * @type {(text: string, retry?: () => void) => void}
 */
export function notify(text, retry) {
  setText("notice", text);
  byId("trouble").hidden = !text;
  Object.assign(byId("retry"), { hidden: !retry, onclick: retry });
}

/** @type {(question: string, yes: string, ifYes: () => void) => void} */
export function ask(question, yes, ifYes) {
  setText("question", question);
  setText("yes", yes);
  byId("yes").onclick = () => {
    byId("confirm").close();
    ifYes();
  };
  byId("confirm").showModal();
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
function placesOf(box, tiles, among = () => true) {
  const [all, places] = [box.rows.flat(), /** @type {Set<number>} */ (new Set())];
  for (const tile of tiles) {
    places.add(all.findLastIndex((one, at) => one === tile && among(at) && !places.has(at)));
  }
  return places;
}

/**
 * The places of the tiles that can be picked on a board, or of some of them.
 * @type {(box: Box, side: Side, tiles?: readonly Tile[]) => Set<number>}
 */
export function placesToPick(box, { open, picks }, tiles) {
  const standing = placesOf(box, open);
  /** @param {number} place */
  const canPick = (place) => picks === (standing.has(place) ? "open" : "shut");
  return tiles
    ? placesOf(box, tiles, canPick)
    : new Set([...box.rows.flat().keys()].filter(canPick));
}

/** @type {{ box: Box, sides: number } | undefined} */
let built;

/** @type {(box: Box, sides: number) => void} */
function buildBoards(box, sides) {
  built = { box, sides };
  const count = box.rows[0].length;
  const { style } = byId("boards");
  for (const [room, most] of Object.entries(MOST_IN_LINE)) {
    style.setProperty(`--${room}`, Math.ceil(count / Math.ceil(count / most)));
  }
  style.setProperty("--all", count);
  style.setProperty("--digits", `${parseInt(`${box.rows[0][count - 1]}`)}`.length);
  byId("boards").replaceChildren(
    ...Array.from({ length: sides }, (_, side) => newBoard(box, side)),
  );
  byId("seats").classList.toggle("long", box.score({}) > 9999);
  byId("boards").className = sides > 1 ? "several" : "";
  byId("letters").hidden = box.rows.length < 2;
}

/** @type {(box: Box, side: number) => HTMLElement} */
function newBoard(box, side) {
  const count = box.rows[0].length;
  const buttons = box.rows.flat().map((tile, place) => {
    const [, number, letter] = `${tile}`.split(/(\d+)/);
    const button = element("button", "tile", number, element("small", "", letter));
    button.classList.toggle("back", place >= count);
    Object.assign(button.dataset, { side, place });
    button.setAttribute("aria-label", `Tile ${tile}`);
    return button;
  });
  const columns = buttons.slice(0, count).map((front, at) => {
    const back = buttons[at + count];
    return element("div", "column", ...(back ? [back, front] : [front]));
  });
  const board = element("div", "board", element("p", "seat"), element("div", "tiles", ...columns));
  return Object.assign(board, { role: "group" });
}

/**
 * @param {Scene} scene
 * @param {Picked} picked
 * @param {(side: number) => Pick | null} pickOn What the package says of a board's picked tiles.
 * @param {string} remark Shown in place of the scene's status.
 */
export function draw(scene, picked, pickOn, remark) {
  const { box, boards, ending, diceOptions, seats = [] } = scene;
  const pick = pickOn(picked.side);
  if (built?.box !== box || built.sides !== boards.length) buildBoards(box, boards.length);
  setText("title", scene.title);
  setText("subtitle", scene.subtitle);
  setText("rules", scene.rules);
  setText("seed", scene.dice ? `The seed of these dice is ${scene.dice.seed}.` : "");
  byId("seats").replaceChildren(...seats.map((seat) => drawSeat(element("li", ""), seat)));
  boards.forEach((_, side) => drawBoard(scene, side, picked, scene.canPick ? pickOn(side) : null));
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
  byId("give-up").hidden = scene.canGiveUp === undefined;
  byId("one-die").hidden = diceOptions.length < 2;
  setText("roll", diceOptions.length ? `Roll ${diceText(diceOptions[0])}` : "Roll");
  setText("shut", boards[picked.side].picks === "shut" ? "Reopen" : "Shut");
  setText("hint", scene.help.name);
  offer("roll", diceOptions.length);
  offer("shut", scene.canPick && pick?.isLegal);
  offer("hint", scene.help.isOffered);
  offer("undo", scene.canUndo);
  offer("give-up", scene.canGiveUp);
}

/** @type {(holder: HTMLElement, seat: Seat) => HTMLElement} */
function drawSeat(holder, { name, total, isPlaying, isOut, place, roundsWon }) {
  const states = { playing: isPlaying, out: isOut, winner: place === 1 };
  holder.classList.add("seat");
  for (const [state, holds] of Object.entries(states)) holder.classList.toggle(state, holds);
  holder.replaceChildren(
    place ? element("b", "place", ordinal(place)) : "",
    element("span", "name", name),
    roundsWon == null ? "" : element("span", "won", `won ${roundsWon}`),
    total === null ? "" : element("b", "total", `${total}`),
  );
  return holder;
}

/** @type {(scene: Scene, side: number, picked: Picked, pick: Pick | null) => void} */
function drawBoard({ box, boards }, side, picked, pick) {
  const { open, seat, moved = [], isSmall = false } = boards[side];
  const board = byId("boards").children[side];
  board.classList.toggle("small", isSmall);
  board.classList.toggle("picking", !!pick && side === picked.side);
  board.ariaLabel = seat ? `Tiles of ${seat.name}` : "Tiles";
  board.firstChild.hidden = !seat;
  if (seat) drawSeat(board.firstChild, seat);
  const [tiles, standing] = [box.rows.flat(), placesOf(box, open)];
  const pickable = placesToPick(box, boards[side]);
  /** @param {number} place */
  const isPicked = (place) => side === picked.side && picked.places.has(place);
  for (const button of board.querySelectorAll(".tile")) {
    const place = Number(button.dataset.place);
    const inFront = place - box.rows[0].length;
    const isUseless = !!pick && !isPicked(place) && !pick.nextTiles.includes(tiles[place]);
    button.disabled = !pickable.has(place);
    button.ariaDescription = standing.has(place) ? null : "shut";
    button.setAttribute("aria-disabled", !pick);
    button.setAttribute("aria-pressed", isPicked(place));
    button.classList.toggle("shut", !standing.has(place));
    button.classList.toggle("moved", moved.includes(tiles[place]));
    button.classList.toggle("covered", standing.has(inFront) && !isPicked(inFront));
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
