import { CAN_STACK, flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { fromCoins, roundDown, toCoins } from "../../core/numbers";
import { withValues } from "../../core/paths";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { storedMaterial, type Material } from "../../model/records/material";
import type { MaterialRules } from "../../rules/contract/ruleset";
import { findRuleset } from "../../rules/registry";
import { rulesetOf, settingsOf } from "../settings/options";
import { coinOf } from "./coin";
import { keyOf, nameOf, stacksOf, type Stack } from "./stacks";

export function materialRules(material: Material): MaterialRules {
  return rulesetOf(material.ruleset).materials ?? refuse("workshop.noSuchMaterial");
}

/** Materials whose ruleset is gone can still be given back. */
const PLAIN_UNIT = { worth: 1, weight: 0 };

export function unitOf(env: Env, material: Material): { coins: number; weight: number } {
  const ruleset = findRuleset(material.ruleset);
  const { worth, weight } = ruleset ? materialRules(material).unit(material, settingsOf(env, ruleset)) : PLAIN_UNIT;
  return { coins: Math.max(1, toCoins(worth, coinOf(env))), weight };
}

/** The fields that say what one unit of a stack is worth and weighs. */
function valued(env: Env, source: ItemSource, material: Material, each: number): Values {
  const unit = unitOf(env, material);
  const value = fromCoins(each, coinOf(env));
  // Systems and Item Piles stack by name, so a remnant's has its worth in it.
  const remnant = {
    name: env.world.say(text("workshop.remnant", { name: nameOf(material), worth: { money: value } })),
    [CAN_STACK]: "no",
  };
  return {
    ...(each === unit.coins ? {} : remnant),
    ...env.system.priced(source, value),
    ...env.system.weighed(source, Number(((unit.weight * each) / unit.coins).toFixed(3))),
    [flagPath("material")]: storedMaterial.fields({ ...material, value }),
  };
}

export function materialItem(context: Context, material: Material, each: number, quantity: number): ItemSource {
  const name = context.world.say(nameOf(material));
  const blank = context.system.newItem({ name, price: 0, weight: 0, role: "material" });
  const source = { ...blank, _id: context.dice.newId() } as ItemSource;
  return withValues(source, { ...valued(context, source, material, each), [context.system.quantityPath()]: quantity });
}

/** The value is that of each unit, so the change is right only while the stack is still of one. */
function revalue(context: Context, remnant: ItemData, material: Material, coins: number): void {
  context.world.set(remnant, valued(context, remnant.source, material, coins));
  context.world.pin(remnant, context.system.quantityPath());
}

/** Adds whole units to the actor's stack of them. The part of a unit that is left over is a stack of one. */
export function giveMaterial(context: Context, actor: string, material: Material, coins: number): void {
  if (coins <= 0) return;
  const { world } = context;
  const unit = unitOf(context, material).coins;
  const stacks = stacksOf(context, actor).filter((stack) => keyOf(stack.material) === keyOf(material));
  const remnant = coins % unit ? stacks.find(({ each, quantity }) => each < unit && quantity === 1) : undefined;
  const total = coins + (remnant?.each ?? 0);
  const [units, rest] = [Math.floor(total / unit), total % unit];
  const main = stacks.find(({ each }) => each === unit);
  if (units && main) world.add(actor, main.item.uuid, context.system.quantityPath(), units);
  else if (units) world.create(actor, materialItem(context, material, unit, units));
  if (remnant && rest) revalue(context, remnant.item, material, rest);
  else if (remnant) world.remove(remnant.item);
  else if (rest) world.create(actor, materialItem(context, material, rest, 1));
}

/** Takes up to `coins` from one stack, and says how much that was. */
export function takeFromStack(context: Context, actor: string, stack: Stack, coins: number): number {
  const { item, material, each, quantity } = stack;
  const taken = Math.min(coins, stack.coins);
  const units = Math.ceil(taken / each);
  const rest = roundDown(Math.min(units, quantity) * each) - taken;
  if (quantity === 1 && rest && each < unitOf(context, material).coins) {
    revalue(context, item, material, rest);
  } else if (units) {
    if (units < quantity) context.world.add(actor, item.uuid, context.system.quantityPath(), -units);
    else context.world.remove(item);
    giveMaterial(context, actor, material, rest);
  }
  return taken;
}
