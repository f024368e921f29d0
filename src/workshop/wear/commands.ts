import * as v from "valibot";
import { flagPath } from "../../ledger/paths";
import { AnyValues, Count, Id } from "../../ledger/stored";
import { refuse, Refused, text } from "../../rules/text";
import { readFields } from "../../rules/values";
import { actorOf, ownedItem } from "../env";
import { conditionFrom, conditionOf, type Condition } from "../items/condition";
import { faceOf, markOf, storedMark } from "../items/marks";
import { recondition } from "../items/recondition";
import { command, Flag, Short, type Context } from "../orders/context";
import { announce, emit } from "../orders/post";
import type { ItemData } from "../world";
import { atCombatStart, parriesOf, poolOf } from "./defence";
import { wearContext } from "./triggers";

function itemOf(context: Context, actor: string, id: string): ItemData {
  return ownedItem(context, actor, id) ?? refuse("workshop.noItem");
}

function changed(context: Context, { ruleset }: Condition, values: unknown): Condition {
  return conditionFrom(context, ruleset, values) ?? refuse("stored.damaged", { what: ruleset.name });
}

export const clearJam = command("owner", v.object({ item: Id }), (context, actor, input) => {
  const item = itemOf(context, actor, input.item);
  const condition = conditionOf(context, item);
  const cleared =
    condition.rules.clear?.(condition.values, wearContext(context, item, condition)) ?? refuse("project.stale");
  recondition(context, item, changed(context, condition, cleared.condition), undefined, { count: Infinity });
  return announce(context, actor, "wear.title.cleared", [text("wear.cleared", { name: faceOf(context, item).name })]);
});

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
    return { summary: text("wear.edited", { name: faceOf(context, item).name }) };
  },
);

export const parry = command(
  "owner",
  v.object({ item: Id, melee: Flag, location: v.optional(Short) }),
  (context, uuid, input) => {
    const actor = actorOf(context, uuid);
    const pool = poolOf(context, actor) ?? refuse("parry.off");
    if (pool.tokens < 1) refuse("parry.noToken", { name: actor.name });
    const { name } = faceOf(context, itemOf(context, uuid, input.item));
    const choice = parriesOf(context, uuid, input.melee, input.location).find(
      ({ item }) => item.source._id === input.item,
    );
    if (!choice) refuse("parry.unfit", { name });
    context.world.set(actor, { [pool.path]: pool.tokens - 1 });
    const lost = recondition(
      context,
      choice.item,
      changed(context, choice.condition, choice.after),
      text("story.parried"),
    );
    emit(context, "itemDamaged", { actor: uuid, item: lost.uuid, event: "parry" });
    return announce(context, uuid, "parry.title", [
      text("parry.done", { name, pv: choice.pv, count: pool.tokens - 1 }),
    ]);
  },
);

export const setPool = command(
  "gm",
  v.object({ tokens: v.pipe(Count, v.maxValue(1000)) }),
  (context, uuid, { tokens }) => {
    const actor = actorOf(context, uuid);
    context.world.set(actor, { [(poolOf(context, actor) ?? refuse("parry.off")).path]: tokens });
    return { summary: text("parry.poolSet", { count: tokens }) };
  },
);

export const combatStarted = command("owner", v.object({}), (context, uuid) => {
  const actor = actorOf(context, uuid);
  const fields = atCombatStart(context, actor);
  if (!Object.keys(fields).length) return null;
  context.world.set(actor, fields);
  const exhausted = [text("fatigue.became.exhausted", { name: actor.name })];
  return flagPath("fatigue") in fields
    ? announce(context, uuid, "fatigue.title", exhausted)
    : { summary: text("parry.refilled") };
});
