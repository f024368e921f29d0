import { same } from "../../ledger/paths";
import { text, type Text } from "../../rules/text";
import { blueprintAt, blueprintKeys, type Blueprint, type Ingredient, type Option } from "../blueprints/blueprint";
import { blueprintProblems, optionsIn, partsOf } from "../blueprints/commands";
import type { Env } from "../env";
import type { ItemData } from "../world";
import type { Keyed, Row } from "./rows";

export interface Preview {
  /** What the import command takes. A null key is an item to create. */
  rows: { key: string | null; blueprint: Blueprint }[];
  counts: Record<"added" | "changed" | "unchanged" | "created", number>;
  bad: Row[];
}

export function storedBlueprints(env: Env): Keyed[] {
  const entries = blueprintKeys(env).flatMap((uuid) => {
    const blueprint = blueprintAt(env, uuid);
    return blueprint ? { uuid, blueprint } : [];
  });
  return entries.sort((a, b) => a.blueprint.name.localeCompare(b.blueprint.name));
}

const folded = (name: string): string => name.trim().toLowerCase();

/** Finds an item by UUID, else by a name that only one has. A world item wins over a compendium's. */
function finder(env: Env, items: ItemData[]): (uuid: string, name: string) => string | Text | undefined {
  const stored = storedBlueprints(env);
  const parts = stored.flatMap(({ blueprint }) => partsOf(blueprint));
  const uuids = new Set([...items.map(({ uuid }) => uuid), ...stored.map(({ uuid }) => uuid), ...parts]);
  const named = new Map<string, string[]>();
  for (const { uuid, source } of items)
    named.set(folded(source.name), [...(named.get(folded(source.name)) ?? []), uuid]);
  return (uuid, name) => {
    if (uuids.has(uuid)) return uuid;
    const all = named.get(folded(name)) ?? [];
    const own = all.filter((found) => found.startsWith("Item."));
    const best = own.length ? own : all;
    return best.length > 1 ? text("exchange.ambiguous", { name, count: best.length }) : best[0];
  };
}

/** What importing the rows would do. `items` are those that a name may refer to. */
export function previewOf(env: Env, items: ItemData[], rows: Row[], creates: boolean): Preview {
  const find = finder(env, items);
  const preview: Preview = { rows: [], counts: { added: 0, changed: 0, unchanged: 0, created: 0 }, bad: [] };
  const coming = new Set(
    rows.flatMap(({ blueprint, name }) =>
      creates && blueprint && !blueprintProblems(blueprint).length ? folded(name) : [],
    ),
  );
  const seen = new Map<string, number>();
  for (const row of rows) {
    const { uuid = "", blueprint: read, name, line } = row;
    const problems = [...row.problems, ...(read ? blueprintProblems(read) : [])];
    const found = read && find(uuid, name);
    const key = typeof found === "string" ? found : null;
    const before = key ? blueprintAt(env, key) : undefined;
    if (typeof found === "object") problems.push(found);
    else if (read && !key && !creates) problems.push(text("exchange.noItem", { name }));
    const first = seen.get(key ?? folded(name));
    if (read && first) problems.push(text("exchange.rowTwice", { line: first }));
    else if (read) seen.set(key ?? folded(name), line);

    const resolve = (option: Option): Option => {
      if ("tag" in option) return option;
      const part = find(option.uuid, option.name);
      if (typeof part === "object") problems.push(part);
      else if (!part && !coming.has(folded(option.name))) problems.push(text("exchange.noIngredient", option));
      const kept = before ? optionsIn(before).find((old) => "uuid" in old && old.uuid === part) : undefined;
      return kept ?? { name: option.name, uuid: typeof part === "string" ? part : "" };
    };
    const resolved = (needs: Ingredient[]): Ingredient[] =>
      needs.map(({ count, any }) => ({ count, any: any.map(resolve) }));
    const blueprint = read && { ...read, ingredients: resolved(read.ingredients), tools: resolved(read.tools) };
    if (!blueprint || problems.length) {
      preview.bad.push({ line, name, problems });
      continue;
    }
    const effect = !key ? "created" : !before ? "added" : same(before, blueprint) ? "unchanged" : "changed";
    preview.counts[effect]++;
    if (effect !== "unchanged") preview.rows.push({ key, blueprint });
  }
  return preview;
}
