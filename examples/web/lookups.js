// Reads an exported strategy. No rule of the game is stated here: every answer is looked up.
"use strict";

class Strategy {
  constructor(exported) {
    this.exported = exported;
  }

  static canRead(exported) {
    return exported?.format === "stb-strategy" && exported.version === 1;
  }

  /** A BigInt, since digit scores can be too long for a number. */
  score(mask) {
    return BigInt(this.exported.boards[mask].score);
  }

  tiles(mask) {
    return this.exported.tiles.filter((_, bit) => mask & (1 << bit));
  }

  rollKey(roll) {
    if (this.exported.roll_key === "faces") return [...roll].sort((a, b) => b - a).join("+");
    return String(roll.reduce((total, face) => total + face));
  }

  /** Pairs of a choice and its value, best first: moves for a roll, else numbers of dice. */
  ranking(mask, roll) {
    const board = this.exported.boards[mask];
    return roll ? (board.moves[this.rollKey(roll)] ?? []) : board.dice;
  }

  choices(mask, roll) {
    return this.ranking(mask, roll).map(([choice]) => choice);
  }

  /** A CPU's table, if it was exported. `scoreToBeat` is undefined in the first seat. */
  cpu(name, scoreToBeat) {
    const table = this.exported.cpus[name];
    if (!table || name !== "hard") return table;
    return scoreToBeat === undefined ? table.first : table.second[scoreToBeat];
  }

  /** A table lists only the choices that aren't the first of the ranking. */
  choiceOf(cpu, mask, roll) {
    const own = roll ? cpu.moves[mask]?.[this.rollKey(roll)] : cpu.dice[mask];
    return own ?? this.choices(mask, roll)[0];
  }
}
