// Runs one script of build/wasm/ in Pyodide under Node. The job comes from in_pyodide.py.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { runtime, stdlib, mounts, env, argv } = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const { info } = JSON.parse(await readFile(join(runtime, "pyodide-lock.json"), "utf8"));

// With no packages in the lock file, nothing can be fetched from Pyodide's CDN.
const pyodide = await loadPyodide({
  stdLibURL: stdlib,
  lockFileContents: { info, packages: {} },
  packageBaseUrl: runtime,
  env,
});
for (const [inside, outside] of Object.entries(mounts)) pyodide.mountNodeFS(inside, outside);

try {
  process.exitCode = await pyodide.runPythonAsync(`
import gc, sys
gc.enable()
sys.argv = ${JSON.stringify(argv)}
sys.path.insert(0, "/build")
await __import__(sys.argv[0]).main() or 0
`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
