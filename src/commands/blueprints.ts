import * as v from "valibot";
import { groupedBy } from "../core/groups";
import type { Json } from "../core/json";
import { refuse, Refused } from "../core/refusal";
import { AnyValues, Flag, listOf, Short } from "../core/schemas";
import { text } from "../core/text";
import { checkedActivity, writeActivity } from "../domain/activities/saving";
import { namesIn } from "../domain/blueprints/archive";
import { withFormulaItems } from "../domain/blueprints/formulas";
import { keysForLabels } from "../domain/blueprints/labels";
import { optionFor } from "../domain/blueprints/options";
import { withOptions } from "../domain/blueprints/patch";
import {
  Before,
  BlueprintKey,
  ImportedRow,
  isStale,
  learnersOf,
  MOST_ROWS,
  problemsWith,
  removeBlueprint,
  restoreBlueprint,
  setLearned,
  writeBlueprint,
} from "../domain/blueprints/saving";
import { valuesFor } from "../domain/blueprints/values";
import { itemMaker, ItemToCreate, type ItemMaker } from "../domain/places/item-maker";
import { MOST_HARVEST_RULES, saveHarvestRules, savePlaceChanges } from "../domain/places/saving";
import { setGrant } from "../domain/settings/grants";
import { optionsOf } from "../domain/settings/options";
import { foldTypedName } from "../domain/typing/names";
import type { Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import { MOST_ACTIVITIES } from "../model/records/activity";
import { Blueprint, sortedByRuleset } from "../model/records/blueprint";
import { MOST_PLACES } from "../model/records/place";
import type { JobField } from "../rules/contract/field";
import type { Subject } from "../rules/contract/ruleset";
import { rulesets } from "../rules/registry";
import { command } from "./command";

const CATEGORIES: Subject["category"][] = ["gear", "weapon", "armor", "hull", "accessory"];

const MOST_LEARNERS = 10_000;

const Edit = v.object({
  key: BlueprintKey,
  /** Null deletes it. Without it, it stays as it is. */
  blueprint: v.optional(v.nullable(Blueprint)),
  before: Before,
  /** Brings back the deleted one, with who had learned it. */
  restore: Flag,
  allowed: v.optional(v.boolean()),
  /** All who have learned it. */
  learnedBy: v.optional(listOf(Short, MOST_LEARNERS)),
  /** Those who learn it and those who forget it. The others stay as they are. */
  learn: v.optional(listOf(Short, MOST_LEARNERS), []),
  forget: v.optional(listOf(Short, MOST_LEARNERS), []),
});

export const saveBlueprint = command("world", Edit, async (context, _world, edit) => {
  const { key, allowed, learnedBy } = edit;
  const blueprint = edit.blueprint && sortedByRuleset(edit.blueprint, optionsOf(context).ruleset);
  // A compendium's index may not say whether an item is money.
  if (blueprint) await Promise.all(namesIn(key, blueprint).map(([uuid]) => context.world.item(uuid)));
  const problems = blueprint ? problemsWith(context, key, blueprint) : [];
  if (problems.length) throw new Refused(problems);
  if (blueprint !== undefined && isStale(context, key, edit.before, blueprint)) refuse("blueprint.stale");

  if (edit.restore) restoreBlueprint(context, key);
  else if (blueprint) writeBlueprint(context, key, blueprint);
  else if (blueprint === null) removeBlueprint(context, key);

  if (allowed !== undefined) setGrant(context, allowed, "allowed", key);
  setLearned(context, key, learnedBy ? learnersOf(context, key) : edit.forget, false);
  setLearned(context, key, learnedBy ?? edit.learn, true);
  return { summary: text("blueprint.saved"), undoable: false };
});

/** What the blueprint says of its item, under any ruleset that has a field for it. */
function described(blueprint: Blueprint, part: JobField["describes"]): Json | undefined {
  const values = rulesets().flatMap((ruleset) => {
    const field = ruleset.fields().find(({ describes }) => describes === part);
    return field ? [valuesFor(blueprint, ruleset, true)[field.name]] : [];
  });
  return values.find((value) => value !== undefined);
}

function createProduct(make: ItemMaker, blueprint: Blueprint, item: ItemToCreate | undefined): ItemData {
  const { name, fields, hidden } = blueprint;
  const category = CATEGORIES.find((known) => known === described(blueprint, "category")) ?? "gear";
  const role = described(blueprint, "consumable") ? "consumable" : category;
  return make({ ...item, name, price: Number(fields.price ?? item?.price ?? 0) }, { role, hidden });
}

/** A row for a new item has only that item's UUID so far, which other rows may share. */
function withLabelledKeys<Row extends { key: string; isNew: boolean; blueprint: Blueprint }>(
  env: Env,
  rows: Row[],
): Row[] {
  const groups = groupedBy(
    rows.filter(({ isNew }) => isNew),
    ({ key }) => key,
  );
  const labelled = [...groups].flatMap(([uuid, group]) => {
    const keys = keysForLabels(
      env,
      uuid,
      group.map(({ blueprint }) => blueprint.label),
    );
    return group.map((row, place) => ({ ...row, key: keys[place] ?? uuid }));
  });
  return [...rows.filter(({ isNew }) => !isNew), ...labelled];
}

const Import = v.object({
  rows: listOf(ImportedRow, MOST_ROWS),
  items: v.optional(listOf(ItemToCreate, MOST_ROWS), []),
  places: v.optional(listOf(AnyValues, MOST_PLACES), []),
  harvestRules: v.optional(listOf(AnyValues, MOST_HARVEST_RULES), []),
  activities: v.optional(listOf(AnyValues, MOST_ACTIVITIES), []),
});

export const importBlueprints = command("world", Import, async (context, _world, input) => {
  const usual = optionsOf(context).ruleset;
  const rows = input.rows.map((row) => ({ ...row, blueprint: sortedByRuleset(row.blueprint, usual) }));
  const problems = rows.flatMap(({ key, blueprint }) => problemsWith(context, key, blueprint));
  if (problems.length) throw new Refused(problems.slice(0, 10));

  const make = itemMaker(context);
  const known = new Map(input.items.map((item) => [foldTypedName(item.name), item]));
  const itemFor = (blueprint: Blueprint): string =>
    createProduct(make, blueprint, known.get(foldTypedName(blueprint.name))).uuid;
  const placed = rows.map((row) => ({ ...row, isNew: !row.key, key: row.key ?? itemFor(row.blueprint) }));
  for (const item of input.items) make(item);
  const keyed = withFormulaItems(context, withLabelledKeys(context, placed));

  const stale: string[] = [];
  for (const [place, { key, before, blueprint: given }] of keyed.entries()) {
    await context.yieldToBrowser(place / keyed.length);
    const blueprint = withOptions(given, (option) => {
      if ("tag" in option || option.uuid) return option;
      return optionFor(context, make({ name: option.name }));
    });
    if (isStale(context, key, before, blueprint)) stale.push(blueprint.name);
    writeBlueprint(context, key, blueprint);
  }
  if (stale.length) refuse("exchange.stale", { names: { list: stale.slice(0, 10) } });
  for (const place of input.places) savePlaceChanges(context, place, make);
  await saveHarvestRules(context, input.harvestRules, make);
  for (const raw of input.activities) writeActivity(context, checkedActivity(context, raw, context.dice.newId));
  const count =
    rows.length + input.places.length + input.harvestRules.length + input.activities.length || input.items.length;
  return { summary: text("exchange.imported", { count }), result: count, undoable: false };
});
