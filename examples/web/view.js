// Draws a game. Whatever comes from the export is set as text, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);

const View = (() => {
  const MOST_COLUMNS = 12;
  // Where a face's pips lie in a grid of three by three.
  const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

  const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
  const diceText = (count) => (count === 1 ? "1 die" : `${count} dice`);
  const seatName = (cpu) => (cpu ? cpu[0].toUpperCase() + cpu.slice(1) : "You");

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function moveText(strategy, mask) {
    const tiles = strategy.tiles(mask).sort((a, b) => b.number - a.number);
    return tiles.map((tile) => tile.label).join(" + ");
  }

  /** What stays the same for as long as the export does. */
  function build({ exported }) {
    const columns = exported.rules.tiles.length;
    const lines = Math.ceil(columns / MOST_COLUMNS);
    const buttons = [...exported.tiles.entries()]
      .sort(([, a], [, b]) => b.row - a.row || a.column - b.column)
      .map(([bit, tile]) => {
        const button = element("button", tile.row ? "tile back" : "tile", tile.number);
        button.dataset.bit = bit;
        button.setAttribute("aria-label", `Tile ${tile.label}`);
        return button;
      });
    byId("tiles").replaceChildren(...buttons);
    byId("tiles").style.setProperty("--columns", Math.ceil(columns / lines));
    byId("tiles").style.setProperty("--digits", String(exported.rules.tiles.at(-1)).length);
    byId("seats").classList.toggle("long", exported.boards[exported.start].score > 999999);
    byId("rules").textContent = exported.description;
    byId("hint-figure").textContent =
      { score: "Expected score", shut: "Chance to shut", maximize: "Expected utility" }[
        exported.goal
      ] ?? `Chance of ${exported.goal.split(":")[1]} or less`;
    for (const option of byId("opponent").options) {
      option.disabled = option.value !== "" && !exported.cpus[option.value];
      if (option.disabled) option.text += " (export with --cpus)";
    }
  }

  /** `picked` is a mask of the tiles that the seat has picked but not yet shut. */
  function draw(game, picked, showsHint) {
    drawSeats(game);
    drawTiles(game, picked);
    drawDice(game);
    drawEquation(game, picked);
    drawActions(game, picked, showsHint);
    drawHints(game, showsHint);
    setText("status", statusText(game));
    setText("seed", String(game.seed));
  }

  /** Screen readers repeat a live region whenever it is written, even with the same text. */
  function setText(id, text) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }

  function drawSeats(game) {
    const seats = game.cpus.map((cpu, seat) => {
      const isPlaying = seat === game.seat && !game.isTurnOver;
      const score = isPlaying ? game.strategy.score(game.mask) : game.scores[seat];
      const item = element("li", "", seatName(cpu), element("b", "score", score ?? "–"));
      item.classList.toggle("playing", isPlaying);
      item.classList.toggle("winner", game.isOver && game.winners.includes(seat));
      return item;
    });
    byId("seats").replaceChildren(...seats);
  }

  function drawTiles(game, picked) {
    const canPick = game.isPersonToPlay && game.roll;
    const completions = canPick ? game.choices.filter((move) => (move & picked) === picked) : [];
    for (const button of byId("tiles").children) {
      const tile = 1 << button.dataset.bit;
      const isUseful = picked & tile || completions.some((move) => move & tile);
      button.disabled = !(game.mask & tile);
      button.setAttribute("aria-disabled", !canPick);
      button.setAttribute("aria-pressed", Boolean(picked & tile));
      button.classList.toggle("useless", Boolean(canPick && !isUseful));
    }
  }

  function drawDice(game) {
    // Left alone while the roll stands, so that the dice tumble only once.
    const shown = `${game.seed} ${game.seat} ${game.rollsPlayed} ${game.roll}`;
    if (byId("dice").dataset.shown === shown) return;
    byId("dice").dataset.shown = shown;
    const { dice, faces } = game.strategy.exported.rules;
    const blanks = Array.from({ length: dice }, () => element("span", "die blank"));
    byId("dice").replaceChildren(...(game.roll?.map((face) => die(face, faces)) ?? blanks));
  }

  function die(face, faces) {
    if (faces > PIPS.length) return element("span", "die", face);
    const place = (_, spot) => element("i", PIPS[face - 1].includes(spot) ? "pip" : "");
    return element("span", "die pips", ...Array.from({ length: 9 }, place));
  }

  function drawEquation(game, picked) {
    const isLegal = Boolean(game.roll) && game.choices.includes(picked);
    const rolled = total(game.roll ?? []);
    const made = total(game.strategy.tiles(picked).map((tile) => tile.number));
    const written = moveText(game.strategy, picked);
    let text = `${written} = ${made}, not ${made > rolled ? rolled : "allowed"}`;
    if (!game.roll || game.isTurnOver) text = "";
    else if (isLegal) text = `${written} = ${made}`;
    else if (made < rolled) text = picked ? `${written} + ? = ${rolled}` : `? = ${rolled}`;
    setText("equation", text);
    byId("equation").className = isLegal ? "legal" : made >= rolled ? "wrong" : "";
  }

  function drawActions(game, picked, showsHint) {
    const canRoll = game.isPersonToPlay && !game.roll;
    const canShut = game.isPersonToPlay && !canRoll && game.choices.includes(picked);
    let text = canRoll ? `Roll ${diceText(Math.max(...game.choices))}` : "Shut";
    if (game.isOver) text = "Play again";
    else if (game.isTurnOver) text = game.cpus[1] ? `${seatName(game.cpus[1])}'s turn` : "Your turn";
    else if (!game.isPersonToPlay) text = `${seatName(game.cpus[game.seat])} plays…`;
    setText("primary", text);
    // A button that is truly disabled would drop the keyboard's focus.
    byId("primary").setAttribute("aria-disabled", !(canRoll || canShut || game.isTurnOver));
    byId("one-die").hidden = !(canRoll && game.choices.length > 1);
    byId("hint").setAttribute("aria-disabled", !game.isPersonToPlay);
    byId("hint").setAttribute("aria-expanded", showsHint);
  }

  function drawHints(game, showsHint) {
    byId("hints").hidden = !showsHint;
    const { strategy, mask, roll } = game;
    const toWin = showsHint && game.cpus.length > 1 && game.choiceOf("hard");
    const rows = (showsHint ? strategy.ranking(mask, roll) : []).map(([choice, value]) => {
      const button = element("button", "", roll ? moveText(strategy, choice) : diceText(choice));
      button.dataset.choice = choice;
      const badge = choice === toWin ? element("span", "badge", "best to win") : "";
      const figure = valueText(strategy.exported.goal, value);
      return element("tr", "", element("td", "", button, badge), element("td", "", figure));
    });
    byId("hint-rows").replaceChildren(...rows);
  }

  function valueText(goal, value) {
    const style = goal === "score" || goal === "maximize" ? "decimal" : "percent";
    const notation = Math.abs(value) < 1e9 ? "standard" : "scientific";
    const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
    return value.toLocaleString("en", { style, notation, ...digits });
  }

  function statusText(game) {
    const name = seatName(game.cpus[game.seat]);
    const rolled = game.roll ? `${name} rolled ${game.roll.join(" + ")}.` : "";
    if (game.isTurnOver) {
      const score = game.scores[game.seat];
      const ending = game.mask ? `${rolled} No move: ${score} left.` : `${name} shut the box!`;
      return game.isOver && game.cpus.length > 1 ? `${ending} ${resultText(game)}` : ending;
    }
    if (game.roll) return game.isPersonToPlay ? `${rolled} Pick tiles to shut.` : rolled;
    const target = game.seat ? ` The score to beat is ${game.scores[0]}.` : "";
    return (game.isPersonToPlay ? "Your roll." : `${name} to roll.`) + target;
  }

  function resultText({ winners, cpus }) {
    if (winners.length > 1) return "It's a tie.";
    return cpus[winners[0]] ? `${seatName(cpus[winners[0]])} wins.` : "You win!";
  }

  return { build, draw };
})();
