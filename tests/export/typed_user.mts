// A user of the exported module, which .ci/javascript checks and then runs.

import box, { StbError, boxes, dailySeed, freshSeed, studies } from "./shutbox.mjs";
import {
  Game,
  StudyPlay,
  StudyProgress,
  createBox,
  dailyStudy,
  presets,
  rate,
} from "./shutbox.mjs";
import type { Board, Box, Hint, Standings } from "./shutbox.mjs";

function expect(found: unknown, right: unknown): void {
  if (JSON.stringify(found) !== JSON.stringify(right)) throw new Error(`${found} isn't ${right}`);
}

function playTurn(rules: Box, standings: Standings, seed: number): number {
  let board: Board = { ...rules.start(), standings };
  for (let number = 0; board.open.length; number++) {
    const dice: number = rules.choose("normal", board);
    const rolled = { ...board, roll: rules.roll({ seed, number, dice }) };
    const hasMove = rules.moves(rolled).length > 0;
    const next = hasMove ? rules.shut(rolled, rules.choose("easy", rolled)) : rules.miss(rolled);
    if (!next) break;
    board = next;
  }
  return rules.score(board);
}

const standings = { totals: [12, 0, 9], seat: 1, roundsLeft: 2 };
const position = { open: [1, 3, 6, 8], roll: [4, 5], standings };
const moves: number[][] = box.moves(position);
const hint: Hint<number[]> = box.hint(position);
const chance: number | null | undefined = hint.options[0]?.winChance;
const dice: number | null = box.hint({ open: [1] }).best;
const reason: string | null = box.pick(position, [1]).reason;
const labels: string[][] = boxes[1].moves({ roll: [1, 1] });
expect([moves.flat(), typeof chance, dice, reason], [[1, 8, 3, 6], "number", 1, null]);
expect(labels, [["2f"]]);

for (const rules of boxes) {
  const ended: Standings = { totals: [0, 0], seat: 0, ending: { elimination: 45 } };
  expect(playTurn(rules, ended, dailySeed()) + playTurn(rules, ended, freshSeed()) >= 0, true);
}
for (const study of studies) {
  const first: number[] | null = study.box.studyHint(study).move;
  expect(first, study.box.solveStudy(study).moves[0]);
}

const rows: string[] = new Game(createBox("double-shutter")).board.open;
const odd: Box<number> = createBox({ dice: [6, [1, 1, 4]], moves: (_, some) => some.length < 2 });
expect([rows.length, createBox({ ...odd.settings, lives: 1 }).hasLives], [18, true]);
expect(
  presets.map((name) => createBox(name).name),
  presets,
);

const play = new StudyPlay(dailyStudy("2026-01-05"), { hints: 20 });
while (!play.isOver) play.shut(play.hint().move ?? []);
const progress = studies.reduce((done, study) => done.complete(study), new StudyProgress());
expect([play.isWon, StudyProgress.load(progress.save()).completed.length], [true, 40]);

const match = new Game(box, { players: 2, seed: 1, startingTotals: [0, 5] });
while (!match.isOver) match.playTurn("level:10");
const level: number = rate(match, "Player 2", { costliest: 1 }).level;
expect([level, match.startingTotals], [10, [0, 5]]);

// Each slip is caught both by the checker and by the module.
const slips = [
  // @ts-expect-error There is no such CPU.
  () => box.choose("tough", position),
  // @ts-expect-error Moves need a roll.
  () => box.moves({ open: [1] }),
  // @ts-expect-error The field is `roundsLeft`.
  () => box.score({ standings: { totals: [0], seat: 0, rounds_left: 1 } }),
  // @ts-expect-error A roll is no string.
  () => box.hint({ roll: "8" }),
  // @ts-expect-error There is no such scoring.
  () => createBox({ scoring: "pips" }),
  // @ts-expect-error The option is `players`.
  () => new Game(box, { seats: 2 }),
];
for (const slip of slips) {
  let refusal: unknown;
  try {
    slip();
  } catch (error) {
    refusal = error;
  }
  expect(refusal instanceof StbError && typeof refusal.code, "string");
}
