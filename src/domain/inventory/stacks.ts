import * as v from "valibot";
import { flagOf } from "../../core/flags";
import { roundDown } from "../../core/numbers";
import type { Reading } from "../../core/records";
import { text, type Text } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { MaterialFlag, storedMaterial, type Material } from "../../model/records/material";
import { findRuleset } from "../../rules/registry";
import { coinOf } from "./coin";

/** One Item of materials. `each` and `coins` are in smallest coins. */
export interface Stack {
  item: ItemData;
  material: Material;
  each: number;
  quantity: number;
  coins: number;
}

export function materialReading(item: ItemData): Reading<v.InferOutput<typeof MaterialFlag>> | undefined {
  const raw = flagOf(item.source, "material");
  return raw === undefined ? undefined : storedMaterial.read(raw);
}

export function stackOf(env: Env, item: ItemData): Stack | undefined {
  const flag = materialReading(item)?.value;
  if (!flag) return undefined;
  const { value, ...material } = flag;
  const each = roundDown(value / coinOf(env));
  const quantity = env.system.facts(item)?.quantity ?? 0;
  return each > 0 ? { item, material, each, quantity, coins: roundDown(each * quantity) } : undefined;
}

export function stacksOf(env: Env, actor: string): Stack[] {
  return actorOf(env, actor).items.flatMap((item) => stackOf(env, item) ?? []);
}

export function keyOf({ ruleset, kind, grade }: Material): string {
  return `${ruleset} ${kind} ${grade}`;
}

export function serves(have: Material, need: Material): boolean {
  return have.ruleset === need.ruleset && have.kind === need.kind && have.grade >= need.grade;
}

/** How much of some holdings serves a need, in smallest coins. */
export function worthServing(holdings: { material: Material; coins: number }[], need: Material): number {
  return holdings.reduce((sum, { material, coins }) => sum + (serves(material, need) ? coins : 0), 0);
}

/** What an actor holds of each material, in smallest coins. */
export function holdingsOf(env: Env, actor: string): { material: Material; coins: number }[] {
  const totals = new Map<string, { material: Material; coins: number }>();
  for (const { material, coins } of stacksOf(env, actor)) {
    totals.set(keyOf(material), { material, coins: coins + (totals.get(keyOf(material))?.coins ?? 0) });
  }
  return [...totals.keys()]
    .sort()
    .flatMap((key) => totals.get(key) ?? [])
    .filter(({ coins }) => coins > 0);
}

export function nameOf(material: Material): Text {
  return findRuleset(material.ruleset)?.materials?.name(material) ?? text("workshop.unknownMaterial", material);
}

/** Takes a need off some holdings, in their order, as a plan would. Gives what is left of the need. */
export function drawDown(holdings: { material: Material; coins: number }[], need: Material, coins: number): number {
  let left = coins;
  for (const holding of holdings.filter(({ material }) => serves(material, need))) {
    const used = Math.min(left, holding.coins);
    holding.coins -= used;
    left -= used;
  }
  return left;
}
