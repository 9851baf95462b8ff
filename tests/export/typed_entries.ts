// A user of every entry of the installed package, whose types .ci/javascript checks.

import { Game, StudyPlay, createBox, dailyStudy, load } from "shut-the-box-core";
import type { GameSnapshot } from "shut-the-box-core";
import { Thinker } from "shut-the-box-core/thinker";
import * as versus from "shut-the-box-core/versus";
import type * as worker from "shut-the-box-core/worker";

export const nothing: typeof worker = {};

const game = new Game(createBox(), { players: 2, ending: { firstTo: 2 } });
const { snapshot, subscribe } = game;
export const now: GameSnapshot<number> = snapshot();
export const stop: () => void = subscribe(({ moves }) => moves[0] && game.shut(moves[0]));
export const gaveUp: boolean = game.giveUp().givesUp;
export const left: number | null = new StudyPlay(dailyStudy()).snapshot().hintsLeft;
// @ts-expect-error A snapshot is frozen.
now.roundsWon.push(1);
// @ts-expect-error It holds no seed.
export const seed = now.seed;

const canoga = new versus.Game(versus.canoga(createBox()), {
  boards: [[1, 2], game.board],
  seat: 1,
});
const thinker = new Thinker();
canoga.shut((await thinker.hint(canoga)).best);
export const texts: string[] = (await thinker.playTurn(canoga, "hard")).map(({ text }) => text);
export const tiles: number[][] = canoga.moves.map((move) =>
  "reopen" in move ? move.reopen : move,
);
export const value: number = versus.solve(canoga.form).value([1], [2]);
// @ts-expect-error Head to head has no giving up.
canoga.giveUp();

const opened = load(canoga.save());
export const seats: number[] =
  opened instanceof versus.Game ? opened.winners : opened instanceof Game ? opened.out : [];
await thinker.rate([game, canoga]);
