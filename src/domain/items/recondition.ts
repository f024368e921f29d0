import { flagPath } from "../../core/flags";
import type { Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { ownedItem } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { conditionRecord } from "../../model/records/condition";
import { showCondition } from "./appearance";
import type { Condition } from "./condition";
import { takeOff } from "./equipping";
import { splitOff } from "./stacking";

/** Puts a condition on a whole Item, and gives the Item as it then is. */
export function setCondition(context: Context, item: ItemData, condition: Condition, event?: Text): ItemData {
  const { summary, values, ruleset } = condition;
  showCondition(context, item, condition, event);
  context.world.set(item, { [flagPath("condition")]: conditionRecord.fields({ ...values, ruleset: ruleset.id }) });
  const now = (): ItemData => ownedItem(context, item.actor ?? "", item.source._id) ?? item;
  if (summary.disabled) takeOff(context, now());
  return now();
}

interface Scope {
  /** How many of the stack are affected. */
  count?: number;
  /** They have already been taken off the stack, by the system, and now come back. */
  away?: boolean;
}

/** Puts a condition on some of a stack, which split off from the rest. Gives the Item that has it. */
export function recondition(
  context: Context,
  item: ItemData,
  condition: Condition,
  event?: Text,
  { count = 1, away = false }: Scope = {},
): ItemData {
  const { world, system } = context;
  const path = system.quantityPath();
  const others = (system.facts(item)?.quantity ?? 1) - (away ? 0 : count);
  if (!item.actor || others <= 0) {
    if (item.actor && away) world.add(item.actor, item.uuid, path, count);
    return setCondition(context, item, condition, event);
  }
  if (!away) world.add(item.actor, item.uuid, path, -count);
  return setCondition(context, splitOff(context, item, count), condition, event);
}
