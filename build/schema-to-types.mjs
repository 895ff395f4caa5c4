/** Turns the JSON Schema on standard input into TypeScript. */

import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const declarations = await compile(JSON.parse(await text(process.stdin)), "Boundary", {
  bannerComment: "// Made from pyrules/replies by `make types`. Do not edit.",
  additionalProperties: false,
  unknownAny: false,
  style: { printWidth: 100 },
});
process.stdout.write(declarations);
