import * as v from "valibot";
import { flagOf } from "../../core/flags";
import type { Reading } from "../../core/records";
import { Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { Owed, owedRecord, promptsRecord, Voided, voidedRecord, type OwedCheck } from "../../model/records/owed-checks";
import type { WearTest } from "../../rules/contract/wear";
import { readCondition, wearContext } from "./condition";
import { faceOf } from "./marks";

// A check that is owed is kept on its item, and so goes wherever the item goes.

/** The flags of an item that tell of its fights. No copy of it, and no unit that leaves its stack, has them. */
export const FIGHT_FLAGS = ["owed", "voided"];

export function owedReading(item: Pick<ItemData, "source">): Reading<v.InferOutput<typeof Owed>> {
  const raw = flagOf(item.source, "owed");
  return raw === undefined ? { value: { list: [] } } : owedRecord.read(raw);
}

/** Undefined when the check no longer applies, as when the item has been destroyed. */
export function testOf(env: Env, item: ItemData, { event }: Pick<OwedCheck, "event">): WearTest | undefined {
  const condition = readCondition(env, item);
  if (!condition) return undefined;
  return condition.rules.test(condition.values, event, wearContext(env, item, condition));
}

/** Oldest first. */
export function owedOn(env: Env, item: ItemData): OwedCheck[] {
  const holder = env.world.actor(item.actor ?? "");
  const onHolder = holder ? promptsRecord.read(holder).list.filter((check) => check.item === item.source._id) : [];
  return [...onHolder, ...(owedReading(item).value?.list ?? [])].filter((check) => testOf(env, item, check));
}

/** Says so when the item must wait for a check. */
export function checkFirst(env: Env, item: ItemData): Text | undefined {
  return owedOn(env, item).length ? text("wear.checkFirst", { name: faceOf(env, item).name }) : undefined;
}

export function mustOweNothing(env: Env, item: ItemData): void {
  const why = checkFirst(env, item);
  if (why) throw new Refused([why]);
}

/** The item's latest attacks that do not count, each by the id of its chat message. */
export function voidedAttacks(item: Pick<ItemData, "source">): v.InferOutput<typeof Voided>["list"] {
  return voidedRecord.read(flagOf(item.source, "voided")).value?.list ?? [];
}
