// The package's first solve of a form, in a new process. It prints the value and the CPU's seconds.
// Usage: node benchmarks/first_solve.mjs FORM TILES

import { createBox } from "../js/src/index.js";
import { formNamed, solve } from "../js/src/versus/index.js";

const [name, tiles] = process.argv.slice(2);
const start = process.cpuUsage();
const value = solve(formNamed(name, createBox({ tiles: Number(tiles) }))).value();
const { user, system } = process.cpuUsage(start);
console.log(value, (user + system) / 1e6);
