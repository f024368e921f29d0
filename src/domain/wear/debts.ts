import { flagOf, flagPath } from "../../core/flags";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, ownedItem, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { owedRecord, promptsRecord, voidedRecord, type OwedCheck } from "../../model/records/owed-checks";
import { showCondition } from "../items/appearance";
import { conditionOf } from "../items/condition";
import { faceOf } from "../items/marks";
import { owedOn, owedReading, testOf, voidedAttacks } from "../items/owed";

// Noting the checks that are owed, and striking them off.

/** How many of its void attacks an item remembers. */
const VOIDED_KEPT = 10;

/** With no item, it is the recoil of an unarmed blow. */
export interface Debt {
  check: OwedCheck;
  item: ItemData | null;
}

export function debtsOf(env: Env, uuid: string): Debt[] {
  const actor = env.world.actor(uuid);
  if (!actor) return [];
  const { list } = promptsRecord.read(actor);
  const mayOwe = ({ source }: ItemData): boolean =>
    flagOf(source, "owed") !== undefined || list.some(({ item }) => item === source._id);
  return [
    ...list.filter(({ item }) => item === null).map((check) => ({ check, item: null })),
    ...actor.items.filter(mayOwe).flatMap((item) => owedOn(env, item).map((check) => ({ check, item }))),
  ];
}

/** What a check is for; undefined when it does not apply. */
export function checkLabel(env: Env, item: ItemData | null, check: Pick<OwedCheck, "event">): Text | undefined {
  if (!item) return text("wear.recoil.label");
  const test = testOf(env, item, check);
  if (!test) return undefined;
  const { label: why, formula, against = 0 } = test;
  return text("wear.owed", { name: faceOf(env, item).name, why, formula: formula ?? "", against });
}

/** The item as the step has left it so far. */
export function current(env: Env, item: ItemData): ItemData {
  return ownedItem(env, item.actor ?? "", item.source._id) ?? item;
}

function changeOwed(context: Context, item: ItemData, change: (list: OwedCheck[]) => OwedCheck[]): void {
  const { value, fault } = owedReading(item);
  if (fault) refuse(`stored.${fault}`, { what: faceOf(context, item).name });
  const list = change(value.list).filter((check) => testOf(context, item, check));
  if (!list.length && !value.list.length) return;
  context.world.set(item, { [flagPath("owed")]: list.length ? owedRecord.json({ list }) : null });
  showCondition(context, current(context, item), conditionOf(context, item));
}

export function addDebt(context: Context, actor: string, { check, item }: Debt): void {
  if (item) return changeOwed(context, current(context, item), (list) => [...list, check]);
  const { list } = promptsRecord.read(actorOf(context, actor));
  promptsRecord.write(context, actor, { list: [...list, { ...check, item }] });
}

export function removeDebt(context: Context, actor: string, { check, item }: Debt): void {
  const isOther = ({ id }: OwedCheck): boolean => id !== check.id;
  const { list } = promptsRecord.read(actorOf(context, actor));
  if (!list.every(isOther)) promptsRecord.write(context, actor, { list: list.filter(isOther) });
  if (item) changeOwed(context, current(context, item), (owed) => owed.filter(isOther));
}

export function voidAttack(context: Context, item: ItemData, attack: string, why: Text): void {
  const list = [...voidedAttacks(current(context, item)), { attack, why }].slice(-VOIDED_KEPT);
  context.world.set(item, { [flagPath("voided")]: voidedRecord.json({ list }) });
}

/** The item's `owed` flag once what was thrown from its stack is back; undefined when nothing was out. */
export function owedAfterPickUp(item: Pick<ItemData, "source">): string | undefined {
  const list = owedReading(item).value?.list ?? [];
  if (!list.some(({ thrownFrom }) => thrownFrom)) return undefined;
  return owedRecord.json({ list: list.map((check) => ({ ...check, thrownFrom: undefined })) });
}
