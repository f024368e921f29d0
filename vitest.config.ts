import { availableParallelism } from "node:os";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const BROWSER_TESTS = ["test/browser/**/*.test.ts", "test/host/sandbox/*.test.ts"];
const SLOW_TESTS = ["test/**/*.{full,long}.test.ts"];
/** The GM's editors. To keep `npm test` under five minutes, both of their runs are in `test:full`. */
const EDITOR_TESTS = ["test/browser/{activities,blueprints,importing,places,presets,recipes}.test.ts"];

/** Those that read or write dnd5e's own data. They run once more under its version 6. */
const DND5E_TESTS = [
  "test/domain/{items,wear}/*.test.ts",
  "test/domain/kinds/{crafting,products,trade}.test.ts",
  "test/systems/{dnd5e-play,host}.test.ts",
  "test/foundry/contracts.test.ts",
];

/** These register rulesets or adapters, or replace globals, so each gets a process of its own. */
const ISOLATED_TESTS = ["test/rules/{basics,contract,wear}.test.ts", "test/systems/index.test.ts"];

/** Other files share their process, and with it the module's bundle, the browser and code that is already compiled. */
function project(name: string, test: TestProjectInlineConfiguration["test"]): TestProjectInlineConfiguration {
  // The default size of the young heap has the tests collect garbage for a tenth of their time.
  const execArgv = ["--max-semi-space-size=64", "--single-threaded-gc"];
  return { test: { name, isolate: false, execArgv, testTimeout: 120_000, ...test } };
}

function browser(
  generation: 13 | 14,
  theme: "dark" | "light",
  files: TestProjectInlineConfiguration["test"] = {},
): TestProjectInlineConfiguration {
  const timeouts = { testTimeout: 240_000, hookTimeout: 120_000, expect: { poll: { timeout: 15_000 } } };
  return project("browser", { include: BROWSER_TESTS, provide: { generation, theme }, ...timeouts, ...files });
}

/** With more, a process would play too few commands to be sure of the rare ones. */
const shards = Math.min(4, availableParallelism());

/** By `--mode`: `npm test`, `npm run test:full` and `npm run test:model`. */
const SUITES: Record<string, TestProjectInlineConfiguration[]> = {
  test: [
    browser(13, "dark", { exclude: [...SLOW_TESTS, ...EDITOR_TESTS] }),
    project("unit", { include: ["test/**/*.test.ts"], exclude: [...BROWSER_TESTS, ...SLOW_TESTS, ...ISOLATED_TESTS] }),
    project("unit-isolated", { include: ISOLATED_TESTS, isolate: true }),
  ],
  full: [
    project("all-cases", { include: ["test/**/*.full.test.ts"], exclude: BROWSER_TESTS }),
    project("dnd5e-6", { include: DND5E_TESTS, env: { DND5E_VERSION: "6" } }),
    browser(14, "light"),
    browser(13, "dark", { name: "editors-v13", include: EDITOR_TESTS }),
  ],
  model: Array.from({ length: shards }, (_, shard) =>
    project(`model-${shard}`, { include: ["test/**/*.long.test.ts"], provide: { shard, shards } }),
  ),
};

export default defineConfig(({ mode }) => ({
  test: { globalSetup: "test/build.setup.ts", maxWorkers: availableParallelism(), projects: SUITES[mode] },
}));
