import { fileURLToPath } from "node:url";
import { build, type Rolldown } from "vite";

/** One script, unminified, that leaves the entry's exports in `Module`. */
export async function bundleHeadless(): Promise<string> {
  const entry = fileURLToPath(new URL("entry.ts", import.meta.url));
  const built = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, minify: false, target: "es2023", lib: { entry, formats: ["iife"], name: "Module" } },
  });
  return ([built].flat()[0] as Rolldown.RolldownOutput).output[0].code;
}
