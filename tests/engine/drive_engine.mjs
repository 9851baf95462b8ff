// Plays a game through one engine process, as a JavaScript app would, and prints what it saw.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const engine = spawn(process.argv[2], ["-m", "stb_core", "engine"], {
  stdio: ["pipe", "pipe", "inherit"],
});
const lines = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
const exit = once(engine, "exit");

async function send(line) {
  engine.stdin.write(`${line}\n`);
  return JSON.parse((await lines.next()).value);
}

async function call(method, params) {
  const { result, error } = await send(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
  if (error) throw new Error(error.message);
  return result;
}

const errors = [await send("{oops"), await send("x".repeat(17 * 2 ** 20))];

let game = await call("new_game", { players: ["Zoë 🎲", "CPU"], seed: 2 ** 53 - 1 });
while (!game.is_over) {
  let action = { action: "play_turn", policy: "hard" };
  if (game.seat === 0) {
    const { best } = await call("hint", { mask: game.mask, roll: game.roll });
    action = { action: game.roll ? "shut" : "roll", ...best };
  }
  game = await call("play", { save: JSON.parse(game.save), actions: [action] });
}
const review = await call("review", { save: game.save });
const huge = await call("moves", { rules: { tiles: [9995, 9996, 9997, 9998, 9999], scoring: "digits" } });

engine.stdin.end();
const [status] = await exit;
const codes = errors.map(({ error }) => error.code);
console.log(JSON.stringify({ codes, save: game.save, review, score: huge.score_text, status }));
