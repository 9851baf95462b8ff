// Draws a game. Whatever comes from the module is set as text, never as markup.

const MOST_COLUMNS = 12;
// Where a face's pips lie in a grid of three by three.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const byId = (id) => document.getElementById(id);
const diceText = (count) => (count === 1 ? "1 die" : `${count} dice`);
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const percent = (chance) => `${(100 * chance).toFixed(1)}%`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Screen readers repeat a live region whenever it is written, even with the same text. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function seatName({ seats }, seat) {
  const kind = seats[seat];
  const isOnly = seats.indexOf(kind) === seats.lastIndexOf(kind);
  if (kind === "person") return isOnly ? "You" : `Player ${seat + 1}`;
  return isOnly ? capitalised(kind) : `${capitalised(kind)} ${seat + 1}`;
}

/** What stays the same for a whole game. */
export function build({ box, tiles, seed }) {
  const columns = box.rows[0].length;
  const buttons = tiles.map((tile, place) => {
    const button = element("button", place < columns ? "tile" : "tile back", parseInt(tile));
    button.dataset.place = place;
    button.setAttribute("aria-label", `Tile ${tile}`);
    return button;
  });
  byId("tiles").replaceChildren(...buttons.slice(columns), ...buttons.slice(0, columns));
  byId("tiles").style.setProperty(
    "--columns",
    Math.ceil(columns / Math.ceil(columns / MOST_COLUMNS)),
  );
  byId("tiles").style.setProperty("--digits", buttons[columns - 1].textContent.length);
  byId("seats").classList.toggle("long", box.score({}) > 9999);
  setText("rules", box.description);
  setText("seed", String(seed));
}

/** `picked` is a mask of the tiles that the seat has picked but not yet shut. */
export function draw(game, picked, isRefused) {
  const pick = game.roll && game.box.pick(game.position, game.tilesOf(picked));
  const aim = game.seats.length > 1 ? "The lowest total wins." : "Aim for a low total.";
  setText("round", `Round ${game.round + 1} of ${game.rounds}. ${aim}`);
  drawSeats(game);
  drawTiles(game, picked, game.isPersonToPlay && pick);
  drawDice(game);
  drawActions(game, pick);
  setText("equation", pick?.equation ?? "");
  byId("equation").className = pick?.isLegal ? "legal" : pick?.reason ? "wrong" : "";
  const reason = pick?.reason ?? (isRefused && `pick ${picked ? "more" : "some"} tiles first`);
  setText("status", reason ? `${capitalised(reason)}.` : statusText(game));
}

function drawSeats(game) {
  const seats = game.totals.map((total, seat) => {
    const item = element("li", "", seatName(game, seat), element("b", "total", total));
    item.classList.toggle("playing", seat === game.seat && !game.isOver);
    item.classList.toggle("winner", game.isOver && game.winners.includes(seat));
    return item;
  });
  byId("seats").replaceChildren(...seats);
}

function drawTiles({ box, tiles, open }, picked, pick) {
  const standing = open & ~picked;
  for (const button of byId("tiles").children) {
    const place = Number(button.dataset.place);
    const isPicked = Boolean((picked >> place) & 1);
    const inFront = place - box.rows[0].length;
    button.disabled = !((open >> place) & 1);
    button.setAttribute("aria-disabled", !pick);
    button.setAttribute("aria-pressed", isPicked);
    button.classList.toggle("covered", inFront >= 0 && Boolean((standing >> inFront) & 1));
    button.classList.toggle(
      "useless",
      !!pick && !isPicked && !pick.nextTiles.includes(tiles[place]),
    );
  }
}

function drawDice({ box, seed, turn, rollsMade, roll, missed }) {
  // Left alone while the roll stands, so that the dice tumble only once.
  const faces = roll ?? missed;
  const shown = `${seed} ${turn} ${rollsMade} ${faces} ${box.dice.length}`;
  if (byId("dice").dataset.shown === shown) return;
  byId("dice").dataset.shown = shown;
  const hasPips = Math.max(...box.dice.flat()) <= PIPS.length;
  const blanks = box.dice.map(() => element("span", "die blank"));
  byId("dice").replaceChildren(...(faces?.map((face) => die(face, hasPips)) ?? blanks));
}

function die(face, hasPips) {
  if (!hasPips) return element("span", "die", face);
  const spot = (_, place) => element("i", PIPS[face - 1].includes(place) ? "pip" : "");
  return element("span", "die pips", ...Array.from({ length: 9 }, spot));
}

function drawActions(game, pick) {
  const options = game.isPersonToPlay && !game.roll ? game.box.diceOptions(game.position) : [];
  const next = seatName(game, (game.seat + 1) % game.seats.length);
  let text = options.length ? `Roll ${diceText(options[0])}` : "Shut";
  if (game.isOver) text = "Play again";
  else if (game.isTurnOver) text = next === "You" ? "Your turn" : `${next}'s turn`;
  else if (!game.isPersonToPlay) text = `${seatName(game, game.seat)} plays…`;
  setText("primary", text);
  // A button that is truly disabled would drop the keyboard's focus.
  const canGoOn = game.isTurnOver || (game.isPersonToPlay && (!pick || pick.isLegal));
  byId("primary").setAttribute("aria-disabled", !canGoOn);
  byId("one-die").hidden = options.length < 2;
  byId("hint").setAttribute("aria-disabled", !game.isPersonToPlay);
}

/** Hides the hint for null. `take` is called with the choice that is tapped. */
export function drawHint(hint, take) {
  byId("hints").hidden = !hint;
  byId("hint").setAttribute("aria-expanded", Boolean(hint));
  if (!hint) return;
  const hasRivals = hint.options[0].winChance !== null;
  byId("to-win").hidden = !hasRivals;
  setText("to-win", hint.isEstimate ? "To win, about" : "To win");
  const rows = hint.options.map(({ choice, winChance, expectedScore, shutChance }, rank) => {
    const text = Array.isArray(choice) ? [...choice].reverse().join("+") : diceText(choice);
    const button = element("button", "", text, rank ? "" : element("span", "badge", "best"));
    button.addEventListener("click", () => take(choice));
    const score = expectedScore < 1e5 ? expectedScore.toFixed(2) : expectedScore.toExponential(2);
    const cells = [button, ...(hasRivals ? [percent(winChance)] : []), score, percent(shutChance)];
    return element("tr", "", ...cells.map((cell) => element("td", "", cell)));
  });
  byId("hint-rows").replaceChildren(...rows);
}

function statusText(game) {
  const name = seatName(game, game.seat);
  const rolled = `${name} rolled ${(game.roll ?? game.missed)?.join(" and ")}.`;
  const score = game.box.score(game.position);
  if (game.isTurnOver) {
    const ending = game.open
      ? `${rolled} No move: the turn scores ${score}.`
      : `${name} shut the box!`;
    return game.isOver && game.seats.length > 1 ? `${ending} ${resultText(game)}` : ending;
  }
  const lives = game.box.hasLives ? ` Lives: ${game.lives}.` : "";
  if (game.missed) return `${rolled} No move, but the turn goes on.${lives}`;
  if (game.roll) return `${rolled}${game.isPersonToPlay ? " Pick tiles to shut." : ""}${lives}`;
  return `${name === "You" ? "Your" : `${name}'s`} roll. The open tiles score ${score}.${lives}`;
}

function resultText(game) {
  const names = game.winners.map((seat) => seatName(game, seat));
  if (names.length > 1) return `${new Intl.ListFormat("en").format(names)} tie.`;
  return names[0] === "You" ? "You win!" : `${names[0]} wins.`;
}
