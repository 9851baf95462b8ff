// A game of some rounds between some seats. It knows nothing of the page.
// Tiles are known by their place in `tiles`, since two may be equal, and a set of them is a mask.

import { dailySeed } from "./shutbox.mjs";

export class Game {
  /** `seats` has "person" or a CPU's name for each seat. */
  constructor(box, { seats, rounds, isDaily, seed }) {
    Object.assign(this, { box, seats, rounds, isDaily, seed: isDaily ? dailySeed() : seed });
    Object.assign(this, { tiles: box.rows.flat(), totals: seats.map(() => 0), turn: -1 });
    this.nextTurn();
  }

  nextTurn() {
    const turn = ++this.turn;
    this.round = Math.floor(turn / this.seats.length);
    this.seat = turn % this.seats.length;
    this.open = 2 ** this.tiles.length - 1;
    this.lives = this.box.start().lives;
    // `roll` awaits a move, and `missed` had none.
    Object.assign(this, { roll: null, missed: null, rollsMade: 0, isTurnOver: false });
  }

  /** What the module is asked about. */
  get position() {
    const { totals, seat, lives, roll } = this;
    const standings = { totals, seat, roundsLeft: this.rounds - this.round - 1 };
    return { open: this.tilesOf(this.open), lives, roll, standings };
  }

  get isPersonToPlay() {
    return !this.isTurnOver && this.seats[this.seat] === "person";
  }

  get isInstantWin() {
    return this.box.instantWin && this.seats.length > 1 && !this.open;
  }

  get isOver() {
    const isLastTurn = this.turn === this.rounds * this.seats.length - 1;
    return this.isInstantWin || (this.isTurnOver && isLastTurn);
  }

  get winners() {
    if (this.isInstantWin) return [this.seat];
    return [...this.totals.keys()].filter((seat) => this.totals[seat] === Math.min(...this.totals));
  }

  tilesOf(mask) {
    return this.tiles.filter((_, place) => (mask >> place) & 1);
  }

  /** The mask of some open tiles. */
  maskOf(tiles) {
    let mask = 0;
    for (const tile of tiles) {
      const free = this.open & ~mask;
      mask |= 1 << this.tiles.findIndex((other, place) => other === tile && (free >> place) & 1);
    }
    return mask;
  }

  throwDice(dice) {
    const { box, seed, round } = this;
    const seat = this.isDaily ? 0 : this.seat;
    this.roll = box.roll({ seed, round, seat, number: this.rollsMade++, dice });
    this.missed = null;
    if (box.moves(this.position).length) return;
    const after = box.miss(this.position);
    Object.assign(this, { missed: this.roll, roll: null, lives: after?.lives ?? 0 });
    if (!after) this.endTurn();
  }

  shut(mask) {
    const { lives } = this.box.shut(this.position, this.tilesOf(mask));
    Object.assign(this, { open: this.open ^ mask, lives, roll: null });
    if (!this.open) this.endTurn();
  }

  endTurn() {
    this.totals[this.seat] += this.box.score(this.position);
    this.isTurnOver = true;
  }
}
