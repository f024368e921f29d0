import { flagPath } from "../../core/flags";
import { same } from "../../core/json";
import { valueAt, withValues } from "../../core/paths";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { effectOn } from "../../ledger/effects";
import type { Context } from "../../model/ports/context";
import { actorOf, ownedItem, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Alteration, Enchanting } from "../../model/records/goods";
import { emit } from "../cards/post";
import { believedField, storedBelief } from "../items/belief";
import { fingerprintOf } from "../items/figures";
import { markToChange, storedMark } from "../items/marks";
import { mustOweNothing } from "../items/owed";
import { splitOff } from "../items/stacking";
import type { ProjectDraft, StartedDraft } from "./draft";
import { noteReward } from "./reward";
import { targetItem } from "./target";

/** Refuses an item that is gone, or is no longer what the work was agreed for. What a GM has changed may stand. */
function asAgreed(env: Env, item: ItemData | undefined, alteration: Alteration, count: number): ItemData {
  const { name, requires, figures } = alteration;
  if (!item) refuse("project.targetGone", { name });
  mustOweNothing(env, item);
  const { quantity = 0, disguise } = env.system.facts(item) ?? {};
  const isBelieved = [figures, storedBelief(item)?.figures].includes(fingerprintOf(env, item));
  const isSame = Object.entries(requires).every(([path, value]) => same(valueAt(item.source, path), value));
  const hasIt = alteration.effects.some(({ _id }) => effectOn(item.source, String(_id)));
  if (!isBelieved || !isSame || hasIt || disguise) refuse("product.changed", { name });
  return quantity < count ? refuse("workshop.tooFew", { name, count: quantity }) : item;
}

/** Spares a project the rest of its work, once its enchantment can no longer be delivered. */
export function mustBeEnchantable(draft: ProjectDraft, { onto, from }: Enchanting): void {
  const { context, lead } = draft;
  if (onto) asAgreed(context, targetItem(draft), onto, 1);
  if (from) asAgreed(context, ownedItem(context, lead, from.item), from, 1);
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
  world.addEffects(item, alteration.effects);
  world.set(item, { ...alteration.fields, [flagPath("mark")]: storedMark(markToChange(item, alteration.name), event) });
  const altered = ownedItem(context, item.actor ?? "", item.source._id) ?? item;
  world.set(altered, believedField(context, altered));
  return altered;
}

/** Creates the items that come with an enchantment, such as a suit's claws. */
export function createRiders(context: Context, enchanted: ItemData, { riders, links }: Enchanting): void {
  const linked = Object.fromEntries(Object.entries(links).map(([path, ending]) => [path, enchanted.uuid + ending]));
  for (const rider of riders) {
    context.world.create(enchanted.actor, withValues(rider, { ...linked, _id: context.dice.newId() }));
  }
}

/** Puts the enchantment on the project's target, which keeps all else that it has. */
export function enchantInPlace(draft: StartedDraft, enchanting: Enchanting, onto: Alteration, count: number): void {
  const { context, lead, project, report } = draft;
  const { name: enchantment, from } = enchanting;
  const by = actorOf(context, lead).name;
  if (from) {
    alter(context, ownedItem(context, lead, from.item), from, count, text("story.takenOff", { enchantment, by }));
    report.lines.push(text("product.takenOff", { enchantment, name: from.name }));
  }
  const item = alter(context, targetItem(draft), onto, count, text("story.added", { enchantment, by }));
  createRiders(context, item, enchanting);
  report.lines.push(text("product.added", { enchantment, name: onto.name }));
  noteReward(draft, item, count);
  emit(context, "itemFinished", { actor: lead, project: project.id, item: item.uuid });
}
