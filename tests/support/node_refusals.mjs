// For each code of a refusal, the JavaScript twin of the call in coded.py.

export function refusals({ Game, StudyPlay, createBox, versus }) {
  const box = createBox({ tiles: 4 });
  const rows = createBox({ tiles: 3, rows: 2 });
  const save = new Game(box, { seed: 1 }).save();
  const loaded = (changes) => Game.load(JSON.stringify({ ...JSON.parse(save), ...changes }));
  function game(...rolls) {
    const made = new Game(box);
    for (const roll of rolls) made.enterRoll(roll);
    return made;
  }
  function study(roll, moves = [], hints = null) {
    const play = new StudyPlay({ box, open: [3], rolls: [roll] }, { hints });
    for (const move of moves) play.shut(move);
    return play;
  }
  function canoga(...steps) {
    const made = new versus.Game(versus.canoga(box));
    for (const step of steps) made[made.currentRoll ? "shut" : "enterRoll"](step);
    return made;
  }
  return {
    "name-missing": () => new Game(box, { players: [" "] }),
    "name-too-long": () => new Game(box, { players: ["a".repeat(101)] }),
    "name-not-plain": () => new Game(box, { players: ["a\n"] }),
    "totals-miscounted": () => new Game(box, { players: 2, startingTotals: [5] }),
    "total-past-ending": () => new Game(box, { ending: { until: 4 }, startingTotals: [5] }),
    "game-over": () => game([6, 6]).roll(),
    "roll-stands": () => game([2, 1]).roll(),
    "roll-first": () => game().shut([1]),
    "nothing-to-undo": () => game().undo(),
    "total-entered": () => game(8),
    "dice-not-allowed": () => game().roll(3),
    "impossible-total": () => box.moves({ roll: 13 }),
    "impossible-faces": () => game([7, 1]),
    "faces-miscounted": () => game([1, 1, 1]),
    "faces-needed": () => createBox({ tiles: 6, moves: "thai" }).moves({ roll: 8 }),
    "no-such-tile": () => box.shut({ roll: 5 }, [5]),
    "tile-twice": () => box.shut({ roll: 4 }, [2, 2]),
    "tile-too-often": () => createBox({ tiles: [1, 2, 2] }).shut({ roll: 6 }, [2, 2, 2]),
    "impossible-board": () => rows.score({ open: ["1f"] }),
    "already-shut": () => box.shut({ open: [1], roll: 3 }, [1, 2]),
    "empty-move": () => box.shut({ roll: 3 }, []),
    "not-a-move": () => game([2, 1]).shut([1, 4]),
    "move-covered": () => rows.shut({ roll: 3 }, ["3b"]),
    "not-a-miss": () => box.miss({ roll: 2 }),
    "turn-over": () => box.choose("easy", { roll: 12 }),
    "roll-again": () => createBox({ tiles: 4, lives: 1 }).choose("easy", { roll: 12 }),
    "must-reopen": () => canoga([1, 1], [2], [6, 6], [1, 1], [2], [1, 1], [1]),
    "wrong-reopening": () => canoga([1, 1], [2], [1], [1], [6, 6], [1, 1]).reopen([1]),
    "nothing-to-reopen": () => canoga([2, 2], [4], [6, 6], [1, 1]).reopen([4]),
    "study-won": () => study(3, [[3]]).shut([3]),
    "study-lost": () => study(4).pick(),
    "no-move-to-undo": () => study(3).undo(),
    "no-hint-needed": () => study(3, [[3]]).hint(),
    "no-hints-left": () => study(3, [], 0).hint(),
    "save-unreadable": () => Game.load(" "),
    "save-of-other-kind": () => StudyPlay.load(save),
    "save-too-new": () => loaded({ version: 99 }),
    "save-damaged": () => loaded({ actions: 1 }),
    "save-altered": () => loaded({ seed: 2 }),
  };
}
