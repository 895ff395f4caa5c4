import js from "@eslint/js";
import globals from "globals";

const foundry = Object.fromEntries(
  ["canvas", "CONFIG", "CONST", "dnd5e", "foundry", "game", "Hooks", "PIXI", "ui"].map((name) => [
    name,
    "readonly",
  ]),
);

export default [
  { ignores: [".cache/", ".venv/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-lines": ["error", 400],
      "no-eval": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["vtt-module/**"],
    rules: {
      // tsc knows each host's globals, and checks them more closely.
      "no-undef": "off",
      "no-restricted-properties": [
        "error",
        { object: "crypto", property: "subtle", message: "It is missing on plain http." },
        { object: "crypto", property: "randomUUID", message: "It is missing on plain http." },
      ],
    },
  },
  {
    files: ["*.mjs", "build/**", "e2e/**", "tests/**"],
    languageOptions: { globals: globals.node },
  },
  { files: ["e2e/**"], languageOptions: { globals: { ...foundry, pyrules: "readonly" } } },
];
