import type { Json, Values } from "../../core/json";
import type { Env } from "../../model/ports/env";
import type { ActorData, ItemData } from "../../model/ports/world";
import type { Ruleset, Subject, Worker } from "../../rules/contract/ruleset";
import { plainOf } from "../items/plain";
import type { SourceItem } from "./source-item";

/** What the ruleset is told of the item, whatever its condition has made of it. */
export function subjectOf(env: Env, ruleset: Ruleset, source: SourceItem): Subject {
  const { price, rarity, category, consumable, heavy, size, ml } = source.facts;
  const subject = { price, rarity, category, consumable, heavy, size, ml };
  const names = ruleset.needsFacts?.item;
  if (!names) return subject;
  const item = plainOf(env, source.made?.described ?? source.item);
  const readers = env.system.namedFacts?.item;
  const chosen = source.made?.facts ?? {};
  const read = (name: string): Json => (name in chosen ? chosen[name] : readers?.[name]?.(item)) ?? null;
  return { ...subject, facts: Object.fromEntries(names.map((name) => [name, read(name)])) };
}

export function workerFacts(
  env: Env,
  ruleset: Ruleset,
  actor: ActorData,
  item: ItemData | undefined,
  itemFacts: Values = {},
): Pick<Worker, "facts"> {
  const names = ruleset.needsFacts?.worker;
  if (!names) return {};
  const readers = env.system.namedFacts?.worker;
  return { facts: Object.fromEntries(names.map((name) => [name, readers?.[name]?.(actor, item, itemFacts) ?? null])) };
}
