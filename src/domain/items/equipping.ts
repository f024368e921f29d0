import { flagPath } from "../../core/flags";
import type { Json } from "../../core/json";
import { valueAt } from "../../core/paths";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, ownedItem, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { readCondition } from "./condition";
import { faceOf, markOf, storedMark } from "./marks";
import { gearOf, isEquipped } from "./plain";

function isBodyArmour(env: Env, item: ItemData): boolean {
  const { kind, pv } = gearOf(env, item);
  return kind === "armour" && pv !== null;
}

/** Unequips the item, and remembers how it was worn. */
export function takeOff(context: Context, item: ItemData): void {
  const fields = context.system.disabled(item.source);
  const worn = Object.keys(fields).map((path): [string, Json] => [path, (valueAt(item.source, path) ?? null) as Json]);
  const takenOff = { from: item.actor ?? "", fields: worn };
  const note = isEquipped(context, item) && { [flagPath("mark")]: storedMark({ ...markOf(item), takenOff }) };
  context.world.set(item, { ...fields, ...note });
}

/** Equips again what `takeOff` unequipped, once it can be used. Gives the line that tells of it. */
export function putBackOn(context: Context, { actor, source }: ItemData): Text[] {
  const item = ownedItem(context, actor ?? "", source._id);
  const { takenOff, ...mark } = item ? markOf(item) : {};
  if (!item || !takenOff || readCondition(context, item)?.summary.disabled) return [];
  context.world.set(item, { [flagPath("mark")]: storedMark(mark) });
  if (takenOff.from !== actor || isEquipped(context, item)) return [];
  const { name } = faceOf(context, item);
  const wornInstead = (other: ItemData): boolean =>
    context.system.facts(other) !== undefined && isEquipped(context, other) && isBodyArmour(context, other);
  if (isBodyArmour(context, item) && actorOf(context, actor).items.some(wornInstead))
    return [text("wear.staysOff", { name })];
  context.world.set(item, Object.fromEntries(takenOff.fields));
  return [text("wear.backOn", { name })];
}
