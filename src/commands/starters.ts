import * as v from "valibot";
import { flagPath } from "../core/flags";
import type { ItemSource } from "../core/item-source";
import type { Values } from "../core/json";
import { withValues } from "../core/paths";
import { Short } from "../core/schemas";
import { text } from "../core/text";
import { writeBlueprint } from "../domain/blueprints/saving";
import { marketOf } from "../domain/inventory/market";
import { materialItem, unitOf } from "../domain/inventory/materials";
import { keyOf, materialReading } from "../domain/inventory/stacks";
import { markOf, storedMark } from "../domain/items/marks";
import { rulesetOf } from "../domain/settings/options";
import type { NewItem } from "../model/ports/adapter";
import type { Context } from "../model/ports/context";
import type { ItemData } from "../model/ports/world";
import { Blueprint, sortedByRuleset } from "../model/records/blueprint";
import type { Mark } from "../model/records/mark";
import type { Ruleset, Starter } from "../rules/contract/ruleset";
import { command } from "./command";

/** Foundry's ownership levels. */
const NONE = 0;
const OBSERVER = 2;

/** A world Item that every player can look at, unless it is hidden. */
function publish(context: Context, source: ItemSource, hidden = false): ItemData {
  return context.world.create(null, withValues(source, { "ownership.default": hidden ? NONE : OBSERVER }));
}

export function publishNew(context: Context, item: NewItem, options: { mark?: Mark; hidden?: boolean }): ItemData {
  const { mark, hidden } = options;
  const own: Values = { _id: context.dice.newId(), ...(mark && { [flagPath("mark")]: storedMark(mark) }) };
  return publish(context, withValues(context.system.newItem(item) as ItemSource, own), hidden);
}

function addStarter(
  context: Context,
  ruleset: Ruleset,
  { name: words, price, category, consumable, tags, fields }: Starter,
): void {
  const name = context.world.say(words);
  const kind = consumable ? "consumable" : category;
  const role = tags ? "kit" : kind;
  const mark = { tags, starter: JSON.stringify(words) };
  const { uuid } = publishNew(context, { name, price, weight: 1, role }, { mark });
  const categoryField = ruleset.fields().find(({ describes }) => describes === "category");
  const values: Values = { ...(categoryField && { [categoryField.name]: category }), ...fields };
  const blueprint = v.parse(Blueprint, { name, ruleset: ruleset.id, fields: values });
  writeBlueprint(context, uuid, sortedByRuleset(blueprint, ruleset.id));
}

/** Adds those of the rulesets' materials, kits and examples that the world does not have yet. */
export const addStarters = command("world", v.object({ rulesets: v.array(Short) }), (context, _world, input) => {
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
