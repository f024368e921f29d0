import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Ruleset } from "../../rules/contract/ruleset";
import { findRuleset } from "../../rules/registry";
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

/** The ruleset that repairs the item's Hit Points, unless it has lost none and is worn in another way. */
export function hitPointRuleset(env: Env, item: ItemData, chosen: string): Ruleset | undefined {
  const ruleset = findRuleset(chosen || optionsOf(env).ruleset);
  if (!repairsHitPoints(ruleset)) return undefined;
  return damagedHitPoints(env, item) || !readCondition(env, item)?.summary.needsRepair ? ruleset : undefined;
}

/** What the item has left, where it has lost some and the world's ruleset repairs them. */
export function hitPointDamage(env: Env, item: ItemData): { line: Text; needsRepair: boolean } | undefined {
  const damaged = damagedHitPoints(env, item);
  if (!damaged || !repairsHitPoints(findRuleset(optionsOf(env).ruleset))) return undefined;
  const { value, max } = damaged;
  return { line: text("product.hitPoints", { value, max }), needsRepair: value > 0 };
}

/** By its Hit Points or by its condition. */
export function needsRepair(env: Env, item: ItemData): boolean {
  return hitPointDamage(env, item)?.needsRepair || readCondition(env, item)?.summary.needsRepair === true;
}
