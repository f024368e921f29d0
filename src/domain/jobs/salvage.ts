import * as v from "valibot";
import { roundDown } from "../../core/numbers";
import { refuse, Refused } from "../../core/refusal";
import { text, type Value } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData, UserData } from "../../model/ports/world";
import type { Blueprint, Output } from "../../model/records/blueprint";
import type { Material } from "../../model/records/material";
import { Spec } from "../../model/records/spec";
import type { Terms } from "../../model/records/terms";
import type { ConditionSummary } from "../../rules/contract/wear";
import { coinOf, money } from "../inventory/coin";
import { nameOf } from "../inventory/stacks";
import { blueprintAt, keysFor } from "../items/blueprint-for";
import { conditionOf } from "../items/condition";
import { entryNamed } from "../items/known-items";
import { faceOf, markOf } from "../items/marks";
import { mustOweNothing } from "../items/owed";
import { optionsOf } from "../settings/options";
import { appraise } from "./appraise";
import { needOf } from "./needs";
import { mustBeKnown, originalFrom, type Original } from "./source";

/** The bill is asked for this many times the price, so that its rounding up to a coin is not paid out. */
const MAGNIFIED = 1000;

/** What some of an item break down into: materials, or the things that its blueprint lists. */
export type Salvage = { material: Material; coins: number } | { outputs: Output[] };

/** The share of a sound item's salvage that its condition leaves. */
function shareLeft(env: Env, { destroyed }: ConditionSummary): number {
  return destroyed ? optionsOf(env).salvageDestroyed / 100 : 1;
}

function asOneFromMaterials(source: Original): Original {
  return { ...source, blueprint: source.blueprint && { ...source.blueprint, yield: 1, replacesBill: false } };
}

/** The blueprint's counts are for one yield, as its ingredients are. */
function listedSalvage(env: Env, item: ItemData, count: number, summary: ConditionSummary): Output[] | undefined {
  const blueprints = keysFor(env, item).flatMap((key) => blueprintAt(env, key) ?? []);
  const listed = ({ outputs = [] }: Blueprint): Output[] => outputs.filter(({ role }) => role === "salvage");
  const blueprint = blueprints.find((one) => listed(one).length);
  if (!blueprint) return undefined;
  const sets = (count / blueprint.yield) * Math.min(1, summary.modifiers.price) * shareLeft(env, summary);
  return listed(blueprint)
    .map((output) => ({ ...output, count: roundDown(output.count * sets) }))
    .filter((output) => output.count > 0);
}

/**
 * Without a list, it is the house share of the materials that the item takes to make, and for a crafted one, of no more
 * than really went in. So no round of crafting and salvaging can gain.
 */
export function salvageOf(env: Env, user: UserData, item: ItemData, count: number): Salvage {
  const actor = item.actor ?? refuse("workshop.notOwned");
  const source = originalFrom(env, item);
  const { name } = faceOf(env, item);
  mustBeKnown(env, user, actor, source, false);
  if (source.facts.temporary) refuse("workshop.temporary", { name });
  mustOweNothing(env, item);
  const { ruleset, summary } = conditionOf(env, item);
  const outputs = listedSalvage(env, item, count, summary);
  if (outputs) return { outputs };
  if (!ruleset.materials) refuse("salvage.nothingListed", { name });

  const blueprint = source.blueprint && source.key;
  const spec = v.parse(Spec, { item: item.uuid, blueprint, ruleset: ruleset.id, overrule: true });
  const single = asOneFromMaterials(source);
  // Anyone can take a thing apart, whatever it takes to make it.
  const { job, quote, basis } = appraise(env, { ...user, isGM: true }, actor, spec, single);
  if (!quote.ok) throw new Refused(quote.reasons);
  const fine = ruleset.quote({ ...job, coin: basis.coin / MAGNIFIED }, basis.settings);
  const bill = (fine.ok ? fine : quote).materials / quote.quantity;
  const whole = Math.min(bill * Math.min(1, summary.modifiers.price), markOf(item).spent ?? bill);
  const worth = whole * shareLeft(env, summary);
  const material = needOf(env, { job, quote, fromStash: false }).material ?? refuse("workshop.noSuchMaterial");
  return { material, coins: roundDown((worth * count * optionsOf(env).salvage) / 100 / coinOf(env)) };
}

/** What a button shows of it, so that a click gives no less. */
export function salvageTerms(env: Env, salvage: Salvage): Terms {
  if ("coins" in salvage) return { receives: money(env, salvage.coins).money, items: 0 };
  return { receives: 0, items: salvage.outputs.reduce((sum, { count }) => sum + count, 0) };
}

/** Each thing with its count, or the worth of materials. */
export function describeSalvage(env: Env, salvage: Salvage): Value {
  if ("coins" in salvage)
    return text("salvage.materials", { worth: money(env, salvage.coins), material: nameOf(salvage.material) });
  const list = salvage.outputs.map(({ count, uuid, name }) => {
    const entry = env.world.peek(uuid);
    return text("card.several", { count, name: entry ? entryNamed(env, entry) : name });
  });
  return list.length ? { list } : text("salvage.nothing");
}
