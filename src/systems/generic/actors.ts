import type { Talent } from "../../rules/ruleset";
import { text } from "../../rules/text";
import type { Pile } from "../../workshop/adapter";
import { valueAt } from "../../ledger/paths";
import { crafterRecord } from "../../workshop/crafter/record";
import { readPrice, writeNumber } from "../../workshop/typing/numbers";
import type { ActorData } from "../../workshop/world";
import { FLAGS } from "../read";
import { numberIn, pathIn, unwrapped } from "./fields";
import type { Setup } from "./setup";

export function purse({ uuid, source }: ActorData, { currency, purse: mapped }: Setup): Pile[] {
  const main = currency.coins.find((coin) => coin.id === currency.main)!;

  /** `each` is how many of `coin` make 1 in the field. Whatever cannot be read gives no pile, so is never written. */
  function pile(path: string, coin: string, each = 1, mixed = false): Pile | [] {
    const from = valueAt(source, path) ?? 0;
    const isText = typeof from === "string";
    const inCoins = isText && mixed ? readPrice(from, currency) : undefined;
    const amount = isText && !from.trim() ? 0 : (numberIn(from) ?? numberIn(inCoins));
    if (amount === undefined) return [];
    const count = Math.max(0, Math.floor(amount * each + 1e-4));
    if (!isText) return { uuid, path, coin, count, ...(each > 1 && { scale: 1 / each }) };
    // Working from the difference keeps a debt, or a part of a coin, that the count leaves out.
    const label = /\p{L}/u.test(from) ? ` ${main.label}` : "";
    const to = (now: number) => writeNumber(Math.max(Math.min(0, amount), amount + (now - count) / each)) + label;
    return { uuid, path, coin, count, written: { from, to } };
  }

  const onSheet = [...mapped].flatMap(([coin, place]) => {
    const path = pathIn(source, [place]);
    if (!path) return [];
    return coin ? pile(path, coin) : pile(path, currency.coins.at(-1)!.id, main.worth, true);
  });
  // We keep the coins that have no field on this actor. What we kept before one was mapped can still be spent.
  const hasField = (coin: string) => onSheet.some((found) => found.coin === coin || mapped.has(""));
  const kept = currency.coins.flatMap(({ id }) => pile(`${FLAGS}.purse.${id}`, id));
  return [...onSheet, ...kept.filter(({ coin, count }) => count || !hasField(coin))];
}

/** Those typed on the actor come first, so they win over mapped ones of the same name. */
export function talents(actor: ActorData, { skills }: Setup, areModifiers: boolean): Talent[] {
  const live = { ...actor.source, ...(!!actor.prepared && { system: actor.prepared }) };
  const typed = crafterRecord.read(actor).skills.map(({ name, target }) => [name, target, false] as const);
  const mapped = skills.map(([name, path]) => [name, valueAt(live, unwrapped(live, path)), areModifiers] as const);
  return [...typed, ...mapped].flatMap(([name, found, isModifier]): Talent | [] => {
    const value = numberIn(found);
    if (!name || value === undefined) return [];
    return isModifier
      ? { name, modifier: value, lines: [text("systems.talent.modifier", { name, value: { signed: value } })] }
      : { name, modifier: value - 10, target: value, lines: [text("systems.talent.target", { name, value })] };
  });
}
