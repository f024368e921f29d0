import * as v from "valibot";
import { roundDown } from "../../core/numbers";
import { refuse, Refused } from "../../core/refusal";
import { text, type Value } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData, UserData } from "../../model/ports/world";
import type { Blueprint, Output } from "../../model/records/blueprint";
import { JobInput } from "../../model/records/job-input";
import type { Material } from "../../model/records/material";
import type { ShownPrice } from "../../model/records/shown-price";
import type { ConditionSummary } from "../../rules/contract/wear";
import { listedName } from "../blueprints/listed-name";
import { coinOf, money } from "../inventory/coin";
import { nameOf } from "../inventory/stacks";
import { blueprintAt, keysFor } from "../items/blueprint-for";
import { conditionOf } from "../items/condition";
import { faceOf, markOf } from "../items/marks";
import { mustOweNothing } from "../items/owed";
import { loadWorth } from "../items/worth";
import { optionsOf } from "../settings/options";
import { ANY_GM } from "../users/users";
import { cheapestCost } from "./cheapest";
import { needOf } from "./needs";
import { exactMaterials, quoteInput } from "./quote";
import { mustBeKnown, sourceItemFrom, type SourceItem } from "./source-item";

/** What some of an item break down into: materials, or the things that its blueprint lists. */
export type Salvage = { material: Material; coins: number } | { outputs: Output[] };

export type SalvageOf = (count: number) => Salvage;

/** The share of a sound item's salvage that its condition leaves. */
function shareLeft(env: Env, { destroyed }: ConditionSummary): number {
  return destroyed ? optionsOf(env).salvageDestroyed / 100 : 1;
}

function asOneFromMaterials(source: SourceItem): SourceItem {
  return { ...source, blueprint: source.blueprint && { ...source.blueprint, yield: 1, replacesBill: false } };
}

/** The blueprint's counts are for one yield, as its ingredients are. */
function listedSalvage(env: Env, item: ItemData, summary: ConditionSummary): SalvageOf | undefined {
  const blueprints = keysFor(env, item).flatMap((key) => blueprintAt(env, key) ?? []);
  const listed = ({ outputs = [] }: Blueprint): Output[] => outputs.filter(({ role }) => role === "salvage");
  const blueprint = blueprints.find((one) => listed(one).length);
  if (!blueprint) return undefined;
  return (count) => {
    const sets = (count / blueprint.yield) * Math.min(1, summary.modifiers.price) * shareLeft(env, summary);
    const outputs = listed(blueprint).map((output) => ({ ...output, count: roundDown(output.count * sets) }));
    return { outputs: outputs.filter((output) => output.count > 0) };
  };
}

/**
 * Without a list, it is the house share of the cheapest way to get the item, and for a crafted one, of no more than
 * really went in. So no round of buying or crafting and then salvaging can gain.
 */
export async function loadSalvage(env: Env, user: UserData, item: ItemData): Promise<SalvageOf> {
  const actor = item.actor ?? refuse("workshop.notOwned");
  await loadWorth(env, item);
  const source = sourceItemFrom(env, item);
  const { name } = faceOf(env, item);
  mustBeKnown(env, user, actor, source, false);
  if (source.facts.temporary) refuse("workshop.temporary", { name });
  mustOweNothing(env, item);
  const { ruleset, summary } = conditionOf(env, item);
  const listed = listedSalvage(env, item, summary);
  if (listed) return listed;
  if (!ruleset.materials) refuse("salvage.nothingListed", { name });

  const blueprint = source.blueprint && source.key;
  const jobInput = v.parse(JobInput, { item: item.uuid, blueprint, ruleset: ruleset.id, overrule: true });
  // Anyone can take a thing apart, whatever it takes to make it.
  const quotedJob = quoteInput(env, ANY_GM, actor, jobInput, asOneFromMaterials(source));
  const { job, quote } = quotedJob;
  if (!quote.ok && !job.price) refuse("salvage.unpriced", { name });
  if (!quote.ok) throw new Refused(quote.reasons);
  const bill = exactMaterials({ ...quotedJob, quote }) / quote.quantity;
  const sound = Math.min(bill, await cheapestCost(env, actor, item));
  const whole = Math.min(sound * Math.min(1, summary.modifiers.price), markOf(item).spent ?? sound);
  const each = (whole * shareLeft(env, summary) * optionsOf(env).salvage) / 100;
  const material = needOf(env, { job, quote, fromStash: false }).material ?? refuse("workshop.noSuchMaterial");
  return (count) => ({ material, coins: roundDown((each * count) / coinOf(env)) });
}

/** What a button shows of it, so that a click gives no less. */
export function salvagePrice(env: Env, salvage: Salvage): ShownPrice {
  if ("coins" in salvage) return { receives: money(env, salvage.coins).money, items: 0 };
  return { receives: 0, items: salvage.outputs.reduce((sum, { count }) => sum + count, 0) };
}

/** Each thing with its count, or the worth of materials. */
export function describeSalvage(env: Env, salvage: Salvage): Value {
  if ("coins" in salvage)
    return text("salvage.materials", { worth: money(env, salvage.coins), material: nameOf(salvage.material) });
  const list = salvage.outputs.map((output) =>
    text("card.several", { count: output.count, name: listedName(env, output) }),
  );
  return list.length ? { list } : text("salvage.nothing");
}
