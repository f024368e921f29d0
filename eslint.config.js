import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { layout } from "./scripts/lint-imports.js";

const DOMAIN =
  "users cards settings items typing inventory receipts blueprints crafters places activities jobs projects kinds wear passing-days exchange";

/** In import order: each imports only from those before it. */
const HOST_FREE = [
  "core",
  "rules",
  "ledger",
  "model",
  ...DOMAIN.split(" ").map((name) => `domain/${name}`),
  "commands",
  "queries",
];
const LAYERS = [
  ...HOST_FREE,
  "foundry",
  "systems",
  "applications",
  "chat",
  "world-check",
  "api",
  "hooks",
  "start",
  "main",
];

const HOST_GLOBALS =
  "game ui canvas foundry CONFIG Hooks Roll Actor Item ChatMessage fromUuid fromUuidSync document window";

const RULESET_FOLDERS = {
  regex: "/rules/(?!(contract|kit|forecast|registry)(/|$))",
  message: "Go through the registry.",
};

const DOMAIN_FOLDER = { regex: "/domain/", message: "Read through queries/, and write through commands/." };

const ASSIGNMENT_IN_EXPRESSION = {
  selector: ":matches(AssignmentExpression, UpdateExpression):not(ExpressionStatement > *, ForStatement > *)",
  message: "Give the assignment a line of its own.",
};

export default defineConfig(
  { ignores: ["dist", "lib", "coverage", ".cache"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] } },
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["docs/examples/*.js"], languageOptions: { globals: { Hooks: "readonly" } } },
  { files: ["src/**"], rules: { "@typescript-eslint/explicit-module-boundary-types": "error" } },
  { files: ["test/**/*.test.ts"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
  {
    files: ["src/**"],
    plugins: { local: { rules: { layout } } },
    rules: {
      "local/layout": ["error", LAYERS],
      "no-restricted-imports": ["error", { patterns: [RULESET_FOLDERS] }],
      "no-nested-ternary": "error",
      "no-restricted-syntax": ["error", ASSIGNMENT_IN_EXPRESSION],
    },
  },
  {
    files: ["applications", "chat", "api"].map((layer) => `src/${layer}/**`),
    rules: { "no-restricted-imports": ["error", { patterns: [RULESET_FOLDERS, DOMAIN_FOLDER] }] },
  },
  {
    files: HOST_FREE.map((layer) => `src/${layer}/**`),
    rules: { "no-restricted-globals": ["error", ...HOST_GLOBALS.split(" ")] },
  },
);
