/** Starts Pyodide from the bundle's own folder. No other file knows that Python is there. */

/** @import { PyodideAPI, Lockfile } from "pyodide" */

/**
 * @typedef {object} Python
 * @property {(op: string, params?: unknown) => any} call  Throws a `RulesError` on bad input.
 * @property {(wheelUrl: string | URL) => Promise<any>} install  Installs and loads a rule pack.
 */

const RUNTIME = new URL("../runtime/", import.meta.url).href;
const WHEELS = new URL("../wheels/", import.meta.url).href;
const PURE_WHEEL = /^(\w[\w.]*)-[\w.!+]+(-\d\w*)?-[\w.]+-none-any\.whl$/;

/** Input that the rules refuse. */
export class RulesError extends Error {
  /** @param {{message: string, field: string, problem: string, details: Record<string, string>}} error */
  constructor({ message, field, problem, details }) {
    super(message);
    this.name = "RulesError";
    this.field = field;
    this.problem = problem;
    this.details = details;
  }
}

/**
 * @param {{game?: string | null}} [options]  `game` is imported now instead of on its first call.
 * @returns {Promise<Python>}
 */
export async function startPython({ game } = {}) {
  const pyodide = await startRuntime();
  await loadPackages(pyodide, ["pyrules"]);
  for (const name of [
    "pydantic_core",
    "pydantic.main",
    "pyrules.bridge",
    game && `pyrules.${game}`,
  ]) {
    await nextTask();
    if (name) pyodide.pyimport(name);
  }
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

async function startRuntime() {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${RUNTIME}pyodide.mjs`);
  return loadPyodide({ indexURL: RUNTIME, packageBaseUrl: WHEELS });
}

/**
 * @param {PyodideAPI} pyodide
 * @param {string[]} names
 */
async function loadPackages(pyodide, names) {
  /** @type {string[]} */
  const errors = [];
  await pyodide.loadPackage(names, { messageCallback() {}, errorCallback: (e) => errors.push(e) });
  if (errors.length) throw new Error(errors.join(" "));
}

/**
 * @param {PyodideAPI} pyodide
 * @param {string | URL} wheelUrl
 * @returns {Promise<string>} The name of the distribution.
 */
async function installWheel(pyodide, wheelUrl) {
  const url = new URL(wheelUrl, document.baseURI);
  const file = decodeURIComponent(url.pathname.split("/").at(-1) ?? "");
  const name = PURE_WHEEL.exec(file)?.[1];
  if (!name) throw new Error(`${file} is not a pure-Python wheel (name-1.0-py3-none-any.whl).`);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched (HTTP ${response.status}).`);
  pyodide.FS.writeFile(`/tmp/${file}`, new Uint8Array(await response.arrayBuffer()));
  await loadPackages(pyodide, ["micropip"]);
  await pyodide.pyimport("micropip").install.callKwargs(`emfs:/tmp/${file}`, { deps: false });
  return name;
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
    const mark = `number${Math.random().toString(36).slice(2)}`;
    const marked = JSON.stringify(params, (_key, value) =>
      typeof value === "number" && !Number.isFinite(value) ? `${mark}${value}` : value,
    );
    if (!marked.includes(mark)) return json;
    return marked.replace(new RegExp(`"${mark}(.+?)"`, "g"), "$1");
  } catch (cause) {
    const [reason] = String(cause instanceof Error ? cause.message : cause).split("\n");
    throw new TypeError(`params: cannot be written as JSON (${reason})`, { cause });
  }
}

/** Lets the page draw and take input between two stages of the start. */
function nextTask() {
  return new Promise((resolve) => setTimeout(resolve));
}
