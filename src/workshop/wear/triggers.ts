import * as v from "valibot";
import { Amount, Count, Id } from "../../ledger/stored";
import { text, type Text } from "../../rules/text";
import type { WearContext, WearEvent } from "../../rules/wear";
import { actorOf, ownedItem, type Env } from "../env";
import { readCondition, wearRuleset, type Condition } from "../items/condition";
import { faceOf } from "../items/marks";
import { Short } from "../orders/context";
import { actorRecord } from "../records";
import { optionsOf, settingsOf } from "../settings/options";
import type { ItemData } from "../world";

const Event = v.union([
  v.object({ kind: v.picklist(["fired", "thrown", "used", "glanced", "check"]) }),
  v.object({ kind: v.literal("struck"), damage: Amount, location: v.optional(Short) }),
  v.object({ kind: v.literal("aimed"), damage: Amount }),
]);

/** Something that happened in a fight. With no item, it is an unarmed blow that did no damage. */
export const Trigger = v.object({
  item: v.nullable(Id),
  event: Event,
  /** Set when the system took a thrown unit off the stack: how many that left. */
  left: v.optional(Count),
  /** The combat that it happened in, which may be over by the time that the check is rolled. */
  combat: v.optional(v.nullable(v.object({ id: Id, round: Count }))),
});

export type Trigger = v.InferOutput<typeof Trigger>;

/** Checks that are owed. */
export const promptsRecord = actorRecord(
  "prompts",
  v.object({ list: v.array(v.object({ id: Id, ...Trigger.entries })) }),
  { list: [] },
);

export function wearContext(env: Env, item: ItemData, { ruleset }: Condition): WearContext {
  return {
    gear: env.system.gear(item),
    settings: settingsOf(env, ruleset),
    combat: env.world.combat(item.actor ?? ""),
  };
}

/** Whether a fight's event calls for a check on the item, under the world's settings. */
export function isTriggered(env: Env, item: ItemData, event: WearEvent): boolean {
  const { reliability, allGear } = optionsOf(env);
  const condition = reliability !== "off" && env.system.facts(item) && readCondition(env, item);
  if (!condition || "key" in condition) return false;
  const context = wearContext(env, item, condition);
  const { scored, fragile } = condition.summary;
  const tracked = scored || (!context.gear.expendable && (allGear || fragile));
  return tracked && condition.rules.test(condition.values, event, context) !== undefined;
}

/** The worn pieces that a blow of this size tests. */
export function struckItems(env: Env, actor: string, event: WearEvent): ItemData[] {
  return actorOf(env, actor).items.filter(
    (item) => env.system.facts(item) && env.system.gear(item).equipped && isTriggered(env, item, event),
  );
}

/** The damage of a bare-handed blow that does none, where the world's ruleset has such a rule. */
export function recoilOf(env: Env): string | undefined {
  const ruleset = wearRuleset(env);
  return ruleset?.wear?.recoil?.(settingsOf(env, ruleset));
}

export function recoils(env: Env): boolean {
  const { reliability, allGear } = optionsOf(env);
  return reliability !== "off" && allGear && recoilOf(env) !== undefined;
}

/** What an owed check is for; undefined when it no longer applies, as when the item is gone. */
export function promptLabel(env: Env, actor: string, trigger: Trigger): Text | undefined {
  if (trigger.item === null) return text("wear.recoil.label");
  const item = ownedItem(env, actor, trigger.item);
  const condition = item && readCondition(env, item);
  if (!item || !condition || "key" in condition) return undefined;
  const test = condition.rules.test(condition.values, trigger.event, wearContext(env, item, condition));
  return (
    test &&
    text("wear.owed", {
      name: faceOf(env, item).name,
      why: test.label,
      formula: test.formula ?? "",
      against: test.against ?? 0,
    })
  );
}
