import { CAN_STACK, flagOf, flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import { same, type Json, type Values } from "../../core/json";
import { valueAt, withValue } from "../../core/paths";
import type { Text } from "../../core/text";
import { ownEffect } from "../../ledger/effects";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Alteration } from "../../model/records/mark";
import type { Bonuses, ConditionSummary } from "../../rules/contract/wear";
import { bonusesOf } from "./bonuses";
import { readCondition, type Condition } from "./condition";
import { markOf, markReading, markToChange, storedMark } from "./marks";
import { pricedToShow, restored, restoredFields } from "./plain";

// How a condition shows on the system's own sheet. The stored name is never changed: macros and formulas go by it.

/** Equal on items in the same condition, and absent on sound ones. */
export const LOT = flagPath("lot");

/** On the module's effect: the bonuses that it gives. */
const EFFECT_BONUSES = flagPath("bonuses");

function repriced(env: Env, source: ItemSource, priceFactor: number): Values {
  if (priceFactor === 1 || env.system.conditionEffect) return {};
  const price = env.system.facts(env.world.prepare(source))?.price;
  return price ? pricedToShow(env, source, Number((price * priceFactor).toFixed(8))) : {};
}

/** Systems and Item Piles stack by name, and would lose or spread the condition, or a check that is owed. */
function keptApart({ system }: Env, source: ItemSource, { lot }: ConditionSummary): Values[] {
  const key = [lot ?? [], flagOf(source, "owed") ? "owed" : []].flat().join("-");
  if (!key) return [];
  return [{ [CAN_STACK]: "no" }, { [LOT]: key }, system.unstacked?.(source, key) ?? {}];
}

function alterationOf(source: ItemSource, fields: Values): Alteration {
  return Object.entries(fields)
    .map(([path, now]) => ({ path, was: (valueAt(source, path) ?? null) as Json, now }))
    .filter(({ was, now }) => !same(was, now));
}

const hasAny = (bonuses: Bonuses): boolean => Object.values(bonuses).some(Boolean);

const keyOf = ({ attack, damage, armour }: Bonuses): string => [attack, damage, armour].join(" ");

/** Each field is put back by itself, so that an edit to one leaves the others to the module. */
function bonusFields({ system }: Env, source: ItemSource, bonuses: Bonuses): Values[] {
  return Object.entries(system.withBonuses?.(source, bonuses) ?? {}).map(([path, value]) => ({ [path]: value }));
}

/** Which bonuses were put in which fields. */
function noteOf(bonuses: Bonuses, fields: Values[]): string | undefined {
  return hasAny(bonuses) && fields.length ? [keyOf(bonuses), ...fields.flatMap(Object.keys)].join(" ") : undefined;
}

/** Whether the item still shows the bonuses of another table or setting. */
export function showsOtherBonuses(env: Env, item: ItemData): boolean {
  const condition =
    flagOf(item.source, "condition") !== undefined && !markReading(item).fault && readCondition(env, item);
  if (!condition) return false;
  const bonuses = bonusesOf(env, item, condition);
  if (markOf(item).bonuses !== noteOf(bonuses, bonusFields(env, restored(env, item.source), bonuses))) return true;
  const effect = ownEffect(item.source);
  // An effect that its owner deleted stays deleted, until the condition changes.
  if (!effect) return Boolean(env.system.conditionEffect) && hasAny(bonuses) && !condition.summary.suffix;
  return valueAt(effect, EFFECT_BONUSES) !== keyOf(bonuses);
}

/** Shows a condition on an item in place of the last, and notes what that changes so that it can be put back. */
export function showCondition(context: Context, item: ItemData, condition: Condition, event?: Text): void {
  const { world, system } = context;
  const { summary } = condition;
  const { suffix } = summary;
  const priceFactor = summary.destroyed ? 0 : summary.modifiers.price;
  const mark = markToChange(item, item.source.name);
  const sound = restored(context, item.source);
  const label = suffix ? world.say(suffix) : undefined;
  const bonuses = bonusesOf(context, item, condition);
  const boosted = bonusFields(context, sound, bonuses);
  const changes = [repriced(context, sound, priceFactor), ...keptApart(context, sound, summary), ...boosted];
  const altered = changes.map((fields) => alterationOf(sound, fields)).filter((fields) => fields.length);
  world.set(item, {
    ...restoredFields(context, item.source),
    ...Object.fromEntries(altered.flat().map(({ path, now }) => [path, now])),
    [flagPath("mark")]: storedMark(
      {
        ...mark,
        label,
        altered: altered.length ? altered : undefined,
        bonuses: noteOf(bonuses, boosted),
        overwritten: undefined,
      },
      event,
    ),
  });
  const isPlain = !label && priceFactor === 1 && !hasAny(bonuses);
  const effect = isPlain ? undefined : system.conditionEffect?.(label, priceFactor, bonuses);
  world.setEffect(item, effect ? withValue(effect, EFFECT_BONUSES, keyOf(bonuses)) : null);
}
