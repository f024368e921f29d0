import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

// An ESLint rule for the layout of src/: imports follow the order of the layers, and no folders import each other.

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));

/** The path under src/ as a list of folders, such as ["domain", "items"]. A file at the top is a layer by itself. */
function foldersOf(path) {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const inside = relative(SOURCE, isFolder ? path : dirname(path));
  return inside ? inside.split(sep) : [relative(SOURCE, path).replace(/\.ts$/, "")];
}

function targetOf(file, specifier) {
  return specifier.startsWith(".") ? foldersOf(join(dirname(file), specifier)) : undefined;
}

/** The two folders at the depth where the paths part. A folder's own files count as one, beside its subfolders. */
function partingOf(from, to) {
  const depth = from.concat("").findIndex((folder, index) => folder !== to[index]);
  return [from, to].map((folders) => folders.slice(0, depth + 1).join("/"));
}

/** For each folder, the folders beside it that it imports. */
function readGraph() {
  const graph = new Map();
  for (const name of readdirSync(SOURCE, { recursive: true }).filter((entry) => entry.endsWith(".ts"))) {
    const file = join(SOURCE, name);
    for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
      const target = targetOf(file, fileName);
      if (!target) continue;
      const [from, to] = partingOf(foldersOf(file), target);
      if (from !== to) graph.set(from, new Set(graph.get(from)).add(to));
    }
  }
  return graph;
}

function reaches(graph, from, to, seen = new Set()) {
  if (from === to) return true;
  if (seen.has(from)) return false;
  seen.add(from);
  return [...(graph.get(from) ?? [])].some((next) => reaches(graph, next, to, seen));
}

let graph;

function problemWith(layers, from, to) {
  const rankOf = (folders) => layers.findIndex((layer) => `${folders.join("/")}/`.startsWith(`${layer}/`));
  const unlisted = [from, to].find((folders) => rankOf(folders) < 0);
  if (unlisted) return `${unlisted.join("/")} is in no layer.`;
  if (rankOf(to) > rankOf(from))
    return `${layers[rankOf(from)]} comes before ${layers[rankOf(to)]}, and may not import it.`;
  const [here, there] = partingOf(from, to);
  graph ??= readGraph();
  return here !== there && reaches(graph, there, here) ? `${here} and ${there} import each other.` : undefined;
}

export const layout = {
  meta: { type: "problem", schema: [{ type: "array", items: { type: "string" } }] },
  create({ filename, options: [layers], report }) {
    function check({ source }) {
      const target = typeof source?.value === "string" && targetOf(filename, source.value);
      const message = target && problemWith(layers, foldersOf(filename), target);
      if (message) report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
