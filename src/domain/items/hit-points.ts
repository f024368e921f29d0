import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Ruleset } from "../../rules/contract/ruleset";
import { findRuleset } from "../../rules/registry";
import { offeredRulesets } from "../settings/offered";
import { optionsOf } from "../settings/options";
import { readCondition } from "./condition";

// Some rulesets repair the game system's own Hit Points, and keep no condition of their own.

export function repairsHitPoints(ruleset: Ruleset | undefined): boolean {
  return ruleset?.needsFacts?.item?.includes("hitPoints") === true;
}

function damagedHitPoints({ system }: Env, item: ItemData): { value: number; max: number } | undefined {
  const hitPoints = system.products?.hitPoints?.of(item);
  return hitPoints && hitPoints.value < hitPoints.max ? hitPoints : undefined;
}

/**
 * The ruleset that repairs the item's Hit Points, unless it has lost none and is worn in another way. Where the world
 * plays other rules, those repair its condition first, and the game system's own then serve for its Hit Points.
 */
export function hitPointRuleset(env: Env, item: ItemData, chosen: string): Ruleset | undefined {
  const ruleset = findRuleset(chosen || optionsOf(env).ruleset);
  const [isDamaged, isWorn] = [damagedHitPoints(env, item), readCondition(env, item)?.summary.needsRepair];
  if (repairsHitPoints(ruleset)) return isDamaged || !isWorn ? ruleset : undefined;
  return isDamaged && !isWorn ? offeredRulesets(env.system).find(repairsHitPoints) : undefined;
}

/** What the item has left, where it has lost some. */
export function hitPointDamage(env: Env, item: ItemData): { line: Text; needsRepair: boolean } | undefined {
  const damaged = damagedHitPoints(env, item);
  if (!damaged) return undefined;
  const { value, max } = damaged;
  return { line: text("product.hitPoints", { value, max }), needsRepair: value > 0 };
}

/** By its Hit Points or by its condition. */
export function needsRepair(env: Env, item: ItemData): boolean {
  return hitPointDamage(env, item)?.needsRepair || readCondition(env, item)?.summary.needsRepair === true;
}

/** The field that gives the item all its Hit Points, whose maximum may follow from a rune or a material. */
export function fullHitPoints({ system, world }: Env, source: ItemSource): Values {
  const { hitPoints } = system.products ?? {};
  const max = hitPoints?.of(world.prepare(source))?.max;
  return hitPoints && max !== undefined ? { [hitPoints.path]: max } : {};
}
