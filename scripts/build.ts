import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { marked } from "marked";
import { build } from "vite";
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

/** See `src/api/published.ts`. It only answers questions, so what the source loads on demand is left out. */
async function buildEarlyCopy(): Promise<void> {
  const lib = {
    entry: "src/early.ts",
    name: "MakeAndMendEarly",
    formats: ["iife" as const],
    fileName: () => "early.js",
  };
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    plugins: [{ name: "no-dynamic-imports", resolveDynamicImport: () => false }],
    build: { target: "es2023", outDir: join(DIST, "scripts"), emptyOutDir: false, reportCompressedSize: false, lib },
  });
}

/** All but the packs, which a running Foundry holds open. */
export async function buildCode(): Promise<void> {
  await build({ root: ROOT, logLevel: "warn", mode: "production" });
  await buildEarlyCopy();
  for (const name of COPIED) await cp(join(ROOT, name), join(DIST, name), { recursive: true });
}

export async function buildModule(): Promise<void> {
  await rm(DIST, { recursive: true, force: true });
  await mkdir(DIST);
  await buildCode();
  await writeFile(join(DIST, "module.json"), `${JSON.stringify({ ...manifest, ...addresses() }, null, 2)}\n`);
  for (const { path } of manifest.packs) {
    await compilePack(join(ROOT, path), join(DIST, path), { transformEntry: fillPages });
  }
}
