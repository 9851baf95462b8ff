// Compiles passes.ts into src/solver/kernel_bytes.js. With --check, it only compares the two.

import { readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const stored = new URL("../src/solver/kernel_bytes.js", import.meta.url);
const source = readFileSync(new URL("passes.ts", import.meta.url), "utf8");
const { error, stderr, binary } = await asc.compileString(source, {
  optimizeLevel: 3,
  converge: true,
  enable: ["simd"],
  runtime: "stub",
  importMemory: true,
  noExportMemory: true,
  noAssert: true,
});
if (error) throw new Error(`passes.ts doesn't compile:\n${stderr}`);

const text = `// kernel/passes.ts as WebAssembly, in base 64. \`npm run kernel\` writes this file.

export const KERNEL =
  "${Buffer.from(binary).toString("base64")}";
`;
if (!process.argv.includes("--check")) writeFileSync(stored, text);
else if (readFileSync(stored, "utf8") !== text) {
  throw new Error("src/solver/kernel_bytes.js is out of date: run `npm run kernel`");
}
