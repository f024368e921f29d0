import { execFileSync } from "node:child_process";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "vite";
import { ROOT } from "./build";

const LIB = join(ROOT, "lib");

/** Node's own module resolution wants a file's whole name, which the compiler leaves as the source wrote it. */
async function completeImports(folder: string): Promise<void> {
  for (const name of await readdir(folder, { recursive: true })) {
    if (!name.endsWith(".d.ts")) continue;
    const file = join(folder, name);
    const whole = (path: string): string =>
      existsSync(join(dirname(file), `${path}.d.ts`)) ? `${path}.js` : `${path}/index.js`;
    await writeFile(file, (await readFile(file, "utf8")).replace(/(?<=from "|import\(")\.[^"]*/g, whole));
  }
}

/** Writes `make-and-mend/rules`, and the types of it and of the API. */
export async function buildLibrary(): Promise<void> {
  await rm(LIB, { recursive: true, force: true });
  const lib = { entry: "src/rules/index.ts", formats: ["es" as const], fileName: "rules" };
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    build: { outDir: LIB, minify: false, lib },
  });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json"], { cwd: ROOT, stdio: "inherit" });
  await completeImports(join(LIB, "types"));
}
