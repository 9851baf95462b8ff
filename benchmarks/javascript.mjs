// Times an exported module for javascript.py: Hard's first decision, and then a warm hint.
// Usage: node javascript.mjs MODULE STANDINGS

const HINTS = 20_000;

const { default: box } = await import(process.argv[2]);
const position = { roll: [4, 5], standings: JSON.parse(process.argv[3]) };

function seconds(work, times = 1) {
  const start = performance.now();
  for (let left = times; left--;) work();
  return (performance.now() - start) / 1000 / times;
}

const first = seconds(() => box.choose("hard", position));
const warm = Math.min(...[1, 2].map(() => seconds(() => box.hint(position), HINTS)));
console.log(first, warm, box.hint(position).options[0].winChance);
