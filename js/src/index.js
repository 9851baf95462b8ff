export { StbError } from "./base/checks.js";
export { makeBox, makeStudies } from "./box.js";
export { dailySeed, freshSeed } from "./rules/dice.js";
