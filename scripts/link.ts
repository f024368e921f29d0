import { existsSync, watch } from "node:fs";
import { lstat, readdir, rm, symlink } from "node:fs/promises";
import { join, resolve } from "node:path";
import manifest from "../module.json";
import { buildCode, buildModule, COPIED, DIST, ROOT } from "./build";

const SETTLE_MS = 150;

async function linkInto(folder: string): Promise<string> {
  const modules = [join(folder, "Data", "modules"), join(folder, "modules")].find(existsSync);
  if (!modules) throw new Error(`${folder} is not a Foundry data folder: it has no Data/modules or modules in it.`);
  const link = join(modules, manifest.id);
  const existing = await lstat(link).catch(() => undefined);
  if (existing && !existing.isSymbolicLink()) throw new Error(`${link} is an installed copy. Move it away first.`);
  await buildModule({ linked: true });
  await rm(link, { force: true });
  await symlink(DIST, link, "junction");
  return link;
}

/** Watches each folder by itself, since Node 20's recursive watch loses a file that an editor replaces. */
async function watchSources(changed: () => void): Promise<void> {
  for (const top of ["src", ...COPIED].map((name) => join(ROOT, name))) {
    if (!(await lstat(top)).isDirectory()) continue;
    const inside = (await readdir(top, { recursive: true })).map((name) => join(top, name));
    for (const path of [top, ...inside]) if ((await lstat(path)).isDirectory()) watch(path, changed);
  }
}

async function main(): Promise<void> {
  const [folder] = process.argv.slice(2);
  if (!folder) throw new Error("Usage: npm run link -- FOUNDRY_DATA_FOLDER");
  const link = await linkInto(resolve(process.env.INIT_CWD ?? ".", folder));
  let timer: NodeJS.Timeout | undefined;
  let builds = Promise.resolve();
  const rebuild = (): void => {
    builds = builds
      .then(() => buildCode({ linked: true }))
      .then(() => console.log("Rebuilt. Reload Foundry's page."), console.error);
  };
  await watchSources(() => {
    clearTimeout(timer);
    timer = setTimeout(rebuild, SETTLE_MS);
  });
  console.log(`Linked ${link}. Watching for changes; press Ctrl+C to stop.`);
}

await main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
