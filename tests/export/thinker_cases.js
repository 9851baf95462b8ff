// What test_thinker.py runs in a page.

import { Game, StbError, createBox, rate } from "../../js/src/index.js";
import { Thinker } from "../../js/src/worker/thinker.js";

const thinker = new Thinker();
const newGame = () => new Game(createBox("standard"), { players: 2, seed: 42 });
const game = newGame();
const endless = new Game(createBox("double-shutter"), { players: 2, rounds: 7, seed: 42 });

async function failure(work) {
  try {
    await work();
    return null;
  } catch (error) {
    return [error instanceof StbError ? "StbError" : error.name, error.message];
  }
}

export async function answers() {
  const twin = newGame();
  const [ours, theirs] = [[], []];
  for (const [method, argument] of [
    ["step", "hard"],
    ["hint", { goal: "shut" }],
    ["choose", "easy"],
    ["playTurn", "hard"],
    ["playTurn", "level:2"],
    ["review"],
  ]) {
    ours.push(await thinker[method](game, argument));
    theirs.push(twin[method](argument));
  }
  ours.push(await thinker.rate([game, game], 1, { costliest: 1 }), game.save());
  theirs.push(rate([twin, twin], 1, { costliest: 1 }), twin.save());
  return [ours, theirs];
}

export async function whyNots() {
  game.enterRoll([5, 4]);
  const hints = [await thinker.hint(game), game.hint()];
  const asked = hints.map((hint) => [[9], [5, 4], [2, 4, 3], undefined].map(hint.whyNot));
  return [...asked, await failure(() => hints[0].whyNot([8]))];
}

export async function hintsForPairs() {
  const box = createBox({ tiles: 6, moves: (_, tiles) => tiles.length === 2 });
  const pairs = new Game(box, { seed: 1 });
  pairs.roll();
  return [await thinker.hint(pairs), pairs.hint()];
}

export async function cancelling() {
  let ended = 0;
  class Counted extends Worker {
    terminate() {
      ended++;
      super.terminate();
    }
  }
  const counting = new Thinker(() => new Counted("/js/src/worker/worker.js", { type: "module" }));
  const [busy, waiting] = [new AbortController(), new AbortController()];
  const asked = [busy, waiting].map(({ signal }) =>
    failure(() => counting.step(endless, "hard", { signal })),
  );
  const spared = counting.choose(game, "hard");
  waiting.abort();
  const endedForWaiting = ended;
  busy.abort();
  const names = (await Promise.all(asked)).map(([name]) => name);
  return [names, endedForWaiting, ended, await spared, endless.actions.length];
}

export async function closing() {
  const asked = failure(() => thinker.hint(endless));
  thinker.close();
  return [(await asked)[0], endless.hintsUsed, await thinker.choose(game, "normal")];
}

export async function movingOn() {
  const asked = failure(() => thinker.step(game, "hard"));
  game.roll();
  return [await asked, game.actions.length];
}

export function refusalOfAFinishedGame() {
  game.playTurn("easy");
  game.playTurn("easy");
  return thinker.hint(game).catch(({ code, facts }) => [code, facts]);
}

const REFUSED = {
  "unknown CPU": () => thinker.step(game, "expert"),
  function: () => thinker.step(game, () => 2),
  "misspelt option": () => thinker.hint(game, { gaol: "shut" }),
  "misspelt signal": () => thinker.step(game, "hard", { singal: AbortSignal.abort() }),
  "misspelt signal to review": () => thinker.review(game, { singal: AbortSignal.abort() }),
  "bare signal": () => thinker.hint(game, AbortSignal.abort()),
  "bare signal to choose": () => thinker.choose(game, "hard", AbortSignal.abort()),
  controller: () => thinker.playTurn(game, "hard", { signal: new AbortController() }),
  "null options": () => thinker.rate(game, 0, null),
  address: () => new Thinker("/js/src/worker/worker.js"),
  "no game": () => thinker.hint(game.box),
  "no game to rate": () => thinker.rate([game.box]),
  "lost script": () => new Thinker(() => new Worker("/lost.js")).hint(game),
  "no script": () => new Thinker(() => new Worker()).hint(game),
};

export const refusal = (name) => failure(REFUSED[name]);
