/** A rule set as `module_data.py` writes it. The terms are those of `_rules/table.py`. */
export interface TableData {
  name: string | null;
  description: string;
  numbers: number[];
  columns: number;
  /** A score is built tile by tile, as score * shift + points. */
  points: number[];
  shifts?: number[];
  /** Each die's faces and, unless they are all 1, their weights. */
  dice: { faces: number[]; weights?: number[] }[];
  /** A board is low when the loads of its exposed tiles add up to the limit or less. */
  low: { loads: number[]; limit: number; dice: number[] };
  /** For each number of dice, the weight of each roll's key: "8" or, if faces matter, "5+3". */
  outcomes: Record<number, Record<string, number>>;
  facesMatter?: boolean;
  /** For each key, in canonical order. */
  moves: Record<string, number[]>;
  /** Of the moves that need other tiles to be shut first. */
  footprints?: Record<number, number>;
  /** A move on the full board must hold one of these tiles. */
  openers?: number;
  lives?: number;
  earnsLives?: boolean;
  instantWin?: boolean;
  tooLargeToMatch?: boolean;

  // The rest only words a picker's equations and reasons.
  /** By the faces in the dice's order: what tiles may add up to, and how the faces make it. */
  results?: Record<string, [number, string][]>;
  unlucky?: number[];
  mostTiles?: number;
  /** The name of a kind of move that is more than adding up. */
  kindOfMove?: string;
}

/** A built-in study: its table's place in a list, its id, title, lesson, mask and rolls. */
export type StudyData = [number, string, string, string, number, number[]];
