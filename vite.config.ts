import { defineConfig } from "vitest/config";

const BROWSER_TESTS = ["test/browser/**/*.test.ts", "test/host/sandbox/*.test.ts"];

export default defineConfig({
  // Foundry may be served under a route prefix, so chunks find each other by relative paths.
  base: "./",
  publicDir: false,
  build: {
    target: "es2023",
    outDir: "dist/scripts",
    sourcemap: true,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: "src/main.ts",
      // Lazy chunks take what they share straight from the entry, so one file loads before the game is ready.
      preserveEntrySignatures: false,
      output: {
        entryFileNames: "main.js",
        chunkFileNames: "[name]-[hash].js",
        codeSplitting: { groups: [{ name: "core", tags: ["$initial"] }] },
      },
    },
  },
  test: {
    globalSetup: "test/build.setup.ts",
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.ts"], exclude: BROWSER_TESTS, testTimeout: 120_000 } },
      {
        test: {
          name: "browser",
          include: BROWSER_TESTS,
          testTimeout: 240_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
