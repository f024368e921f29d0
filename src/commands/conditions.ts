import * as v from "valibot";
import { flagPath } from "../core/flags";
import { refuse, refuseAs, Refused, valueOf } from "../core/refusal";
import { AnyValues, Id, Short } from "../core/schemas";
import { text, type Text } from "../core/text";
import { announce, emit, post } from "../domain/cards/post";
import { conditionFrom, conditionOf, wearContext, type Condition } from "../domain/items/condition";
import { putBackOn } from "../domain/items/equipping";
import { faceOf, markOf, storedMark } from "../domain/items/marks";
import { mustOweNothing } from "../domain/items/owed";
import { recondition } from "../domain/items/recondition";
import { rejoin } from "../domain/items/rejoin";
import { withArtisan } from "../domain/items/work-on";
import { gmsOf } from "../domain/users/users";
import { actionsOn, consider } from "../domain/wear/actions";
import { counterOf } from "../domain/wear/counter";
import { offerObstacle, openOffers, takeUp } from "../domain/wear/offers";
import type { Context } from "../model/ports/context";
import { actorOf, ownedItem } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import type { Offer } from "../model/records/offers";
import { readFields } from "../rules/contract/values";
import type { WearAction } from "../rules/contract/wear";
import { command } from "./command";

function itemOf(context: Context, actor: string, id: string): ItemData {
  return ownedItem(context, actor, id) ?? refuse("workshop.noItem");
}

function changed(context: Context, { ruleset }: Condition, values: unknown): Condition {
  return conditionFrom(context, ruleset, values) ?? refuse("stored.damaged", { what: ruleset.name });
}

/** For an item that may be sound again. */
function backInUse(context: Context, item: ItemData): Text[] {
  const lines = withArtisan(context, item) ? [] : putBackOn(context, item);
  rejoin(context, item);
  return lines;
}

/** The GM's edit is of the whole stack. */
export const editCondition = command(
  "gm",
  v.object({ item: Id, values: AnyValues, maker: v.optional(Short) }),
  (context, actor, input) => {
    const item = itemOf(context, actor, input.item);
    const condition = conditionOf(context, item);
    const { values, problems } = readFields(condition.rules.fields, { ...condition.values, ...input.values });
    if (problems.length) throw new Refused(problems);
    const next = changed(context, condition, { ...condition.values, ...values });
    const event = text("story.edited", { now: next.summary.lines[0] ?? "" });
    recondition(context, item, next, event, { count: Infinity });
    const edited = itemOf(context, actor, input.item);
    const maker = input.maker === undefined ? markOf(edited).maker : input.maker.trim() || undefined;
    context.world.set(edited, { [flagPath("mark")]: storedMark({ ...markOf(edited), maker }) });
    const sentences = [text("wear.edited", { name: faceOf(context, item).name }), ...backInUse(context, edited)];
    return { summary: text("plain", { text: { sentences } }) };
  },
);

/** An owner may fill in what the game system does not give. After that, only the GM can change it. */
export const fillInGear = command("owner", v.object({ item: Id, values: AnyValues }), (context, actor, input) => {
  const item = itemOf(context, actor, input.item);
  const condition = conditionOf(context, item);
  const missing = condition.rules.missing?.(condition.values, wearContext(context, item, condition)) ?? [];
  const { values, problems } = readFields(missing, input.values);
  if (problems.length) throw new Refused(problems);
  const given = missing.filter(({ name }) => values[name] !== null);
  if (!given.length) refuseAs("stale");
  recondition(context, item, changed(context, condition, { ...condition.values, ...values }), undefined, {
    count: Infinity,
  });
  const { name } = faceOf(context, item);
  const lines = given.map((field) =>
    text("wear.filledIn", { name, field: field.label, value: String(values[field.name]) }),
  );
  return announce(context, actor, "wear.title.filledIn", lines);
});

function spend(context: Context, uuid: string, { cost }: WearAction): void {
  if (!cost) return;
  const actor = actorOf(context, uuid);
  const counter = counterOf(context, actor) ?? refuse("wear.turnedOff");
  if (counter.left < cost) throw new Refused([counter.words.empty(actor.name)]);
  context.world.set(actor, { [counter.path]: counter.left - cost });
}

/** The attack that a reaction answers: the one named, or else the latest hit that is still open. */
function offerAnswered(context: Context, actor: string, named: string | undefined): Offer | undefined {
  const open = openOffers(context, actor);
  const id = named ?? open.at(-1)?.id;
  const obstacle = id && offerObstacle(context, actor, id);
  if (obstacle) throw new Refused([obstacle]);
  return open.find((offer) => offer.id === id);
}

/** One of the wear rules' actions. Of a reaction that answers no attack, the table judges whether it is in melee. */
export const wearAction = command(
  "owner",
  v.object({ item: Id, action: Short, answers: v.optional(AnyValues, {}), offer: v.optional(Id) }),
  (context, actor, input) => {
    const item = itemOf(context, actor, input.item);
    const condition = conditionOf(context, item);
    const action =
      actionsOn(context, item, condition).find(({ id }) => id === input.action) ?? refuse("wear.turnedOff");
    const { values: answers, problems } = readFields(action.fields, input.answers);
    if (problems.length) throw new Refused(problems);
    const offer = action.reaction && offerAnswered(context, actor, input.offer);
    const melee = offer?.melee ?? true;
    const considered = consider(context, item, condition, action, { melee, answers });
    spend(context, actor, action);
    const outcome = valueOf(considered);

    const { name } = faceOf(context, item);
    const [missing] = outcome.missing;
    if (missing) refuse("wear.fillInFirst", { name, field: missing.label });
    if (outcome.harms && !context.system.facts(item)?.quantity) refuse("workshop.tooFew", { name, count: 0 });
    if (outcome.harms) mustOweNothing(context, item);
    const after = changed(context, condition, outcome.condition);
    const acted = recondition(context, item, after, outcome.story, { count: outcome.harms ? 1 : Infinity });
    if (outcome.harms) emit(context, "itemDamaged", { actor, item: acted.uuid, event: action.id });
    const lines = [outcome.card.line, ...(outcome.harms ? [] : backInUse(context, acted))];
    const count = Math.floor(outcome.absorbs ?? 0);
    if (offer) takeUp(context, actor, offer, count);
    if (count && context.system.absorbsDamage)
      lines.push(text(offer ? "wear.absorbs" : "wear.absorbByHand", { count }));
    // It tells of no roll, so no roll mode keeps it from the GM.
    const also = context.sender.isGM ? [] : gmsOf(context);
    post(context, { actor, title: outcome.card.title, lines }, { also });
    return { summary: outcome.card.line };
  },
);
