import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { zipSync } from "fflate";
import manifest from "../module.json";
import { DIST, ROOT } from "./build";

/** Zips the build with the manifest at its root, as Foundry's installer expects. */
export async function writeZip(path = join(ROOT, `${manifest.id}.zip`)): Promise<string> {
  const files: Record<string, Uint8Array> = {};
  for (const name of await readdir(DIST, { recursive: true })) {
    const file = join(DIST, name);
    if ((await stat(file)).isFile()) files[name.replaceAll("\\", "/")] = await readFile(file);
  }
  await writeFile(path, zipSync(files));
  return path;
}
