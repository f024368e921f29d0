import { defineConfig } from "vite";

/** Foundry names its render hooks after the window classes. */
const CLASS_NAMES = { class: true, function: false };

export default defineConfig({
  publicDir: false,
  build: {
    target: "es2023",
    outDir: "dist/scripts",
    sourcemap: true,
    // The libraries in the bundle ask that their notices go with it.
    license: { fileName: "LICENSES.md" },
    reportCompressedSize: false,
    lib: { entry: "src/main.ts", formats: ["es"] },
    rolldownOptions: {
      preserveEntrySignatures: "strict",
      output: {
        chunkFileNames: "[name]-[hash].js",
        minify: {
          compress: { keepNames: CLASS_NAMES },
          mangle: { keepNames: CLASS_NAMES },
          codegen: { removeWhitespace: true },
        },
        comments: false,
        // No chunk imports the entry, which would run twice on a host that adds a query to its address.
        codeSplitting: { groups: [{ name: "core", tags: ["$initial"] }] },
      },
    },
  },
});
