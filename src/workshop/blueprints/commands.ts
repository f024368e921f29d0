import * as v from "valibot";
import { flagPath } from "../../ledger/paths";
import { findRuleset, rulesets } from "../../rules/registry";
import type { Subject } from "../../rules/ruleset";
import { refuse, Refused, text, type Text } from "../../rules/text";
import { markOf } from "../items/marks";
import { markToChange, storedMark } from "../items/recondition";
import { givenProblems } from "../job/appraise";
import { command, Short, type Context } from "../orders/context";
import { grantsOf, setGrant } from "../settings/granting";
import { publishNew } from "../settings/starters";
import { Blueprint, type Option } from "./blueprint";

export const MOST_ROWS = 20_000;

const CATEGORIES: Subject["category"][] = ["gear", "weapon", "armor", "hull", "accessory"];

/** A field is checked by the blueprint's own ruleset where that has it, else by any that does. */
export function blueprintProblems({ ruleset: id, fields }: Blueprint): Text[] {
  const own = findRuleset(id);
  if (id && !own) return [text("workshop.noRuleset", { id })];
  return Object.entries(fields).flatMap(([name, value]) => {
    const knowing = [own ?? [], rulesets()]
      .flat()
      .find((ruleset) => ruleset.fields().some((field) => field.name === name));
    return knowing ? givenProblems(knowing, { [name]: value }) : text("blueprint.noSuchField", { name });
  });
}

/** Systems give a dropped item a new id, so a world Item must carry its own UUID for its copies to be known by. */
async function stamp(context: Context, uuid: string): Promise<void> {
  const item = uuid.startsWith("Item.") ? await context.world.item(uuid) : undefined;
  if (!item || markOf(item).source === uuid) return;
  context.world.set(item, {
    [flagPath("mark")]: storedMark({ ...markToChange(item, item.source.name), source: uuid }),
  });
}

export function optionsIn({ ingredients, tools }: Blueprint): Option[] {
  return [...ingredients, ...tools].flatMap(({ any }) => any);
}

export function partsOf(blueprint: Blueprint): string[] {
  return optionsIn(blueprint).flatMap((option) => ("uuid" in option ? option.uuid : []));
}

const Key = v.pipe(Short, v.regex(/\bItem\.\w+$/));

const Edit = v.object({
  key: Key,
  /** Null removes it. */
  blueprint: v.nullable(Blueprint),
  allowed: v.optional(v.boolean()),
  learnedBy: v.optional(v.array(Short)),
});

export const saveBlueprint = command("world", Edit, async (context, _world, { key, blueprint, allowed, learnedBy }) => {
  const problems = blueprint ? blueprintProblems(blueprint) : [];
  if (problems.length) throw new Refused(problems);
  context.world.setEntry("blueprints", key, blueprint);
  for (const uuid of blueprint ? new Set([key, ...partsOf(blueprint)]) : []) await stamp(context, uuid);
  if (allowed !== undefined) setGrant(context, allowed, "allowed", key);
  if (learnedBy || !blueprint) {
    for (const [actor = "", known] of grantsOf(context, "learned"))
      if (known === key) setGrant(context, false, "learned", actor, key);
    for (const actor of learnedBy ?? []) setGrant(context, true, "learned", actor, key);
  }
  return { summary: text("blueprint.saved"), undoable: false };
});

/** A row with no key is for an item that is to be created. */
const Rows = v.pipe(v.array(v.object({ key: v.nullable(Key), blueprint: Blueprint })), v.maxLength(MOST_ROWS));

export const importBlueprints = command("world", v.object({ rows: Rows }), async (context, _world, { rows }) => {
  const problems = rows.flatMap(({ blueprint }) => blueprintProblems(blueprint));
  if (problems.length) throw new Refused(problems.slice(0, 10));
  const existing = new Map(context.world.worldItems().map((item) => [item.source.name.toLowerCase(), item.uuid]));
  const keyFor = ({ name, fields }: Blueprint): string => {
    const role = fields.consumable
      ? "consumable"
      : (CATEGORIES.find((category) => category === fields.category) ?? "gear");
    const uuid =
      existing.get(name.toLowerCase()) ??
      publishNew(context, { name, price: Number(fields.price ?? 0), weight: 0, role }).uuid;
    existing.set(name.toLowerCase(), uuid);
    return uuid;
  };
  const keyed = rows.map(({ key, blueprint }) => ({ key: key ?? keyFor(blueprint), blueprint }));
  for (const { key, blueprint } of keyed) {
    // An ingredient with no UUID is another row's new item.
    for (const option of optionsIn(blueprint)) {
      if ("uuid" in option && !option.uuid)
        option.uuid = existing.get(option.name.toLowerCase()) ?? refuse("exchange.noIngredient", option);
    }
    context.world.setEntry("blueprints", key, blueprint);
  }
  for (const uuid of new Set(keyed.flatMap(({ blueprint }) => partsOf(blueprint)))) await stamp(context, uuid);
  return { summary: text("exchange.imported", { count: rows.length }), result: rows.length, undoable: false };
});
