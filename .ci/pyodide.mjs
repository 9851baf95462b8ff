// Installs the wheels beside this file in Pyodide, and runs the main.py beside it.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const here = fileURLToPath(new URL(".", import.meta.url));
const pyodide = await loadPyodide();
const wheels = readdirSync(`${here}wheels`).map((name) => `${here}wheels/${name}`);
await pyodide.loadPackage(wheels, { messageCallback() {} });
pyodide.mountNodeFS("/app", here);
try {
  pyodide.runPython(`
import sys, warnings
assert sys.platform == "emscripten"
warnings.simplefilter("error")
sys.path.insert(0, "/app")
import main
`);
} catch (error) {
  console.error(error.message); // Left to itself, node would print all of Pyodide's source.
  process.exitCode = 1;
}
