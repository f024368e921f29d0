import { stringAt } from "../../core/paths";
import { text, type Text } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Blueprint, Ingredient, Option } from "../../model/records/blueprint";
import { tagsOf } from "../items/blueprint-for";
import { readCondition, unusable } from "../items/condition";
import { attachmentsOf, holdsAnything } from "../items/contents";
import { fingerprintOf } from "../items/figures";
import { isModuleItem } from "../items/formula-id";
import {
  entryOf,
  hasNameOf,
  loadEntries,
  namedBy,
  nameKey,
  nameKeyOf,
  nameKeysOf,
  sameThings,
} from "../items/identity";
import { renamedFrom } from "../items/verification";
import { useOf } from "../items/work-on";
import { candidates, indexStacks, type Carried, type StackIndex } from "./matching";
import { optionsIn } from "./patch";

// Which of the things that people carry serve for a blueprint, and which of those may be taken without asking.

export type Needs = Pick<Blueprint, "ingredients" | "tools">;

export type Held = Carried & { item: ItemData };

export interface Inventory {
  env: Env;
  /** All that could be a tool. */
  tools: StackIndex<Held>;
  /** All that could be used up, if its owner picked it. */
  serving: StackIndex<Held>;
  /** What may be used up unasked. */
  plain: StackIndex<Held>;
  /** What may be used up now: the picked, then the plain. */
  takeable: StackIndex<Held>;
}

/** What sets an item apart from any entry, if anything does. */
export function distinctionOf(env: Env, item: ItemData): Text | undefined {
  const { system } = env;
  const facts = system.facts(item);
  const summary = readCondition(env, item)?.summary;
  if (!summary || summary.suffix || summary.needsRepair) return text("blueprint.special.quality");
  if (facts?.enchantments?.length) return text("blueprint.special.enchanted");
  if (attachmentsOf(env, item.source).length) return text("blueprint.special.attached");
  return useOf(env, item);
}

/** An entry that has been deleted is still known by its UUID. */
function uuidsOf(env: Env, item: ItemData): string[] {
  const entry = entryOf(env, item);
  const gone = namedBy(item).filter((uuid) => !env.world.peek(uuid));
  return [item.uuid, ...(entry ? sameThings(env, entry) : []), ...gone];
}

function isLikeItsEntry(env: Env, item: ItemData): boolean {
  const entry = entryOf(env, item) ?? item;
  const figures = fingerprintOf(env, entry);
  return hasNameOf(entry, item) && (figures === undefined || figures === fingerprintOf(env, item));
}

/** The key of a plain item. Without `figures`, it is plain by its own entry, where the one asked for cannot be read. */
const plainKey = (name: string, figures = ""): string => `plain ${name} ${figures}`;

function held(env: Env, item: ItemData): Held[] {
  const facts = env.system.facts(item);
  if (facts && (!facts.quantity || facts.money || facts.disguise || unusable(env, item))) return [];
  // These have the tags of ordinary loot, but serve only where they are asked for by name.
  const tags = isModuleItem(item) ? [] : tagsOf(env, item);
  return [{ item, quantity: facts?.quantity ?? 1, sources: [...uuidsOf(env, item), ...nameKeysOf(item)], tags }];
}

/** The stack under only those keys for which it is plain. */
function asPlain(env: Env, stack: Held): Held[] {
  const { item } = stack;
  if (distinctionOf(env, item)) return [];
  const figures = fingerprintOf(env, item);
  if (!isLikeItsEntry(env, item))
    return [{ ...stack, sources: [item.uuid, plainKey(nameKeyOf(item), figures)], tags: [] }];
  const names = nameKeysOf(item);
  const plain = names.flatMap((name) => [plainKey(name, figures), plainKey(name)]);
  return [{ ...stack, sources: [...plain, ...stack.sources.filter((key) => !names.includes(key))] }];
}

/** Each holder's cheapest first, which is the order in which they are used where several would do. The unpriced come last. */
function carriedBy(env: Env, holders: string[]): ItemData[] {
  return holders.flatMap((holder) => {
    const priced = actorOf(env, holder).items.map((item) => ({
      item,
      price: env.system.facts(item)?.price ?? Number.MAX_VALUE,
    }));
    return priced.sort((a, b) => a.price - b.price).map(({ item }) => item);
  });
}

function servingStacks(env: Env, items: ItemData[]): Held[] {
  const stacks = items.flatMap((item) => held(env, item));
  // One that was renamed may need the GM, so it is the last resort.
  const renamed = stacks.filter(({ item }) => renamedFrom(env, item));
  return [...stacks.filter((stack) => !renamed.includes(stack)), ...renamed];
}

/** `picked` are the UUIDs of items that are used up first, even if they are not plain. */
export function inventoryOf(env: Env, holders: string[], picked: string[] = []): Inventory {
  return inventoryOfItems(env, carriedBy(env, holders), picked);
}

export function inventoryOfItems(env: Env, items: ItemData[], picked: string[] = []): Inventory {
  const { system } = env;
  const all = servingStacks(env, items);
  const containers = new Set(all.map(({ item }) => stringAt(item.source, system.containerPath ?? "")));
  const isFull = (item: ItemData): boolean =>
    (containers.has(item.source._id) || !system.stacks(item.source)) && holdsAnything(env, item);
  const lasts = (item: ItemData): boolean => system.facts(item) !== undefined && !system.facts(item)?.temporary;
  const serving = all.filter(({ item }) => lasts(item) && !isFull(item));
  const chosen = [...new Set(picked)].flatMap((uuid) => serving.filter(({ item }) => item.uuid === uuid));
  const plain = indexStacks(serving.flatMap((stack) => asPlain(env, stack)));
  const unpicked = plain.stacks.filter(({ item }) => !picked.includes(item.uuid));
  const takeable = chosen.length ? indexStacks([...chosen, ...unpicked]) : plain;
  return { env, tools: indexStacks(all), serving: indexStacks(serving), plain, takeable };
}

/** The keys under which the stacks that meet an option are shelved: those that serve first, then the plain. */
function shelfKeysFor(env: Env, { uuid, name, type }: Extract<Option, { uuid: string }>): string[] {
  const found = env.world.peek(uuid);
  const entry = found && (entryOf(env, found) ?? found);
  const kind = entry?.source.type ?? type ?? "";
  // Copies that were handed out before the entry was renamed have the name that the blueprint remembers.
  const names = [nameKey(kind, name), ...(entry ? nameKeysOf(entry) : [])];
  const figures = entry && fingerprintOf(env, entry);
  return [...new Set([entry?.uuid ?? uuid, ...names, ...names.map((key) => plainKey(key, figures))])];
}

/** A need in the terms that the shelves are kept in. */
export function indexInventory(env: Env, { count, any }: Ingredient): Ingredient {
  const keyed = (option: Option): Option[] =>
    "tag" in option ? [option] : shelfKeysFor(env, option).map((uuid) => ({ uuid, name: option.name }));
  return { count, any: any.flatMap(keyed) };
}

export async function loadOptions({ world }: Env, needs: Needs): Promise<void> {
  await Promise.all(optionsIn(needs).flatMap((option) => ("uuid" in option ? world.item(option.uuid) : [])));
}

/** Loads from the compendiums what it takes to tell which of the holders' things are plain. */
export async function loadNeeds(env: Env, holders: string[], { ingredients, tools }: Needs): Promise<void> {
  const needs = [...ingredients, ...tools];
  if (!needs.length) return;
  await loadOptions(env, { ingredients, tools });
  const stackIndex = indexStacks(servingStacks(env, carriedBy(env, holders)));
  const items = needs.flatMap((need) => candidates(stackIndex, indexInventory(env, need))).map(({ item }) => item);
  await loadEntries(env, items);
}
