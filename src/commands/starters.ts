import * as v from "valibot";
import { flagPath } from "../core/flags";
import type { Values } from "../core/json";
import { listOf, Short } from "../core/schemas";
import { text } from "../core/text";
import { writeBlueprint } from "../domain/blueprints/saving";
import { marketOf } from "../domain/inventory/market";
import { materialItem, unitOf } from "../domain/inventory/materials";
import { keyOf, materialReading } from "../domain/inventory/stacks";
import { markOf, storedMark } from "../domain/items/marks";
import { publish, publishNew } from "../domain/items/publish";
import { rulesetOf } from "../domain/settings/options";
import type { Context } from "../model/ports/context";
import { Blueprint, sortedByRuleset } from "../model/records/blueprint";
import type { Ruleset, Starter } from "../rules/contract/ruleset";
import { command } from "./command";

function addStarter(
  context: Context,
  ruleset: Ruleset,
  { name: words, price, category, consumable, tags, fields }: Starter,
): void {
  const name = context.world.say(words);
  const kind = consumable ? "consumable" : category;
  const role = tags ? "kit" : kind;
  const mark = { tags, starter: JSON.stringify(words) };
  const { uuid } = publishNew(context, { name, price, weight: 1, role }, { [flagPath("mark")]: storedMark(mark) });
  const categoryField = ruleset.fields().find(({ describes }) => describes === "category");
  const values: Values = { ...(categoryField && { [categoryField.name]: category }), ...fields };
  const blueprint = v.parse(Blueprint, { name, ruleset: ruleset.id, fields: values });
  writeBlueprint(context, uuid, sortedByRuleset(blueprint, ruleset.id));
}

/** Adds those of the rulesets' materials, kits and examples that the world does not have yet. */
export const addStarters = command("world", v.object({ rulesets: listOf(Short, 100) }), (context, _world, input) => {
  const items = context.world.worldItems();
  const stocked = items.flatMap((item) => materialReading(item)?.value ?? []).map(keyOf);
  const have = new Set([...stocked, ...items.map((item) => markOf(item).starter)]);
  let count = 0;
  for (const ruleset of [...new Set(input.rulesets)].map(rulesetOf)) {
    const starters = ruleset.starters.filter(({ name }) => !have.has(JSON.stringify(name)));
    const materials = marketOf(context, ruleset.id).filter((material) => !have.has(keyOf(material)));
    for (const starter of starters) addStarter(context, ruleset, starter);
    for (const material of materials)
      publish(context, materialItem(context, material, unitOf(context, material).coins, 1));
    count += starters.length + materials.length;
  }
  return { summary: text("workshop.startersAdded", { count }), result: count, undoable: false };
});
