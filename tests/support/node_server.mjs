// Answers node_module.py: a line names a module, a box's settings, an expression and its arguments.

import { createInterface } from "node:readline";
import { refusals } from "./node_refusals.mjs";
import * as steps from "./node_steps.mjs";

const kept = {};
const latest = {};
for await (const line of createInterface({ input: process.stdin })) {
  const [url, settings, expression, args] = JSON.parse(line);
  const module = await import(url);
  if (settings && settings !== latest.settings)
    Object.assign(latest, { settings, box: module.createBox(JSON.parse(settings)) });
  const box = settings ? latest.box : module.default;
  const scope = { module, box, args, kept, refusals, ...steps };
  let answer;
  try {
    const run = new Function(...Object.keys(scope), `return ${expression}`);
    answer = { result: run(...Object.values(scope)) ?? null };
  } catch (error) {
    const isRefusal = error instanceof module.StbError;
    answer = isRefusal
      ? { refusal: [error.message, error.code, error.facts] }
      : { crash: error.stack };
  }
  console.log(JSON.stringify(answer));
}
