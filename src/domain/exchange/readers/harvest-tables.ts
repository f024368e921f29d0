// Harvest tables of the module Better Roll Tables, such as those of Harvester: each row has its own DC.

import type { Values } from "../../../core/json";
import { stringAt, valueAt } from "../../../core/paths";
import { reasonsAgainst, refuse } from "../../../core/refusal";
import { text } from "../../../core/text";
import { MOST_FINDS } from "../../../model/records/source";
import { resultFrom } from "../../places/table-data";
import { itemFind } from "../../places/tables";
import { clipped, singleSpaced } from "../../typing/fields";
import { HARVEST_MINUTES } from "./drops";
import { itemMeantBy, skillMeant, type ImportFile, type ReadContext } from "./reader";

export const TABLE_TYPE_FLAG = "flags.better-rolltables.table-type";

export const isHarvestTable = (document: unknown): boolean => valueAt(document, TABLE_TYPE_FLAG) === "harvest";

const flag = (document: unknown, name: string): string =>
  String(valueAt(document, `flags.better-rolltables.brt-${name}`) ?? "").trim();

function findOf(context: ReadContext, row: unknown): Values {
  const { document, name: own, description } = resultFrom(row);
  const name = clipped(singleSpaced(flag(row, "result-custom-name") || own || description), 99);
  const entry = itemMeantBy(context, { uuid: flag(row, "result-uuid") || document, name });
  if (!entry && !(context.creates && name)) refuse("exchange.noItem", { name });
  return {
    ...(entry ? itemFind(entry) : { kind: "item", uuid: "", name }),
    count: flag(row, "result-custom-quantity") || flag(row, "result-formula.formula") || "1",
    dc: Number(flag(row, "dc-value")) || null,
  };
}

/** A creature has one check: that of the table, or else of its first row. */
export function readHarvestTable(context: ReadContext, table: unknown, line: number): Partial<ImportFile> {
  const name = clipped(flag(table, "source-value") || (stringAt(table, "name") ?? ""), 99);
  const rows = valueAt(table, "results") as unknown[];
  const problems = reasonsAgainst(() => {
    if (!rows.length || rows.length > MOST_FINDS)
      refuse(rows.length ? "places.invalid.finds" : "places.table.empty", { name, limit: MOST_FINDS });
    for (const row of rows) findOf(context, row);
  });
  if (problems.length) return { bad: [{ line, name, kind: text("places.harvest.one"), problems }] };

  const skills = [table, ...rows].map((one) => flag(one, "skill-value")).filter(Boolean);
  const [skill, other] = new Set(skills);
  const rule = {
    name,
    creatures: [name],
    mode: "every",
    minutes: HARVEST_MINUTES,
    skill: skill ? skillMeant(context, skill) : null,
    dc: Number(flag(table, "dc-value")) || null,
    finds: rows.map((row) => findOf(context, row)),
  };
  return { harvestRules: [rule], notes: other ? [text("exchange.oneSkill", { name, skill: rule.skill ?? "" })] : [] };
}
