// Answers node_module.py: a line names a module, an expression and its arguments.

import { createInterface } from "node:readline";
import { refusals } from "./node_refusals.mjs";
import * as steps from "./node_steps.mjs";

const kept = {};
for await (const line of createInterface({ input: process.stdin })) {
  const [url, expression, args] = JSON.parse(line);
  const module = await import(url);
  const scope = { module, box: module.default, args, kept, refusals, ...steps };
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
