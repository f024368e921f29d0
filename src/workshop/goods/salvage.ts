import * as v from "valibot";
import { Count, Id } from "../../ledger/stored";
import { roundDown } from "../../rules/numbers";
import { refuse, Refused, text } from "../../rules/text";
import { ownedItem, type Env } from "../env";
import { conditionOf } from "../items/condition";
import { holdsAnything } from "../items/contents";
import { faceOf, markOf } from "../items/marks";
import { takeCount } from "../items/stacking";
import { loadWorth } from "../items/worth";
import { appraise } from "../job/appraise";
import { inCombat, needOf } from "../job/needs";
import { mustBeKnown, sourceOf } from "../job/source";
import { Spec } from "../job/spec";
import { command, Flag, overcome } from "../orders/context";
import { announce } from "../orders/post";
import { optionsOf } from "../settings/options";
import type { ItemData, UserData } from "../world";
import { coinOf, money } from "./coin";
import { giveMaterial } from "./materials";
import { nameOf, type Material } from "./stacks";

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
  const source = sourceOf(env, item);
  mustBeKnown(env, user, actor, source, false);
  const { ruleset, summary } = conditionOf(env, item);
  const spec = v.parse(Spec, { item: item.uuid, ruleset: ruleset.id, overrule: true });
  const single = { ...source, blueprint: source.blueprint && { ...source.blueprint, yield: 1 } };
  // Anyone can take a thing apart, whatever it takes to make it.
  const { job, quote, basis } = appraise(env, { ...user, isGM: true }, actor, spec, single);
  if (!quote.ok) throw new Refused(quote.reasons);
  const fine = ruleset.quote({ ...job, coin: basis.coin / MAGNIFIED }, basis.settings);
  const bill = (fine.ok ? fine : quote).materials / quote.quantity;
  const worth = Math.min(bill * Math.min(1, summary.priceFactor), markOf(item).spent ?? bill);
  const material = needOf(env, { job, quote, fromStash: false }).material ?? refuse("workshop.noSuchMaterial");
  return { material, coins: roundDown((worth * count * optionsOf(env).salvage) / 100 / coinOf(env)) };
}

export const salvage = command(
  "owner",
  v.object({ item: Id, count: v.pipe(Count, v.minValue(1)), overrule: Flag }),
  async (context, actor, input) => {
    const { system } = context;
    const item = ownedItem(context, actor, input.item) ?? refuse("workshop.noItem");
    await loadWorth(context, item);
    const { name } = faceOf(context, item);
    const { material, coins } = salvageOf(context, context.sender, item, input.count);
    const quantity = system.facts(item)?.quantity ?? 0;
    if (input.count > quantity) refuse("workshop.tooFew", { name, count: quantity });
    if (!coins) refuse("salvage.worthless", { name });
    if (holdsAnything(context, item)) refuse("salvage.notEmpty", { name });
    const overruled = overcome(context, inCombat(context, [actor]), input.overrule);
    takeCount(context, item, input.count);
    giveMaterial(context, actor, material, coins);
    const line = text("salvage.done", {
      count: input.count,
      name,
      material: nameOf(material),
      worth: money(context, coins),
    });
    return announce(context, actor, "salvage.title", [line, ...overruled]);
  },
);
