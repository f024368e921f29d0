import * as v from "valibot";
import { refuse, refuseAs } from "../core/refusal";
import { Count, Flag, Id } from "../core/schemas";
import { text, type Text } from "../core/text";
import { post, postOpenly } from "../domain/cards/post";
import { giveMaterial } from "../domain/inventory/materials";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { asNew } from "../domain/items/as-new";
import { confirmItems } from "../domain/items/confirm";
import { holdsAnything } from "../domain/items/contents";
import { documentsFor, mustHaveRoomFor } from "../domain/items/limit";
import { faceOf } from "../domain/items/marks";
import { takeCount } from "../domain/items/stacking";
import { asSeen, stillAsSeen, whyUnverified } from "../domain/items/verification";
import { workOn } from "../domain/items/work-on";
import { loadOutputs } from "../domain/jobs/load";
import { inCombat } from "../domain/jobs/needs";
import { loadSalvage, salvagePrice } from "../domain/jobs/salvage";
import { createUnpacked } from "../domain/projects/create";
import { quoteOf } from "../domain/projects/read";
import { postReceipt } from "../domain/receipts/card";
import { overruleOrRefuse } from "../domain/users/overrule";
import { gmsOf } from "../domain/users/users";
import type { Context, Done } from "../model/ports/context";
import { actorOf, ownedItem, type Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import { salvagesRecord } from "../model/records/approvals";
import type { Output } from "../model/records/blueprint";
import { Seen } from "../model/records/verification";
import { command } from "./command";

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
  const title = text("salvage.asks", { name });
  const card = { actor, title, img, link: item.uuid, lines: doubts, salvage: item.source._id };
  post(context, card, { also: gmsOf(context) });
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

/** They were not made of materials, so none can be salvaged from them in turn. */
async function giveOutputs(context: Context, actor: string, outputs: Output[]): Promise<void> {
  const entries = await loadOutputs(context, context.sender, outputs);
  for (const [place, { count }] of outputs.entries()) {
    mustHaveRoomFor(context, documentsFor(context, entries[place] ?? [], count));
    const parts = (entries[place] ?? []).map((part) => asNew(context, part));
    createUnpacked(context, actor, { parts, count, spent: 0, fields: {}, joins: true });
  }
}

const Salvaging = v.object({
  item: Id,
  count: v.pipe(Count, v.minValue(1)),
  overrule: Flag,
  agreed: Agreed,
  /** From a GM who answers a request: the item as they were shown it. */
  seen: v.optional(Seen),
});

export const salvage = command("owner", Salvaging, async (context, actor, { count, seen, ...input }) => {
  const item = ownedItem(context, actor, input.item) ?? refuse("workshop.noItem");
  const isAsked = salvagesRecord.read(actorOf(context, actor)).list.some((request) => request.item === input.item);
  if (seen && !(isAsked && stillAsSeen(context, seen))) refuseAs("stale");
  const gained = (await loadSalvage(context, context.sender, item))(count);
  const { name } = faceOf(context, item);
  const { receives: worth = 0, items } = salvagePrice(context, gained);
  mustBeSalvageable(context, item, count);
  if (!worth && !items) refuse("salvage.worthless", { name });
  mustKeepShownPrice(input.agreed, { receives: worth, items });
  const overruled = overruleOrRefuse(
    context,
    [...inCombat(context, [actor]), ...inProject(context, item, count)],
    input.overrule,
  );

  const doubts = whyUnverified(context, item);
  if (doubts.length && !context.sender.isGM) return askGM(context, actor, item, { count, worth }, doubts);
  if (doubts.length) confirmItems(context, [asSeen(context, item)]);
  forgetRequest(context, actor, input.item);
  takeCount(context, item, count);
  if ("coins" in gained) giveMaterial(context, actor, gained.material, gained.coins);
  else await giveOutputs(context, actor, gained.outputs);
  return postReceipt(context, actor, {
    how: text("coins" in gained ? "salvage.title" : "salvage.takenApart"),
    lines: overruled,
  });
});

/** The GM says no, or the owner thinks better of it. */
export const dropSalvage = command("owner", v.object({ item: Id }), (context, actor, { item }) => {
  if (!salvagesRecord.read(actorOf(context, actor)).list.some((request) => request.item === item)) refuseAs("stale");
  forgetRequest(context, actor, item);
  const kept = ownedItem(context, actor, item);
  const face = kept && faceOf(context, kept);
  const what = text("salvage.dropped");
  const title = face ? text("card.named", { what, name: face.name }) : what;
  const line = text(context.sender.isGM ? "approval.refused" : "approval.withdrawn");
  postOpenly(context, { actor, title, img: face?.img, link: kept?.uuid, lines: [line] });
  return { summary: line };
});
