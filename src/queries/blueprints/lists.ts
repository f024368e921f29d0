import type { Values } from "../../core/json";
import { failed, succeeded, type Result } from "../../core/refusal";
import { sameNeeds, sameOutputs } from "../../domain/blueprints/compare";
import { optionFor, optionProblem, outputProblem } from "../../domain/blueprints/options";
import { isInWorld } from "../../domain/items/identity";
import { byTypedName, foldTypedName, likeliest } from "../../domain/typing/names";
import { readNumber } from "../../domain/typing/numbers";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Blueprint, Ingredient, Option, Output } from "../../model/records/blueprint";

// A blueprint's ingredients, tools and outputs while they are being edited.

export const LIST_NAMES = ["ingredients", "outputs", "tools"] as const;
export type ListName = (typeof LIST_NAMES)[number];

/** Its count is kept as typed. An output has a role, and only one option. */
export interface ListRow {
  id: string;
  count: string;
  any: Option[];
  role?: Output["role"];
}

export type Lists = Record<ListName, ListRow[]>;

let lastId = 0;

export function newRow(any: Option[], count = 1, role?: Output["role"]): ListRow {
  lastId += 1;
  return { id: String(lastId), count: String(count), any, role };
}

export function rowsOf(blueprint: Blueprint, list: ListName): ListRow[] {
  if (list !== "outputs") return blueprint[list].map(({ count, any }) => newRow([...any], count));
  return (blueprint.outputs ?? []).map(({ count, role, ...item }) => newRow([item], count, role));
}

export function listsOf(blueprint: Blueprint): Lists {
  return {
    ingredients: rowsOf(blueprint, "ingredients"),
    outputs: rowsOf(blueprint, "outputs"),
    tools: rowsOf(blueprint, "tools"),
  };
}

/** One that cannot be read counts as none, which cannot be saved. */
function countOf({ count }: ListRow): number {
  const number = readNumber(count);
  return typeof number === "number" ? number : 0;
}

function needsOf(rows: ListRow[]): Ingredient[] {
  return rows.map((row) => ({ count: countOf(row), any: row.any }));
}

function outputsOf(rows: ListRow[]): Output[] {
  return rows.flatMap((row) =>
    row.any.flatMap((item) => ("uuid" in item ? { ...item, count: countOf(row), role: row.role ?? "by-product" } : [])),
  );
}

/** The lists that differ from the blueprint's, by name. */
export function changedLists(lists: Lists, base: Blueprint): Values {
  const [ingredients, tools, outputs] = [needsOf(lists.ingredients), needsOf(lists.tools), outputsOf(lists.outputs)];
  return {
    ...(!sameNeeds(ingredients, base.ingredients) && { ingredients }),
    ...(!sameNeeds(tools, base.tools) && { tools }),
    ...(!sameOutputs(outputs, base.outputs) && { outputs }),
  };
}

export function optionFromItem(env: Env, list: ListName, item: ItemData): Result<Option> {
  const reason = list === "outputs" ? outputProblem(env, item) : optionProblem(env, item, list === "tools");
  return reason ? { ok: false, reason } : succeeded(optionFor(env, item));
}

/** `entries` are those of the world and its chosen compendiums. */
export function entryNamedBy(env: Env, entries: ItemData[], typed: string): Result<ItemData> {
  const wanted = foldTypedName(typed);
  const [item, twin] = likeliest(env, byTypedName(entries).get(wanted) ?? []);
  if (!item) return failed("blueprint.noneNamed", { name: typed });
  return twin && isInWorld(twin) ? failed("blueprint.twoNamed", { name: typed }) : succeeded(item);
}

/** An item's name, or a tag after a #. */
export function optionFromName(env: Env, entries: ItemData[], list: ListName, typed: string): Result<Option> {
  if (/^#./.test(foldTypedName(typed))) {
    return list === "outputs"
      ? failed("blueprint.noTagOutput")
      : succeeded({ tag: typed.trim().slice(1).toLowerCase() });
  }
  const found = entryNamedBy(env, entries, typed);
  return found.ok ? optionFromItem(env, list, found.value) : found;
}
