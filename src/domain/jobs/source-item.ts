import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import type { Text } from "../../core/text";
import type { ItemFacts } from "../../model/ports/adapter";
import type { Env } from "../../model/ports/env";
import type { Enchantment, Placing } from "../../model/ports/products";
import type { ItemData, UserData } from "../../model/ports/world";
import type { Blueprint } from "../../model/records/blueprint";
import type { Goods } from "../../model/records/goods";
import type { JobInput } from "../../model/records/job-input";
import { blueprintFor, isHidden, keyToEdit } from "../items/blueprint-for";
import { formulaIdOf, isModuleItem } from "../items/formula-id";
import { faceOf } from "../items/marks";
import { plainFacts } from "../items/worth";

/** An item to copy or work on, with what is known of it. */
export interface SourceItem {
  item: ItemData;
  /** The price is the plain one, whatever the item's quality has made of it. */
  facts: ItemFacts;
  /** What its blueprint and grants are kept under. */
  key: string;
  blueprint?: Blueprint;
  /** What is made along with it, where that has been looked up. */
  contents?: ItemData[];
  /** Set where the product is not a plain copy. `facts` are then the product's, with the price of the work. */
  made?: Made;
  /** What is missing from the choices, or wrong with them. */
  problems?: Text[];
}

/** A scroll, or an item with an enchantment. */
export interface Made {
  product: ItemData;
  /** The item whose named facts the ruleset reads, and those that the choices put in their place. */
  described: ItemData;
  facts: Values;
  /** The spell, or the items that are worked on. */
  parts: ItemData[];
  enchanting?: Placing & { enchantment: Enchantment };
}

/** The item as it will be. */
export function productItem({ item, made }: SourceItem): ItemData {
  return made?.product ?? item;
}

/** The carried item that is enchanted in place, if any. */
export function suppliedBase(source: SourceItem | undefined): ItemData | undefined {
  const enchanting = source?.made?.enchanting;
  return enchanting?.supplied ? enchanting.base : undefined;
}

/** The items whose figures the job goes by. */
export function reliedOn({ item, made }: SourceItem): ItemData[] {
  return [item, ...(made?.parts ?? []).filter(({ uuid }) => uuid !== item.uuid)];
}

export function sourceItemFrom(env: Env, item: ItemData): SourceItem {
  const name = (): string => faceOf(env, item).name;
  const facts = plainFacts(env, item) ?? refuse("workshop.notAThing", { name: name() });
  if (formulaIdOf(item)) refuse("formula.notCrafted", { name: name() });
  if (facts.money || isModuleItem(item)) refuse("workshop.isMaterial", { name: name() });
  const found = blueprintFor(env, item);
  return {
    item,
    facts,
    key: found?.key ?? keyToEdit(env, item),
    blueprint: found?.blueprint,
  };
}

/** Refuses, giving nothing away, an item that the user is not to know about. */
export function mustBeKnown(
  env: Env,
  user: UserData,
  actor: string,
  { item, facts }: SourceItem,
  making: boolean,
): void {
  if (facts.disguise && !user.isGM) refuse("workshop.unidentified", { name: facts.disguise.name });
  if (making && facts.temporary) refuse("workshop.temporary", { name: item.source.name });
  if (making && isHidden(env, user, actor, item)) refuse("blueprint.unknown", { name: item.source.name });
}

const NO_RECIPE: Goods["recipe"] = { ingredients: [], tools: [], yield: 1 };

export function recipeFor(jobInput: JobInput, source: SourceItem | undefined): Goods["recipe"] {
  if (jobInput.task !== "craft" || !source?.blueprint) return NO_RECIPE;
  const { ingredients, tools, yield: each } = source.blueprint;
  const outputs = source.blueprint.outputs?.filter(({ role }) => role !== "salvage");
  return { ingredients, tools, yield: each, ...(outputs && { outputs }), fromBlueprint: true };
}
