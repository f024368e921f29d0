import * as v from "valibot";
import { flagOf } from "../../ledger/paths";
import { Amount, Count, Id, readStored, Words, type Reading } from "../../ledger/stored";
import { Refused, text, type Text } from "../../rules/text";
import type { WearTest } from "../../rules/wear";
import type { Env } from "../env";
import { Short } from "../orders/context";
import { actorRecord } from "../records";
import type { ItemData } from "../world";
import { readCondition, wearContext } from "./condition";
import { faceOf } from "./marks";

// A check that is owed is kept on its item, and so goes wherever the item goes.

/** The flags of an item that tell of its fights. No copy of it, and no unit that leaves its stack, has them. */
export const FIGHT_FLAGS = ["owed", "voided"];

export const WearEvent = v.union([
  v.object({ kind: v.picklist(["fired", "thrown", "used", "glanced", "check"]) }),
  v.object({ kind: v.literal("struck"), damage: Amount, location: v.optional(Short) }),
  v.object({ kind: v.literal("aimed"), damage: Amount }),
]);

const OwedCheck = v.object({
  id: Id,
  event: WearEvent,
  /** The combat that it happened in, which may be over by the time that the check is rolled. */
  combat: v.optional(v.nullable(v.object({ id: Id, round: Count }))),
  /** The id of the attack's chat message. */
  attack: v.optional(Id),
  /** The UUID of the stack that the system took a thrown unit off, until that is picked up. */
  thrownFrom: v.optional(v.string()),
});

export type OwedCheck = v.InferOutput<typeof OwedCheck>;

const Owed = v.object({ list: v.array(OwedCheck) });

/** The checks that an actor keeps: those for a bare hand, whose `item` is null, and all that format 1 stored. */
export const promptsRecord = actorRecord(
  "prompts",
  v.object({ list: v.array(v.object({ ...OwedCheck.entries, item: v.nullable(Id) })) }),
  { list: [] },
);

export function owedReading(item: Pick<ItemData, "source">): Reading<v.InferOutput<typeof Owed>> {
  const raw = flagOf(item.source, "owed");
  return raw === undefined ? { value: { list: [] } } : readStored("owed", Owed, raw);
}

/** Undefined when the check no longer applies, as when the item has been destroyed. */
export function testOf(env: Env, item: ItemData, { event }: Pick<OwedCheck, "event">): WearTest | undefined {
  const condition = readCondition(env, item);
  if ("key" in condition) return undefined;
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

const Voided = v.object({ list: v.array(v.object({ attack: Id, why: Words })) });

/** The item's latest attacks that do not count, each by the id of its chat message. */
export function voidedAttacks(item: Pick<ItemData, "source">): v.InferOutput<typeof Voided>["list"] {
  return readStored("voided", Voided, flagOf(item.source, "voided")).value?.list ?? [];
}
