import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, extname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import type { Boot, Manifest } from "../browser/tab";
import { escapeHTML } from "../common/html";
import { pictureFor } from "./art";

export interface Reply {
  status: number;
  type: string;
  body: string | Buffer;
}

const BROWSER = fileURLToPath(new URL("../browser", import.meta.url));
const FONT_AWESOME = dirname(createRequire(import.meta.url).resolve("@fortawesome/fontawesome-free/package.json"));

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

const found = (extension: string, body: Reply["body"]): Reply => ({
  status: 200,
  type: TYPES[extension] ?? "text/plain; charset=utf-8",
  body,
});

export const refusal = (status: number, text: string): Reply => ({ ...found("", text), status });

let bundled: Promise<string> | undefined;

/** The browser client as one script. Hooks are named after classes, so it is not minified. */
export function bundleClient(): Promise<string> {
  return (bundled ??= build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    build: { write: false, minify: false, lib: { entry: join(BROWSER, "main.ts"), formats: ["es"] } },
  }).then((result) => {
    const [bundle] = [result].flat();
    if (!bundle || !("output" in bundle)) throw new Error("Vite gave no bundle of the stand-in's client.");
    return bundle.output[0].code;
  }));
}

function page(boot: Boot): string {
  const { id, title = id, styles = [] } = boot.manifest;
  const imports = styles.map((style) => {
    const { src, layer = "modules" } = typeof style === "string" ? { src: style } : style;
    return `@import url("/modules/${id}/${src}") layer(${layer});`;
  });
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHTML(`${boot.seat} · ${title} sandbox`)}</title>
<link rel="icon" href="/icons/sandbox.svg">
<style>
@layer reset, variables, elements, blocks, applications, compatibility, layouts, system, modules, exceptions;
@import url("/fontawesome/css/all.min.css") layer(variables);
@import url("/styles/foundry.css") layer(elements);
@import url("/styles/shell.css") layer(layouts);
@import url("/styles/entrances.css") layer(layouts);
${imports.join("\n")}
</style>
<script id="boot" type="application/json">${JSON.stringify(boot).replaceAll("<", "\\u003c")}</script>
<script type="module" src="/stand-in.js"></script>
</head>
<body class="vtt game theme-dark"></body>
</html>`;
}

async function fileIn(folder: string, path: string): Promise<Reply> {
  const file = resolve(folder, path);
  const body = file.startsWith(resolve(folder) + sep) ? await readFile(file).catch(() => undefined) : undefined;
  return body ? found(extname(file), body) : refusal(404, `There is no file ${path}.`);
}

export async function replyTo(
  url: URL,
  site: { seats: string[]; manifest: Manifest; moduleDir: string },
): Promise<Reply> {
  const { seats, manifest, moduleDir } = site;
  const path = decodeURIComponent(url.pathname);
  if (path === "/") {
    const seat = url.searchParams.get("user") ?? seats[0] ?? "";
    if (seats.includes(seat)) return found(".html", page({ seat, seats, manifest }));
    return refusal(404, `There is no seat "${seat}". The seats are ${seats.join(", ")}.`);
  }
  if (path === "/stand-in.js") return found(".js", await bundleClient());
  const folders = {
    [`/modules/${manifest.id}/`]: moduleDir,
    "/fontawesome/": FONT_AWESOME,
    "/styles/": join(BROWSER, "styles"),
  };
  const [prefix, folder] = Object.entries(folders).find(([start]) => path.startsWith(start)) ?? [];
  if (prefix && folder) return fileIn(folder, path.slice(prefix.length));
  return /\.(svg|webp|png|jpe?g|gif|avif)$/i.test(path) ? found(".svg", pictureFor(path)) : refusal(404, "Not found.");
}
