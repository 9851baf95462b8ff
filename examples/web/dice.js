// The library's seeded and daily dice, as docs/dice.md specifies them.
"use strict";

const Dice = (() => {
  const DICE_STREAM = 0;
  const wrap = (number) => BigInt.asUintN(64, number);

  function absorb(state, word) {
    state = wrap(state + BigInt(word) + 0x9e3779b97f4a7c15n);
    state = wrap((state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    state = wrap((state ^ (state >> 27n)) * 0x94d049bb133111ebn);
    return state ^ (state >> 31n);
  }

  function draw(...words) {
    return words.reduce(absorb, 0n);
  }

  /** Roll `number` of a seat's turn in a round, each counted from 0. */
  function roll({ seed, round, seat, number, dice, faces }) {
    const face = (die) => draw(seed, DICE_STREAM, round, seat, number, die) % BigInt(faces);
    return Array.from({ length: dice }, (_, die) => Number(face(die)) + 1);
  }

  /** The seed of a day, by the local calendar. */
  function dailySeed(date) {
    return date.getFullYear() * 10000 + (date.getMonth() + 1) * 100 + date.getDate();
  }

  function freshSeed() {
    return Number(crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n);
  }

  return { draw, roll, dailySeed, freshSeed };
})();
