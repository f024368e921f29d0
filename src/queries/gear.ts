import { flagOf } from "../core/flags";
import { valueAt } from "../core/paths";
import type { Text } from "../core/text";
import { readCondition } from "../domain/items/condition";
import { hitPointDamage } from "../domain/items/hit-points";
import { faceOf } from "../domain/items/marks";
import { workOn } from "../domain/items/work-on";
import { actorOf, type Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";

export interface GearRow {
  item: ItemData;
  name: string;
  img: string;
  count: number;
  /** What is wrong with it, worst first. */
  faults: Text[];
  lines: Text[];
  needsRepair: boolean;
  /** Every unit of it is in a project already. */
  inHand: boolean;
}

function gearRow(env: Env, item: ItemData): GearRow | undefined {
  const facts = env.system.facts(item);
  const summary = facts && readCondition(env, item)?.summary;
  if (!facts || !summary) return undefined;
  // The table may have made a weapon of something that the game system does not know as one.
  const isArms = env.system.gear(item).kind !== "other" || valueAt(flagOf(item.source, "condition"), "kind");
  const dented = hitPointDamage(env, item);
  if (!isArms && !dented && !summary.badges.length && !summary.suffix) return undefined;
  return {
    item,
    ...faceOf(env, item),
    count: facts.quantity,
    faults: [...summary.badges, ...(dented ? [dented.line] : [])],
    lines: dented && !summary.lot ? [] : summary.lines,
    needsRepair: summary.needsRepair || dented?.needsRepair === true,
    inHand: workOn(env, item).length >= Math.max(1, facts.quantity),
  };
}

/** Each weapon and piece of armour, and anything else that is not as usual. By name, so no row moves in a fight. */
export function gearRows(env: Env, actor: string): GearRow[] {
  return actorOf(env, actor)
    .items.flatMap((item) => gearRow(env, item) ?? [])
    .sort((a, b) => a.name.localeCompare(b.name));
}

export function awaitsRepair({ needsRepair, inHand, count }: GearRow): boolean {
  return needsRepair && !inHand && count > 0;
}
