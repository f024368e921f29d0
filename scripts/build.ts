import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { marked } from "marked";
import { build, type Rolldown } from "vite";
import manifest from "../module.json";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const DIST = join(ROOT, "dist");
export const COPIED = ["templates", "styles", "lang", "LICENSE"];

/** A journal page that names a page of the manual is filled from it, so the two cannot disagree. */
async function fillPages(entry: Record<string, unknown>): Promise<void> {
  for (const page of (entry.pages ?? []) as Record<string, unknown>[]) {
    const markdown = await readFile(join(ROOT, String(page.manual)), "utf8");
    // The page has its own title, and links between files lead nowhere in a journal.
    const content = await marked(markdown.replace(/^# .*/, "").replace(/\[([^\]]+)\]\((?!https?:)[^)]+\)/g, "$1"));
    page.text = { format: 1, content };
    delete page.manual;
  }
}

/** A release's manifest says where it and its updates are, which only the repository that publishes it knows. */
function addresses(): Record<string, string> {
  const { GITHUB_REPOSITORY: repository, GITHUB_SERVER_URL: server } = process.env;
  if (!repository || !server) return {};
  const url = `${server}/${repository}`;
  return {
    url,
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/v${manifest.version}/${manifest.id}.zip`,
  };
}

/** Foundry reads a linked module's manifest once, so there the entry keeps its name from build to build. */
export interface BuildOptions {
  linked?: boolean;
}

/**
 * All but the packs, which a running Foundry holds open. Gives the entry's path. Its name has a hash, as each chunk's
 * does, so that after an upgrade no browser runs a cached entry whose chunks are gone.
 */
export async function buildCode({ linked }: BuildOptions = {}): Promise<string> {
  const output = { entryFileNames: linked ? "main.js" : "main-[hash].js" };
  const built = await build({
    root: ROOT,
    logLevel: "warn",
    mode: "production",
    build: { rolldownOptions: { output } },
  });
  for (const name of COPIED) await cp(join(ROOT, name), join(DIST, name), { recursive: true });
  const [{ output: files }] = [built].flat() as [Rolldown.RolldownOutput];
  return `scripts/${files[0].fileName}`;
}

export async function buildModule(options?: BuildOptions): Promise<void> {
  await rm(DIST, { recursive: true, force: true });
  await mkdir(DIST);
  const esmodules = [await buildCode(options)];
  const released = { ...manifest, esmodules, ...addresses() };
  await writeFile(join(DIST, "module.json"), `${JSON.stringify(released, null, 2)}\n`);
  for (const { path } of manifest.packs) {
    await compilePack(join(ROOT, path), join(DIST, path), { transformEntry: fillPages });
  }
}
