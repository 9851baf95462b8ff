export * from "./box.js";
export * from "./game.js";
export * from "./studies.js";
