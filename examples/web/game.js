// One round, for one seat or two. It knows nothing of the page.
"use strict";

class Game {
  /** `cpus` has a CPU's name for each seat, or null for the person's. */
  constructor(strategy, cpus, seed, isDaily) {
    Object.assign(this, { strategy, cpus, seed, isDaily, scores: [] });
    this.startTurn(0);
  }

  startTurn(seat) {
    Object.assign(this, { seat, mask: this.strategy.exported.start, roll: null, rollsPlayed: 0 });
  }

  get isTurnOver() {
    return this.scores.length > this.seat;
  }

  get isOver() {
    const isInstantWin = this.strategy.exported.rules.instant_win && this.mask === 0;
    return this.scores.length === this.cpus.length || isInstantWin;
  }

  get isPersonToPlay() {
    return !this.isTurnOver && !this.cpus[this.seat];
  }

  get winners() {
    const isLowest = (seat) => this.scores.every((score) => this.scores[seat] <= score);
    return [...this.scores.keys()].filter(isLowest);
  }

  /** The legal moves for the roll or, before it, the allowed numbers of dice. */
  get choices() {
    return this.isTurnOver ? [] : this.strategy.choices(this.mask, this.roll);
  }

  /** What a CPU would choose in this seat, if it was exported. */
  choiceOf(name) {
    const cpu = this.strategy.cpu(name, this.scores[0]);
    return cpu && this.strategy.choiceOf(cpu, this.mask, this.roll);
  }

  /** Make one of `choices`. */
  play(choice) {
    if (this.roll) {
      Object.assign(this, { mask: this.mask ^ choice, roll: null });
      this.rollsPlayed += 1;
    } else {
      this.roll = Dice.roll({
        seed: this.seed,
        round: 0,
        seat: this.isDaily ? 0 : this.seat,
        number: this.rollsPlayed,
        dice: choice,
        faces: this.strategy.exported.rules.faces,
      });
    }
    if (this.mask === 0 || !this.choices.length) this.scores.push(this.strategy.score(this.mask));
  }
}
