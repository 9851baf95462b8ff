// Snapshots and listeners, and the package's objects in the frameworks' real state.
// test_frameworks.py runs this with node.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as stb from "../../js/src/index.js";
import * as versus from "../../js/src/versus/index.js";
import { Thinker } from "../../js/src/worker/thinker.js";

const { Game, StudyPlay, StudyProgress, createBox, rate, studies } = stb;
const require = createRequire(new URL("../../js/package.json", import.meta.url));
const [vue, mobx, immer] = ["vue", "mobx", "immer"].map(require);
const svelte = await import(pathToFileURL(require.resolve("svelte/internal/client")));

// Node has no web Worker. This one runs the worker's script here, and copies what passes as one does.
globalThis.self = {};
await import("../../js/src/worker/worker.js");
function startWorker() {
  const worker = { terminate() {} };
  worker.postMessage = (question) => {
    const data = structuredClone(question);
    setTimeout(() => {
      self.postMessage = (answer) => worker.onmessage?.({ data: structuredClone(answer) });
      self.onmessage({ data });
    });
  };
  return worker;
}

const SEED = 918273645;
const box = createBox({ tiles: 6 });
const newGame = () => new Game(box, { players: 2, rounds: 2, seed: SEED });
const newRace = () => new versus.Game(versus.race(box), { seed: SEED });

/** What a listener hears from now on. */
function heard(followed) {
  const snapshots = [];
  followed.subscribe((snapshot) => snapshots.push(snapshot));
  assert.equal(snapshots.pop(), followed.snapshot());
  return snapshots;
}

const isFrozen = (data) =>
  Object.isFrozen(data) && (typeof data !== "object" || Object.values(data ?? {}).every(isFrozen));

const CHANGES = [
  [newGame, "step playTurn hint countHint giveUp undo restart"],
  [newRace, "step playTurn hint undo restart"],
  [() => new StudyPlay(studies[0]), "shut hint undo shut restart"],
];
for (const [make, methods] of CHANGES) {
  test(`one new snapshot follows each of ${methods}`, () => {
    const game = make();
    const { snapshot, subscribe } = game;
    assert.deepEqual([snapshot, subscribe], [game.snapshot, game.subscribe]);
    const snapshots = heard({ snapshot, subscribe });
    for (const method of methods.split(" ")) {
      const before = snapshot();
      game[method]({ step: "easy", playTurn: "easy", shut: game.moves[0] }[method]);
      assert.equal(snapshots.length, 1);
      assert.equal(snapshots.pop(), snapshot());
      assert.notEqual(snapshot(), before);
      assert.ok(isFrozen(snapshot()));
      for (const [name, value] of Object.entries(snapshot())) assert.deepEqual(value, game[name]);
      assert.deepEqual(JSON.parse(JSON.stringify(game)), snapshot());
      assert.doesNotMatch(JSON.stringify([game, { ...game }]), new RegExp(`${SEED}|seed|checksum`));
    }

    const last = snapshot();
    game.restart();
    game.save();
    assert.throws(() => game.undo(), stb.StbError);
    assert.throws(() => game.shut([99]), stb.StbError);
    assert.equal(snapshot(), last);
    assert.deepEqual(snapshots, []);
  });
}

test("snapshots share what hasn't changed", () => {
  const game = newGame();
  game.playTurn("easy");
  const before = game.snapshot();
  game.roll();
  assert.equal(game.snapshot().actions[0], before.actions[0]);
  assert.equal(game.snapshot().turns[0], before.turns[0]);
});

test("each subscription is stopped by itself", () => {
  const game = newGame();
  let calls = 0;
  const count = () => calls++;
  const [stop] = [game.subscribe(count), game.subscribe(count)];
  stop();
  stop();
  game.roll();
  assert.equal(calls, 3);
  assert.throws(() => game.subscribe("draw"), /a listener must be a function, not "draw"/);
});

test("a listener may play, and the others hear of each change in order", () => {
  const game = new Game(createBox({ tiles: 1 }), { players: 12, rounds: 2, seed: SEED });
  game.subscribe(({ seat, isOver }) => seat === 0 || isOver || game.playTurn("easy"));
  const lengths = [];
  game.subscribe(({ turns }) => lengths.push(turns.length));
  assert.equal(game.playTurn("easy").seat, 0);
  assert.deepEqual(lengths, [...Array(13).keys()]);
});

test("a listener that throws keeps no other from hearing", () => {
  const game = newGame();
  game.subscribe(({ actions }) => assert.notEqual(actions.length, 1));
  const snapshots = heard(game);
  assert.throws(() => game.roll(), assert.AssertionError);
  game.undo();
  assert.equal(snapshots.length, 2);
});

for (const make of [newGame, newRace]) {
  test(`a thinker's moves are heard of in ${make.name}`, async () => {
    const [game, twin, thinker] = [make(), make(), new Thinker(startWorker)];
    const snapshots = heard(game);
    assert.deepEqual(await thinker.playTurn(game, "hard"), twin.playTurn("hard"));
    assert.deepEqual(await thinker.hint(game), twin.hint());
    assert.equal(snapshots.length, game.actions.length + 1);
  });

  test(`a review is rejected after a restart in ${make.name}, even on the same board`, async () => {
    const game = make();
    const play = (faces) => (game.enterRoll(faces), game.shut([5]));
    play([4, 1]);
    const review = new Thinker(startWorker).review(game);
    game.restart();
    play([3, 2]);
    await assert.rejects(review, /the game moved on/);
  });
}

test("a thinker finishes a long run of doubles", async () => {
  const dice = Array(2).fill({ 1: 2000, 2: 1 });
  const loaded = createBox({ tiles: 1, dice, doublesEarnLife: true, oneDie: "never" });
  const [game, twin] = [0, 1].map(() => new Game(loaded, { seed: 1 }));
  assert.deepEqual(await new Thinker(startWorker).playTurn(game, "easy"), twin.playTurn("easy"));
  assert.ok(game.actions.length > 256);
});

/** A Proxy around everything, however deep. */
function wrapped(value) {
  if (typeof value !== "object" || !value || Object.isFrozen(value)) return value;
  return new Proxy(value, { get: (...given) => wrapped(Reflect.get(...given)) });
}

const HOLDERS = {
  Vue: (value) => vue.ref({ value }).value.value,
  Svelte: (value) => svelte.proxy({ value }).value,
  MobX: (value) => mobx.observable({ value }).value,
  "Immer's draft": (value) => immer.createDraft({ value }).value,
  "Immer's result": (value) => immer.produce({}, (draft) => void (draft.value = value)).value,
  "a Proxy": wrapped,
};

/** Uses every kind of object and argument, each as `held` hands it back. */
async function useEverything(held) {
  const thinker = held(new Thinker(startWorker));
  const options = { players: ["A", "B"], seed: 1, ending: { firstTo: 1 }, startingTotals: [0, 1] };
  const game = held(new Game(held(createBox(held({ tiles: [1, 2, 3, 4, 5] }))), held(options)));
  const race = held(
    new versus.Game(held(versus.race(held(box))), held({ seed: 1, boards: [[1, 4, 5], [2]] })),
  );
  const results = [held(box).hint(held({ open: [1, 4, 5], roll: [3, 2] })).best];
  for (const one of [game, race]) {
    one.enterRoll(held([3, 2]));
    const hint = held(one.hint());
    results.push(one.pick(held([4])), hint.reason.text, hint.whyNot(held([1, 4]))?.text);
    results.push(one.shut(hint.best), await thinker.playTurn(one, "hard"), one.undo());
    results.push(await thinker.review(one), one.snapshot(), one.save(), one.newGame().players);
  }
  game.playTurn("easy");
  results.push(await thinker.hint(game, held({ goal: { atMost: 3 }, rivals: { 0: "easy" } })));
  results.push(rate(held([game])), await thinker.rate(held([game]), 0, held({ costliest: 1 })));
  thinker.close();

  const study = held(studies[0]);
  const play = held(new StudyPlay(study, held({ hints: 5 })));
  while (!play.isOver) play.shut(held(play.hint().move));
  const progress = held(new StudyProgress(held([]))).complete(held(play.study));
  results.push(play.save(), held(progress).save(), held(progress).isUnlocked(held(studies[1])));
  results.push(
    stb.saveStudy(study),
    studies[0].box.solveStudy(study),
    JSON.stringify(held(progress)),
  );
  return results;
}

const unheld = await useEverything((value) => value);
for (const [name, held] of Object.entries(HOLDERS))
  test(`everything works in ${name}`, async () =>
    assert.deepEqual(await useEverything(held), unheld));

test("Vue sees each change, whether it reads the game or its snapshot", async () => {
  const game = vue.ref(newGame());
  const [read, drawn] = [() => game.value, () => game.value.snapshot()].map((source) =>
    vue.computed(() => source().actions.length),
  );
  assert.deepEqual([read.value, drawn.value], [0, 0]);
  await new Thinker(startWorker).step(game.value, "easy");
  assert.deepEqual([read.value, drawn.value], [1, 1]);
});
