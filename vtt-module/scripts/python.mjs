/** Starts Pyodide from the bundle's own folder. No other file knows that Python is there. */

/** @import { PyodideAPI } from "pyodide" */

/**
 * @typedef {object} Python
 * @property {(op: string, params?: unknown) => any} call  Throws a `RulesError` on bad input.
 * @property {(wheelUrl: string | URL) => Promise<any>} install  Installs and loads a rule pack.
 */

/**
 * @typedef {{message: string, field: string, problem: string, details: Record<string, string>}}
 *   Refusal
 */

const RUNTIME = new URL("../runtime/", import.meta.url).href;
const WHEELS = new URL("../wheels/", import.meta.url).href;
const PURE_WHEEL = /^(\w[\w.]*)-[\w.!+]+(-\d\w*)?-[\w.]+-none-any\.whl$/;
const SUSPICIOUSLY_SLOW_MS = 8000;

const STAGES = [
  "pydantic_core",
  "pydantic.main",
  "pyrules.bridge",
  "pyrules.grid",
  "pyrules.engine",
];

/** Input that the rules refuse. */
export class RulesError extends Error {
  /** @param {Refusal} refusal */
  constructor({ message, field, problem, details }) {
    super(message);
    this.name = "RulesError";
    this.field = field;
    this.problem = problem;
    this.details = details;
  }
}

/**
 * Rejects with the reason if Python cannot start.
 * @param {{game?: string | null}} [options]  `game` is imported now instead of on its first call.
 * @returns {Promise<Python>}
 */
export async function startPython({ game } = {}) {
  const pyodide = await startRuntime();
  // What a start makes lives for good, so the collector need not look at it, now or later.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  await nextTask();
  await loadPackage(pyodide, "pyrules");
  await importInStages(
    pyodide,
    game ? [...STAGES, "pyrules.host.calls", `pyrules.${game}.game`] : STAGES,
  );
  gc.freeze();
  gc.enable();
  const bridge = pyodide.pyimport("pyrules.bridge").call;

  /** @type {Python["call"]} */
  function call(op, params = {}) {
    const { result, error } = JSON.parse(bridge(String(op), toJson(params)));
    if (error) throw new RulesError(error);
    return result;
  }

  /** @type {Python["install"]} */
  async function install(wheelUrl) {
    return call("packs.load", { distribution: await installWheel(pyodide, wheelUrl) });
  }

  await nextTask();
  return { call, install };
}

/** @returns {Promise<PyodideAPI>} */
async function startRuntime() {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${RUNTIME}pyodide.mjs`);
  let timer;
  // Pyodide only logs WebAssembly that will not load, and then waits for ever.
  /** @type {Promise<never>} */
  const brokenWasm = new Promise((_resolve, reject) => {
    const compile = () => WebAssembly.compileStreaming(download(`${RUNTIME}pyodide.asm.wasm`));
    timer = setTimeout(() => compile().catch(reject), SUSPICIOUSLY_SLOW_MS);
  });
  try {
    return await Promise.race([
      loadPyodide({
        indexURL: RUNTIME,
        packageBaseUrl: WHEELS,
        env: { PYDANTIC_DISABLE_PLUGINS: "1" },
      }),
      brokenWasm,
    ]);
  } catch (cause) {
    // Python's own exit says nothing of a missing standard library.
    await download(`${RUNTIME}python_stdlib.zip`);
    throw new Error(`Pyodide did not start: ${reasonOf(cause)}`, { cause });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Installs a wheel of the bundle and those it needs, as micropip recorded them in the lock file.
 * @param {PyodideAPI} pyodide
 * @param {string} name
 */
async function loadPackage(pyodide, name) {
  /** @type {string[]} */
  const errors = [];
  await pyodide.loadPackage(name, { messageCallback() {}, errorCallback: (e) => errors.push(e) });
  if (errors.length) throw new Error(errors.slice(0, 2).join(" "));
}

/**
 * One at a time, so that the page can draw and take input in between.
 * @param {PyodideAPI} pyodide
 * @param {string[]} modules
 */
async function importInStages(pyodide, modules) {
  for (const name of modules) {
    await nextTask();
    try {
      pyodide.pyimport(name);
    } catch (cause) {
      throw new Error(`${name} could not be imported: ${reasonOf(cause)}`, { cause });
    }
  }
}

/**
 * @param {PyodideAPI} pyodide
 * @param {string | URL} wheelUrl
 * @returns {Promise<string>} The name of the distribution.
 */
async function installWheel(pyodide, wheelUrl) {
  try {
    const url = new URL(wheelUrl, document.baseURI);
    const file = decodeURIComponent(url.pathname.split("/").at(-1) ?? "");
    const name = PURE_WHEEL.exec(file)?.[1];
    if (!name) throw new Error("a pack is a pure-Python wheel, named like x-1.0-py3-none-any.whl");
    if (Object.hasOwn(pyodide.lockfile.packages, name.toLowerCase().replace(/[_.]+/g, "-"))) {
      throw new Error(`it would replace the bundle's own ${name}`);
    }
    const [response] = await Promise.all([download(url), loadPackage(pyodide, "micropip")]);
    pyodide.FS.writeFile(`/tmp/${file}`, new Uint8Array(await response.arrayBuffer()));
    await pyodide.pyimport("micropip").install.callKwargs(`emfs:/tmp/${file}`, { deps: false });
    return name;
  } catch (cause) {
    throw new Error(`${wheelUrl} was not installed: ${reasonOf(cause)}`, { cause });
  }
}

/** @param {string | URL} url */
async function download(url) {
  const response = await fetch(url).catch((cause) => {
    throw new Error(`${url} could not be reached`, { cause });
  });
  if (!response.ok) throw new Error(`${url} answered with HTTP ${response.status}`);
  return response;
}

/**
 * JSON as Python reads it. `JSON.stringify` alone turns NaN into null, which Python might accept.
 * @param {unknown} params
 */
function toJson(params) {
  try {
    const json = JSON.stringify(params);
    if (json === undefined) throw new TypeError(`it is a ${typeof params}`);
    if (!json.includes("null")) return json;
    const mark = `number${Math.random()}:`;
    const marked = JSON.stringify(params, (_key, value) =>
      typeof value === "number" && !Number.isFinite(value) ? `${mark}${value}` : value,
    );
    return marked === json ? json : marked.replace(new RegExp(`"${mark}(.+?)"`, "g"), "$1");
  } catch (cause) {
    throw new TypeError(`params: cannot be written as JSON (${reasonOf(cause)})`, { cause });
  }
}

/**
 * One line that says what went wrong: a traceback's last, any other message's first.
 * @param {any} error
 */
function reasonOf(error) {
  const lines = String(error?.message ?? error)
    .trim()
    .split("\n");
  return lines.at(error?.name === "PythonError" ? -1 : 0);
}

/** Unlike a timer, a message is not slowed down in a background tab. */
function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
