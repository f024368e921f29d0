import * as v from "valibot";
import { Id } from "../../core/schemas";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { WearEvent as Event } from "../../model/records/owed-checks";
import type { WearEvent } from "../../rules/contract/wear";
import { readCondition, worldWear } from "../items/condition";
import { testOf } from "../items/owed";
import { optionsOf } from "../settings/options";
import { wearRuleset } from "../settings/wear";

/** Something that happened in a fight. With no item, it is an unarmed blow that did no damage. */
export const Trigger = v.object({
  item: v.nullable(Id),
  event: Event,
  /** The id of the attack's chat message. */
  attack: v.optional(Id),
  /** The system has taken the thrown unit off its stack. */
  spent: v.optional(v.boolean()),
});

export type Trigger = v.InferOutput<typeof Trigger>;

/** Whether the holder did it with the item, as against its being done to the item. */
export function isUse({ kind }: WearEvent): boolean {
  return kind === "fired" || kind === "thrown" || kind === "used";
}

/** Whether a fight's event calls for a check on the item, under the world's settings. */
export function isTriggered(env: Env, item: ItemData, event: WearEvent): boolean {
  const { reliability, allGear } = optionsOf(env);
  const condition = reliability !== "off" && wearRuleset(env) && env.system.facts(item) && readCondition(env, item);
  if (!condition) return false;
  const { tested } = condition.summary;
  const isLasting = !env.system.gear(item).expendable;
  const isTracked = tested === "always" || (isLasting && (allGear || tested === "unlessExpendable"));
  return isTracked && testOf(env, item, { event }) !== undefined;
}

/** The worn pieces that a blow of this size tests. */
export function struckItems(env: Env, actor: string, event: WearEvent): ItemData[] {
  return actorOf(env, actor).items.filter(
    (item) => env.system.facts(item) && env.system.gear(item).equipped && isTriggered(env, item, event),
  );
}

/** The damage of a bare-handed blow that does none, where the world's wear rules have such a rule. */
export function recoilOf(env: Env): string | undefined {
  const wear = worldWear(env);
  return wear?.rules.recoil?.(wear.settings);
}

export function recoils(env: Env): boolean {
  const { reliability, allGear } = optionsOf(env);
  return reliability !== "off" && allGear && recoilOf(env) !== undefined;
}
