// What the tests' expressions may call, for work that takes more than a line.

export function everyReason(box, position, choices) {
  if (position.goal === "jumbled") position.goal = (score) => ((score % 50) * 7) % 50;
  const hint = box.hint(position);
  return [hint.reason, ...choices.map(hint.whyNot)];
}

export function isRefused(work) {
  try {
    work();
    return false;
  } catch (error) {
    return error.name === "StbError";
  }
}

export function emptyEveryList(value) {
  if (typeof value === "object" && value) Object.values(value).forEach(emptyEveryList);
  if (Array.isArray(value)) value.length = 0;
}

export const solvedPack = (studies, pack) =>
  studies
    .filter((study) => study.pack === pack)
    .map((study) => ({
      ...study,
      box: study.box.description,
      solution: study.box.solveStudy(study),
    }));

export const progressFacts = (progress, studies) => [
  progress.completed,
  progress.unlocked,
  progress.completedIn("advanced"),
  progress.unlockedIn("advanced"),
  studies.map((study) => progress.isUnlocked(study)),
];

/** The hints on one kind of host, and the kernel's passes that they ran. */
export function hintsOn(host, box, positions) {
  const real = WebAssembly;
  const used = new Set();
  function Instance(...given) {
    const passes = Object.entries(new real.Instance(...given).exports).map(([name, pass]) => [
      name,
      (...addresses) => (used.add(name), pass(...addresses)),
    ]);
    return { exports: Object.fromEntries(passes) };
  }
  function NoMemory() {
    throw new RangeError("out of memory");
  }
  globalThis.WebAssembly = {
    whole: { Module: real.Module, Memory: real.Memory, Instance },
    "no memory": { Module: real.Module, Memory: NoMemory, Instance },
    "no WebAssembly": undefined,
  }[host];
  try {
    return [positions.map(box.hint), [...used].sort()];
  } finally {
    globalThis.WebAssembly = real;
  }
}

export function playedOut(game, cpu) {
  while (!game.isOver) game.playTurn(cpu);
  return game;
}

/** What a save holds once it is opened and saved again, or else the code of its refusal. */
export function savedAgain({ StbError, load, saveStudy }, text) {
  try {
    const opened = load(text);
    return JSON.parse(opened.save?.() ?? saveStudy(opened));
  } catch (error) {
    if (error instanceof StbError) return error.code;
    throw error;
  }
}
