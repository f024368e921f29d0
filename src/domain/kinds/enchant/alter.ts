import { flagPath } from "../../../core/flags";
import { same } from "../../../core/json";
import { valueAt } from "../../../core/paths";
import { refuse } from "../../../core/refusal";
import { text, type Text } from "../../../core/text";
import { effectOn } from "../../../ledger/effects";
import type { Context } from "../../../model/ports/context";
import { actorOf, ownedItem, type Env } from "../../../model/ports/env";
import type { ItemData } from "../../../model/ports/world";
import type { Alteration } from "../../../model/records/goods";
import type { OpenProject } from "../../../model/records/project";
import type { StartedDraft } from "../../../model/work/project-draft";
import { emit } from "../../cards/post";
import { currentEffects } from "../../items/copies";
import { fingerprintOf } from "../../items/figures";
import { markToChange, storedMark } from "../../items/marks";
import { mustOweNothing } from "../../items/owed";
import { splitOff, takeCount } from "../../items/stacking";
import { storedVerification, verifiedField } from "../../items/verification";
import { findCarried } from "../../items/work-on";
import { createRiders } from "../../projects/create";
import { workerName } from "../../projects/draft";
import { goodsOf } from "../../projects/goods";
import { noteReward } from "../../projects/reward";
import { targetItem } from "../../projects/target";

/** Refuses an item that is gone, or is no longer what the work was agreed for. What a GM has changed may stand. */
function asAgreed(env: Env, item: ItemData | undefined, alteration: Alteration, count: number): ItemData {
  const { name, requires, figures } = alteration;
  if (!item) refuse("project.targetGone", { name });
  mustOweNothing(env, item);
  const { quantity = 0, disguise } = env.system.facts(item) ?? {};
  const isVerified = [figures, storedVerification(item)?.figures].includes(fingerprintOf(env, item));
  const isSame = Object.entries(requires).every(([path, value]) => same(valueAt(item.source, path), value));
  const hasIt = alteration.effects.some(({ _id }) => effectOn(item.source, String(_id)));
  if (!isVerified || !isSame || hasIt || disguise) refuse("product.changed", { name });
  return quantity < count ? refuse("workshop.tooFew", { name, count: quantity }) : item;
}

/** Spares a project the rest of its work, once its enchantment can no longer be delivered. */
export function mustBeEnchantable(env: Env, lead: string, project: OpenProject, target: ItemData | undefined): void {
  const { onto, from } = goodsOf(actorOf(env, lead), project.id).enchanting ?? {};
  if (onto) asAgreed(env, target, onto, 1);
  if (from) asAgreed(env, findCarried(env, lead, from), from, 1);
}

function unitsOf(context: Context, stack: ItemData, count: number): ItemData {
  if (!stack.actor || (context.system.facts(stack)?.quantity ?? 1) <= count) return stack;
  context.world.add(stack.actor, stack.uuid, context.system.quantityPath(), -count);
  return splitOff(context, stack, count);
}

/** Writes to some of a stack, which split off from the rest. Gives the Item that has it. */
function alter(
  context: Context,
  stack: ItemData | undefined,
  alteration: Alteration,
  count: number,
  event: Text,
): ItemData {
  const { world } = context;
  const item = unitsOf(context, asAgreed(context, stack, alteration, count), count);
  world.addEffects(item, currentEffects(context, alteration.effects));
  world.set(item, { ...alteration.fields, [flagPath("mark")]: storedMark(markToChange(item, alteration.name), event) });
  const altered = ownedItem(context, item.actor ?? "", item.source._id) ?? item;
  world.set(altered, verifiedField(context, altered));
  return altered;
}

/** Puts the enchantment on the project's target, which keeps all else that it has. */
export function enchantInPlace(draft: StartedDraft, count: number): void {
  const { context, lead, project, report } = draft;
  const { enchanting } = goodsOf(actorOf(context, lead), project.id);
  if (!enchanting?.onto) refuse("stored.damaged", { what: project.name });
  const { name: enchantment, onto, from } = enchanting;
  const by = workerName(draft);
  if (from) {
    const giver = findCarried(context, lead, from);
    if (from.usesUp) takeCount(context, asAgreed(context, giver, from, count), count);
    else {
      alter(context, giver, from, count, text("story.takenOff", { enchantment, by }));
      report.lines.push(text("product.takenOff", { enchantment, name: from.name }));
    }
  }
  const item = alter(context, targetItem(draft), onto, count, text("story.added", { enchantment, by }));
  createRiders(context, item, enchanting);
  report.lines.push(text("product.added", { enchantment, name: onto.name }));
  noteReward(draft, item, count);
  emit(context, "itemFinished", { actor: lead, project: project.id, item: item.uuid });
}
