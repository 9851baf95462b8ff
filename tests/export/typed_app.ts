// An app on the installed package, which .ci/javascript checks, bundles, weighs and then runs.

import { Game, createBox } from "shut-the-box-core";

const box = createBox({ tiles: 12, scoring: "digits", oneDie: "required", instantWin: true });
const game = new Game(box, { players: ["You", "CPU"], rounds: 3, seed: 42 });
while (!game.isOver) {
  if (game.seat === 1) game.playTurn("hard");
  else if (game.currentRoll) game.shut(game.hint().best);
  else game.roll();
}
const open: number[] = game.board.open;
const loaded = Game.load(game.save());
const found = JSON.stringify([loaded.totals, loaded.places, open, loaded.review().turns.length]);
if (found !== "[[697334,19308836],[1,2],[1,7,10,12],6]")
  throw new Error(`the game ended with ${found}`);
