import { roundUp } from "../../core/numbers";
import { refuse } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { Lot, Material } from "../../model/records/material";
import { rulesetOf, settingsOf } from "../settings/options";
import { forObservers } from "../users/known-actors";
import { isAttended } from "../users/users";
import { money } from "./coin";
import { giveMaterial, materialRules, takeFromStack } from "./materials";
import { cannotPay, pay, receive, wealthOf } from "./purse";
import { nameOf, serves, stacksOf, worthServing } from "./stacks";
import { holderFor, stashFor } from "./stash";

export interface Need {
  material: Material | null;
  coins: number;
  fromStash: boolean;
  /** How much of what would serve is to be used up as an ingredient instead. */
  reserved?: number;
}

export interface Supply {
  have: number;
  missing: number;
  /** What the missing part costs here in smallest coins, or why it cannot be bought. */
  cost: number | Text;
}

/** In smallest coins, or why it is not sold. */
export function costOf(env: Env, material: Material, coins: number): number | Text {
  const markup = materialRules(material).markup(material, settingsOf(env, rulesetOf(material.ruleset)));
  return typeof markup === "number" ? roundUp((coins * (100 + markup)) / 100) : markup;
}

/** Whose goods the actor can use now. Taking from the stash changes two actors, which needs a GM. */
export function holdersOf(env: Env, actor: string, fromStash: boolean): string[] {
  const stash = fromStash && isAttended(env) && stashFor(env, actor);
  return stash ? [actor, stash] : [actor];
}

export function supplyOf(env: Env, actor: string, { material, coins, fromStash, reserved = 0 }: Need): Supply {
  const stacks = holdersOf(env, actor, fromStash).flatMap((holder) => stacksOf(env, holder));
  const have = material ? worthServing(stacks, material) - reserved : wealthOf(env, actor);
  const missing = Math.max(0, coins - have);
  return { have, missing, cost: material ? costOf(env, material, missing) : text("workshop.coinsNotSold") };
}

/** What stands in the way of meeting the need, with or without buying. */
export function shortages(env: Env, actor: string, need: Need, buys: boolean): Text[] {
  if (!need.material) return cannotPay(env, actor, need.coins);
  const { have, missing, cost } = supplyOf(env, actor, need);
  if (!missing) return [];
  const held = (coins: number): Value => forObservers(env, actor, money(env, coins), text("secret.amount"));
  const figures = { need: money(env, need.coins), have: held(have), missing: held(missing) };
  const short = text("workshop.short", { name: nameOf(need.material), ...figures });
  const unbuyable = typeof cost === "number" ? cannotPay(env, actor, cost) : [cost];
  return buys && !unbuyable.length ? [] : [short, ...unbuyable];
}

export function purchase(
  context: Context,
  actor: string,
  material: Material,
  coins: number,
  cost = costOf(context, material, coins),
): void {
  if (typeof cost !== "number") refuse(cost.key, cost.values);
  pay(context, actor, cost);
}

/** Takes what there is, the lowest grade first and the actor's own before the stash's. Buys the rest if it may. */
export function takeMaterials(context: Context, actor: string, need: Need, buys: boolean): Lot[] {
  const { material } = need;
  if (!material) {
    const coins = Math.min(need.coins, wealthOf(context, actor));
    pay(context, actor, coins);
    return coins ? [{ material, coins, stash: false }] : [];
  }
  const buying = buys && !shortages(context, actor, need, true).length;
  const lots: Lot[] = [];
  let left = need.coins;
  while (left > 0) {
    const [next] = holdersOf(context, actor, need.fromStash)
      .flatMap((holder, rank) => stacksOf(context, holder).map((stack) => ({ ...stack, holder, rank })))
      .filter((stack) => stack.coins > 0 && serves(stack.material, material))
      .sort((a, b) => a.material.grade - b.material.grade || a.rank - b.rank || a.each - b.each);
    if (!next) break;
    const stash = next.rank > 0;
    const coins = takeFromStack(context, holderFor(context, actor, stash), next, left);
    lots.push({ material: next.material, coins, stash });
    left -= coins;
  }
  if (!left || !buying) return lots;
  purchase(context, actor, material, left);
  return [{ material, coins: left, stash: false }, ...lots];
}

/** Splits `coins` off the lots: off the front, which is used first, or off the back. */
export function splitLots(lots: Lot[], coins: number, end: "front" | "back"): { taken: Lot[]; kept: Lot[] } {
  const taken: Lot[] = [];
  const kept = lots.map((lot) => ({ ...lot }));
  for (const lot of end === "front" ? kept : kept.toReversed()) {
    const part = Math.min(lot.coins, coins - totalOf(taken));
    if (part > 0) taken.push({ ...lot, coins: part });
    lot.coins -= Math.max(0, part);
  }
  return { taken, kept: kept.filter((lot) => lot.coins > 0) };
}

export function totalOf(lots: Lot[]): number {
  return lots.reduce((total, lot) => total + lot.coins, 0);
}

/** Gives each lot back, in the kind that was taken, to where it came from. */
export function giveBack(context: Context, actor: string, lots: Lot[]): void {
  for (const { material, coins, stash } of lots) {
    if (material) giveMaterial(context, holderFor(context, actor, stash), material, coins);
    else receive(context, actor, coins);
  }
}
