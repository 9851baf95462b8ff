import type { Board, Box, BuiltInStudy, Pick, Roll, Study, StudyHint, Tile } from "./box.js";
import type { Followed, Frozen } from "./game.js";

export type Pack = BuiltInStudy["pack"];

/** A study with the rules that it is played by. */
export interface BoxedStudy<T extends Tile = Tile> extends Study {
  readonly box: Box<T>;
  readonly id?: string | null | undefined;
  readonly title?: string | null | undefined;
  /** What the study teaches. */
  readonly lesson?: string | null | undefined;
}

/** A study with every field filled in. */
export interface FullStudy<T extends Tile = Tile> {
  box: Box<T>;
  open: T[];
  lives: number;
  rolls: (number | number[])[];
  id: string | null;
  title: string | null;
  lesson: string | null;
}

/** Both built-in packs, each with its easiest study first. */
export const studies: readonly BuiltInStudy[];

/** The same study for everyone on a date, for ever; by default, today's. Sundays are the hardest. */
export function dailyStudy(date?: Date | string): FullStudy<number>;

/** The study with its rules and wording, for `loadStudy` or for Python's `Study.from_json`. */
export function saveStudy(study: BoxedStudy): string;

/** A study saved here or in Python. */
export function loadStudy(text: string): FullStudy;

type StudyField =
  | ("board" | "played" | "missed" | "rollsLeft" | "currentRoll" | "moves")
  | ("isWon" | "isLost" | "isOver" | "hintsUsed" | "hintsLeft");

/** An attempt at one moment, under its own names. */
export type StudySnapshot<T extends Tile = Tile> = {
  readonly [Name in StudyField]: Frozen<StudyPlay<T>[Name]>;
};

export interface StudyPlay<T extends Tile = Tile> extends Followed<StudySnapshot<T>> {}

/** One attempt at a study. A refused action throws an `StbError` and changes nothing. */
export class StudyPlay<T extends Tile = Tile> {
  /** `hints` is the most that may be given. */
  constructor(study: BoxedStudy<T>, options?: { readonly hints?: number | null | undefined });
  /** Continues an attempt saved here or in Python. Its moves are replayed and checked. */
  static load(text: string): StudyPlay;
  /** The study and the attempt, for `load` or for Python's `StudyPlay.from_json`. */
  save(): string;

  readonly study: FullStudy<T>;
  readonly board: Board<T>;
  /** The moves so far, one for each roll that was used and not `missed`. */
  readonly played: T[][];
  /** The places in `study.rolls` of those that had no move, and were used up by a life. */
  readonly missed: number[];
  /** The rolls not yet used, the current one first. One that loses the study stays here. */
  readonly rollsLeft: Roll[];
  /** The roll that awaits a move; null once the study is over. */
  readonly currentRoll: Roll | null;
  readonly moves: T[][];
  readonly isWon: boolean;
  /** Whether tiles are open with no move to play. Only a hint tells of a loss to come. */
  readonly isLost: boolean;
  readonly isOver: boolean;
  /** Neither undo nor restart gives hints back. */
  readonly hintsUsed: number;
  /** Null if there is no budget. */
  readonly hintsLeft: number | null;

  /** What a tile picker needs to show for the current roll, given the tiles picked so far. */
  pick(tiles?: readonly Tile[]): Pick<T>;
  shut(tiles: readonly Tile[]): T[];
  /** Takes back the last move, and any lives spent since. */
  undo(): T[];
  restart(): void;
  /**
   * A winning move, or the way back to one, and counts the hint. `reason` says why, a sentence or
   * two to a line. It is null with two rows or lives, and where the reasoning is too long.
   */
  hint(): StudyHint<T> & { reason: string | null };
}

/** Each pack's first study is open from the start, and each completed one opens the next. */
export class StudyProgress {
  /** Takes built-in studies, or their ids. */
  constructor(completed?: readonly (BoxedStudy | string)[]);
  /** Progress saved here or in Python. */
  static load(text: string): StudyProgress;
  save(): string;
  toJSON(): { completed: string[]; unlocked: string[] };

  /** The ids of the completed studies, in the order of `studies`. */
  readonly completed: string[];
  /** The ids of the basic pack's open studies. */
  readonly unlocked: string[];
  completedIn(pack: Pack): string[];
  /** The ids of a pack's open studies, completed ones included. */
  unlockedIn(pack: Pack): string[];
  isUnlocked(study: BoxedStudy | string): boolean;
  /** New progress, with one more study completed. This one is unchanged. */
  complete(study: BoxedStudy | string): StudyProgress;
}
