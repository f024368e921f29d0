// An activity's results, as rows for its ruleset to draw and as goods for its project to keep.

import { refuse } from "../../../core/refusal";
import { text, type Text, type Value } from "../../../core/text";
import type { Env } from "../../../model/ports/env";
import type { ItemData } from "../../../model/ports/world";
import type { HeldResult } from "../../../model/records/activity";
import type { Find, ItemFind } from "../../../model/records/source";
import {
  RESULT_LISTS,
  type ActivityPlan,
  type ActivityResult,
  type ActivityTerms,
} from "../../../rules/contract/activity";
import { entryNamed } from "../../items/known-items";
import { entryOfFind } from "../../places/finds";
import { readFinds } from "../../places/tables";

/** One thing that can come of a result. */
interface ResultRow {
  held: HeldResult;
  label: Text;
  weight: number;
  count: string;
  entry?: ItemData;
}

function rowOf(held: HeldResult, label: Value, more: Partial<ResultRow> = {}): ResultRow {
  return { held, label: text("plain", { text: label }), weight: 1, count: "1", ...more };
}

function noteRow(words: string, readers: "all" | "player" | "gm", weight = 1): ResultRow {
  return rowOf({ kind: "note", text: words, readers }, text("activity.result.event"), { weight });
}

function itemRow(env: Env, item: Pick<ItemFind, "uuid" | "name" | "type">, count: string, weight = 1): ResultRow {
  const entry = entryOfFind(env, item) ?? refuse("workshop.noItem");
  return rowOf({ kind: "item" }, entryNamed(env, entry), { entry, count, weight });
}

async function tableRows(env: Env, uuid: string): Promise<ResultRow[]> {
  const { finds } = await readFinds(env, uuid, { accepts: (item) => !env.system.facts(item)?.money });
  return (finds as Find[]).map((find) => {
    if (find.kind === "item") return itemRow(env, find, find.count, find.weight);
    if (find.kind === "hazard") return noteRow(find.text, "all", find.weight);
    return rowOf({ kind: "nothing" }, text("gather.nothing"), { weight: find.weight });
  });
}

async function rowsOf(env: Env, result: ActivityResult): Promise<ResultRow[]> {
  switch (result.kind) {
    case "coins":
      return [rowOf({ kind: "coins" }, text("craft.coins"), { count: result.amount })];
    case "item":
      return [itemRow(env, result, String(result.count))];
    case "table":
      return tableRows(env, result.uuid);
    case "note":
      return [noteRow(result.text, result.forGM ? "gm" : "player")];
    case "oneOf":
      return result.texts.map((words) => noteRow(words, "all"));
    case "proficiency":
      return [rowOf(result, result.name)];
  }
}

/** `rows` are in the order of the plan's outputs. */
export async function planOf(env: Env, terms: ActivityTerms): Promise<{ plan: ActivityPlan; rows: ResultRow[] }> {
  const plan: ActivityPlan = { cost: terms.cost, costPerDay: terms.costPerDay, success: [], failure: [], critical: [] };
  const rows: ResultRow[] = [];
  for (const list of RESULT_LISTS) {
    for (const result of terms[list]) {
      const own = await rowsOf(env, result);
      plan[list].push({
        perDay: result.kind === "coins" && result.perDay,
        rows: own.map(({ label, weight, count }, place) => ({ label, weight, count, output: rows.length + place })),
      });
      rows.push(...own);
    }
  }
  return { plan, rows };
}
