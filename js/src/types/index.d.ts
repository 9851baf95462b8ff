export * from "./box.js";
export * from "./game.js";
export * from "./load.js";
export * from "./studies.js";
