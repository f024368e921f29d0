import { CAN_STACK, flagOf, flagPath } from "../../core/flags";
import { same, type Json, type Values } from "../../core/json";
import { valueAt } from "../../core/paths";
import type { Text } from "../../core/text";
import type { ItemSource } from "../../ledger/transaction";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Alteration } from "../../model/records/mark";
import type { ConditionSummary } from "../../rules/contract/wear";
import { markToChange, storedMark } from "./marks";
import { pricedToShow, restored, restoredFields } from "./plain";

// How a condition shows on the system's own sheet. The stored name is never changed: macros and formulas go by it.

/** Equal on items in the same condition, and absent on sound ones. */
export const LOT = flagPath("lot");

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

/** Shows a condition on an item in place of the last, and notes what that changes so that it can be put back. */
export function showCondition(context: Context, item: ItemData, summary: ConditionSummary, event?: Text): void {
  const { world, system } = context;
  const { suffix } = summary;
  const priceFactor = summary.destroyed ? 0 : summary.modifiers.price;
  const mark = markToChange(item, item.source.name);
  const sound = restored(context, item.source);
  const label = suffix ? world.say(suffix) : undefined;
  const changes = [repriced(context, sound, priceFactor), ...keptApart(context, sound, summary)];
  const altered = changes.map((fields) => alterationOf(sound, fields)).filter((fields) => fields.length);
  world.set(item, {
    ...restoredFields(context, item.source),
    ...Object.fromEntries(altered.flat().map(({ path, now }) => [path, now])),
    [flagPath("mark")]: storedMark(
      { ...mark, label, altered: altered.length ? altered : undefined, overwritten: undefined },
      event,
    ),
  });
  const effect = label || priceFactor !== 1 ? system.conditionEffect?.(label, priceFactor) : undefined;
  world.setEffect(item, effect ?? null);
}
