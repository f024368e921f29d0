import { flagPath, withValues } from "../../ledger/paths";
import type { ItemSource } from "../../ledger/plan";
import { FORMAT } from "../../ledger/stored";
import { refuse, type Json, type Text, type Values } from "../../rules/text";
import type { Context } from "../orders/context";
import type { ItemData } from "../world";
import { readCondition, type Condition } from "./condition";
import { markReading, plainName, type Mark } from "./marks";

/** How many events an item remembers. */
const STORY_KEPT = 8;

/** The mark as a flag, with one more event in its story. */
export function storedMark(mark: Mark, event?: Text): Json {
  const story = event ? [...(mark.story ?? []), event].slice(-STORY_KEPT) : mark.story;
  return JSON.parse(JSON.stringify({ ...mark, story, v: FORMAT })) as Json;
}

/** The mark, for changing. One that cannot be read is left alone. */
export function markToChange(item: Parameters<typeof markReading>[0], name: string): Mark {
  const { value, fault } = markReading(item);
  return value ?? refuse(`stored.${fault}`, { what: name });
}

/** The fields that put a condition on an item: its flags, its name and the price on its sheet. */
export function conditionFields(context: Context, item: ItemData, condition: Condition, event?: Text): Values {
  const { world, system } = context;
  const { summary } = condition;
  const mark = markToChange(item, item.source.name);
  const before = readCondition(context, item);
  const plain = mark.price ?? system.facts(item)?.price ?? undefined;
  const repriced = plain !== undefined && summary.priceFactor !== ("key" in before ? 1 : before.summary.priceFactor);
  const suffix = summary.suffix ? ` (${world.say(summary.suffix)})` : undefined;
  const price = summary.priceFactor === 1 && repriced ? undefined : repriced ? plain : mark.price;
  return {
    name: plainName(item) + (suffix ?? ""),
    ...(repriced ? system.priced(item.source, Number((plain * summary.priceFactor).toFixed(8))) : {}),
    ...(summary.destroyed || summary.broken ? system.disabled(item.source) : {}),
    [flagPath("condition")]: { ...condition.values, v: FORMAT, ruleset: condition.ruleset.id },
    [flagPath("mark")]: storedMark({ ...mark, suffix, price }, event),
  };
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
  const fields = conditionFields(context, item, condition, event);
  const path = system.quantityPath();
  const others = (system.facts(item)?.quantity ?? 1) - (away ? 0 : count);
  if (!item.actor || others <= 0) {
    world.set(item, fields);
    if (item.actor && away) world.add(item.actor, item.uuid, path, count);
    return item;
  }
  if (!away) world.add(item.actor, item.uuid, path, -count);
  const copy: ItemSource = { ...item.source, _id: context.dice.newId() };
  return world.create(item.actor, withValues(copy, { ...fields, [path]: count }));
}
