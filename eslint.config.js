import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** Lowest first. A layer imports only from those before it. */
const LAYERS = ["rules", "ledger", "workshop", "foundry", "systems", "ui"];
const HOST_FREE = ["rules", "ledger", "workshop"];
const HOST_GLOBALS =
  "game ui canvas foundry CONFIG Hooks Roll Actor Item ChatMessage fromUuid fromUuidSync document window";

function layerRules(layer, place) {
  const above = [...LAYERS.slice(place + 1), "main", "test"];
  const patterns = [{ regex: `^(\\.\\./)+(${above.join("|")})(/|$)`, message: "Imports point down the layers only." }];
  // Outside its own folder, a ruleset is known only through the interface.
  if (place) patterns.push({ regex: "/rules/(ashen-age|futurepath|assembly)", message: "Go through the registry." });
  return {
    files: [`src/${layer}/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns }],
      ...(HOST_FREE.includes(layer) && { "no-restricted-globals": ["error", ...HOST_GLOBALS.split(" ")] }),
    },
  };
}

export default defineConfig(
  { ignores: ["dist", "lib", "coverage", ".cache"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] } },
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["docs/examples/*.js"], languageOptions: { globals: { Hooks: "readonly" } } },
  { files: ["src/**"], rules: { "@typescript-eslint/explicit-module-boundary-types": "error" } },
  { files: ["test/**/*.test.ts"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
  LAYERS.map(layerRules),
);
