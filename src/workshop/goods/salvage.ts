import * as v from "valibot";
import { Amount, Count, Id } from "../../ledger/stored";
import { roundDown } from "../../rules/numbers";
import { refuse, Refused, text, type Text } from "../../rules/text";
import { actorOf, ownedItem, type Env } from "../env";
import { asSeen, doubtsAbout, Seen, stillAsSeen } from "../items/belief";
import { conditionOf } from "../items/condition";
import { confirmItems } from "../items/confirm";
import { holdsAnything } from "../items/contents";
import { faceOf, markOf } from "../items/marks";
import { mustOweNothing } from "../items/owed";
import { takeCount } from "../items/stacking";
import { loadWorth } from "../items/worth";
import { appraise } from "../job/appraise";
import { inCombat, needOf } from "../job/needs";
import { mustBeKnown, sourceOf } from "../job/source";
import { Spec } from "../job/spec";
import { command, Flag, overcome, type Context, type Done } from "../orders/context";
import { announce, post } from "../orders/post";
import { Agreed, mustKeepTerms } from "../orders/terms";
import { quoteOf, workOn } from "../project/lookup";
import { actorRecord } from "../records";
import { optionsOf } from "../settings/options";
import { gmsOf } from "../users";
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

/** Salvage that waits for the GM to confirm what the item is worth. */
export const salvagesRecord = actorRecord(
  "salvages",
  v.object({ list: v.array(v.object({ item: Id, count: Count, worth: Amount })) }),
  { list: [] },
);

function forgetRequest(context: Context, actor: string, item: string): void {
  const { list } = salvagesRecord.read(actorOf(context, actor));
  const others = list.filter((request) => request.item !== item && ownedItem(context, actor, request.item));
  if (others.length < list.length) salvagesRecord.write(context, actor, { list: others });
}

function askGM(
  context: Context,
  actor: string,
  item: ItemData,
  request: { count: number; worth: number },
  doubts: Text[],
): Done {
  forgetRequest(context, actor, item.source._id);
  const { list } = salvagesRecord.read(actorOf(context, actor));
  salvagesRecord.write(context, actor, { list: [...list, { item: item.source._id, ...request }] });
  const { name, img } = faceOf(context, item);
  const title = text("salvage.asks", { lead: actorOf(context, actor).name, name });
  post(context, { actor, title, img, lines: doubts, salvage: item.source._id }, { also: gmsOf(context) });
  return { summary: title };
}

/** What keeps so many of the item from being taken apart, whoever asks. */
function mustBeSalvageable(env: Env, item: ItemData, count: number): void {
  const { name } = faceOf(env, item);
  const quantity = env.system.facts(item)?.quantity ?? 0;
  if (count > quantity) refuse("workshop.tooFew", { name, count: quantity });
  if (holdsAnything(env, item)) refuse("salvage.notEmpty", { name });
}

/** The units that a project is working on are spoken for. */
function inProject(env: Env, item: ItemData, count: number): Text[] {
  const projects = workOn(env, item);
  const spokenFor = projects.reduce((sum, project) => sum + quoteOf(project).quantity, 0);
  const isShort = (env.system.facts(item)?.quantity ?? 0) - count < spokenFor;
  return isShort
    ? projects.map(({ name }) => text("salvage.inProject", { name: faceOf(env, item).name, project: name }))
    : [];
}

const Salvage = v.object({
  item: Id,
  count: v.pipe(Count, v.minValue(1)),
  overrule: Flag,
  agreed: Agreed,
  /** From a GM who answers a request: the item as they were shown it. */
  seen: v.optional(Seen),
});

export const salvage = command("owner", Salvage, async (context, actor, { count, seen, ...input }) => {
  const item = ownedItem(context, actor, input.item) ?? refuse("workshop.noItem");
  const isAsked = salvagesRecord.read(actorOf(context, actor)).list.some((request) => request.item === input.item);
  if (seen && !(isAsked && stillAsSeen(context, seen))) refuse("project.stale");
  await loadWorth(context, item);
  const { name } = faceOf(context, item);
  const { material, coins } = salvageOf(context, context.sender, item, count);
  mustBeSalvageable(context, item, count);
  if (!coins) refuse("salvage.worthless", { name });
  const worth = money(context, coins);
  mustKeepTerms(input.agreed, { receives: worth.money });
  const overruled = overcome(
    context,
    [...inCombat(context, [actor]), ...inProject(context, item, count)],
    input.overrule,
  );

  const doubts = doubtsAbout(context, item);
  if (doubts.length && !context.sender.isGM) return askGM(context, actor, item, { count, worth: worth.money }, doubts);
  if (doubts.length) confirmItems(context, [asSeen(context, item)]);
  forgetRequest(context, actor, input.item);
  takeCount(context, item, count);
  giveMaterial(context, actor, material, coins);
  const line = text("salvage.done", { count, name, material: nameOf(material), worth });
  return announce(context, actor, "salvage.title", [line, ...overruled]);
});

/** The GM says no, or the owner thinks better of it. */
export const dropSalvage = command("owner", v.object({ item: Id }), (context, actor, { item }) => {
  if (!salvagesRecord.read(actorOf(context, actor)).list.some((request) => request.item === item))
    refuse("project.stale");
  forgetRequest(context, actor, item);
  return announce(context, actor, "salvage.dropped", [
    text(context.sender.isGM ? "approval.refused" : "approval.withdrawn"),
  ]);
});
