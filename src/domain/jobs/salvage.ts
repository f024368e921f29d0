import * as v from "valibot";
import { roundDown } from "../../core/numbers";
import { refuse, Refused } from "../../core/refusal";
import type { Env } from "../../model/ports/env";
import type { ItemData, UserData } from "../../model/ports/world";
import type { Material } from "../../model/records/material";
import { Spec } from "../../model/records/spec";
import { coinOf } from "../inventory/coin";
import { conditionOf } from "../items/condition";
import { faceOf, markOf } from "../items/marks";
import { mustOweNothing } from "../items/owed";
import { optionsOf } from "../settings/options";
import { appraise } from "./appraise";
import { needOf } from "./needs";
import { mustBeKnown, originalFrom } from "./source";

/** The bill is asked for this many times the price, so that its rounding up to a coin is not paid out. */
const MAGNIFIED = 1000;

/**
 * What `count` of an item break down into: the house share of the materials that it takes to make, and for a crafted
 * item, of no more than really went in. So no round of crafting and salvaging can gain.
 */
export function salvageOf(
  env: Env,
  user: UserData,
  item: ItemData,
  count: number,
): { material: Material; coins: number } {
  const actor = item.actor ?? refuse("workshop.notOwned");
  const source = originalFrom(env, item);
  mustBeKnown(env, user, actor, source, false);
  if (source.facts.temporary) refuse("workshop.temporary", { name: faceOf(env, item).name });
  mustOweNothing(env, item);
  const { ruleset, summary } = conditionOf(env, item);
  const spec = v.parse(Spec, { item: item.uuid, ruleset: ruleset.id, overrule: true });
  const single = { ...source, blueprint: source.blueprint && { ...source.blueprint, yield: 1 } };
  // Anyone can take a thing apart, whatever it takes to make it.
  const { job, quote, basis } = appraise(env, { ...user, isGM: true }, actor, spec, single);
  if (!quote.ok) throw new Refused(quote.reasons);
  const fine = ruleset.quote({ ...job, coin: basis.coin / MAGNIFIED }, basis.settings);
  const bill = (fine.ok ? fine : quote).materials / quote.quantity;
  const whole = Math.min(bill * Math.min(1, summary.modifiers.price), markOf(item).spent ?? bill);
  const worth = summary.destroyed ? (whole * optionsOf(env).salvageDestroyed) / 100 : whole;
  const material = needOf(env, { job, quote, fromStash: false }).material ?? refuse("workshop.noSuchMaterial");
  return { material, coins: roundDown((worth * count * optionsOf(env).salvage) / 100 / coinOf(env)) };
}
