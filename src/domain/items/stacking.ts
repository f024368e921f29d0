import { flagOf, flagPath, MODULE_ID } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import { same, type Values } from "../../core/json";
import { valueAt, withValue, withValues } from "../../core/paths";
import { effectsOf } from "../../ledger/effects";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { readCondition } from "./condition";
import { attachmentsOf, withoutAttachments } from "./contents";
import { markOf, markToChange, storedMark } from "./marks";
import { FIGHT_FLAGS, mustOweNothing } from "./owed";
import { isEquipped, restored } from "./plain";

// Taking units off a stack and putting them back. What an Item holds belongs to the stack, and to no unit of it.

/** Flags that tell nothing of what a unit is, or that are compared in their own way. */
const INCIDENTAL = ["stamp", "believed", "mark", "condition", "voided"];

/** Uses up some of a stack. When that is the last of it, what was attached is left in the inventory. */
export function takeCount(context: Context, item: ItemData, count: number): void {
  const { world, system } = context;
  mustOweNothing(context, item);
  const left = (system.facts(item)?.quantity ?? 1) - count;
  if (item.actor && left > 0) return world.add(item.actor, item.uuid, system.quantityPath(), -count);
  world.remove(item);
  for (const attached of attachmentsOf(context, item.source)) {
    world.create(item.actor, withValues(attached, { _id: context.dice.newId(), ...system.disabled(attached) }));
  }
}

/** A new Item for `count` units that have left the stack. */
export function splitOff(context: Context, stack: ItemData, count: number): ItemData {
  const mark = markToChange(stack, stack.source.name);
  const bare = FIGHT_FLAGS.reduce(
    (source, flag) => withValue(source, flagPath(flag), undefined),
    withoutAttachments(context, stack.source),
  );
  const unit = withValues(bare, {
    _id: context.dice.newId(),
    [context.system.quantityPath()]: count,
    [flagPath("mark")]: storedMark({ ...mark, stack: mark.stack ?? stack.source._id }),
  });
  return context.world.create(stack.actor, unit);
}

function essenceOf(env: Env, item: ItemData): object {
  const { system } = env;
  const whole = withoutAttachments(env, restored(env, item.source));
  const placed = [system.quantityPath(), system.containerPath ?? [], Object.keys(system.disabled(whole))].flat();
  const ignored = [...placed, ...INCIDENTAL.map(flagPath)];
  const source = ignored.reduce<ItemSource>((kept, path) => withValue(kept, path, undefined), whole);
  const condition = readCondition(env, item);
  const { maker, spent, tags } = markOf(item);
  return {
    name: source.name,
    type: source.type,
    system: source.system,
    effects: effectsOf(source).map(({ _id }) => _id),
    flags: valueAt(source, `flags.${MODULE_ID}`) as Values,
    // Its other values only count things, such as the last combat that it was hit in.
    condition: condition
      ? [condition.summary.lot, ...condition.rules.fields.map(({ name }) => condition.values[name])]
      : flagOf(item.source, "condition"),
    mark: { maker, spent, tags },
  };
}

/** Whether nothing sets the units of two Items apart, beyond where they are carried and what they remember. */
export function areAlike(env: Env, one: ItemData, other: ItemData): boolean {
  return same(essenceOf(env, one), essenceOf(env, other));
}

/** Puts a new Item's units on a stack of their like that is not in use, if its holder has one. Gives the Item that has them. */
export function joinedToItsLike(context: Context, item: ItemData, count: number): ItemData {
  const holder = actorOf(context, item.actor ?? "");
  const namesakes = holder.items.filter(({ source }) => source.name === item.source.name);
  const stack = namesakes.find(
    (other) => other.uuid !== item.uuid && !isEquipped(context, other) && areAlike(context, other, item),
  );
  if (!stack) return item;
  context.world.add(holder.uuid, stack.uuid, context.system.quantityPath(), count);
  context.world.remove(item);
  return stack;
}
