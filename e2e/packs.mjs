/** Builds rule packs' wheels, as their authors would. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, ROOT } from "./browser.mjs";

const OUT = join(DIST, "test-packs");
const EXAMPLE = join(ROOT, "examples/shove");

export const SHOVE = join(OUT, "pyrules_shove-1.0-py2.py3-none-any.whl");
export const BROKEN = join(OUT, "pyrules_broken-1.0-py2.py3-none-any.whl");

export function buildPacks() {
  const broken = join(OUT, "broken");
  const project = readFileSync(join(EXAMPLE, "pyproject.toml"), "utf8");
  mkdirSync(broken, { recursive: true });
  writeFileSync(join(broken, "pyproject.toml"), project.replaceAll("shove", "broken"));
  writeFileSync(join(broken, "pyrules_broken.py"), "PACK = 1 / 0\n");
  for (const cwd of [EXAMPLE, broken]) {
    const command = ["-m", "hatchling", "build", "--target", "wheel", "--directory", OUT];
    execFileSync(join(ROOT, ".venv/bin/python"), command, { cwd, stdio: "pipe" });
  }
}
