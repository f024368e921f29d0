import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { Scribing } from "../../model/ports/products";
import type { ActorData, ItemData } from "../../model/ports/world";
import { blueprintFor, keyToEdit } from "../items/blueprint-for";
import { faceOf } from "../items/marks";
import { plainOf } from "../items/plain";
import { sourceItemFrom, type SourceItem } from "./source-item";

export function isSpell({ system }: Env, item: ItemData): boolean {
  return system.products?.spell?.(item) !== undefined;
}

/** The system's blank scroll for a spell, where the world has it. */
export function usualBlank({ system, world }: Env, spell: ItemData): ItemData | undefined {
  return world.peek(system.products?.scribing?.blankFor(spell) ?? "");
}

function scroll(
  env: Env,
  scribing: Scribing,
  blank: ItemData | undefined,
  spell: ItemData,
  scribe?: ActorData,
): Pick<SourceItem, "facts" | "made"> {
  const source = scribing.inscribe(env.world, blank && plainOf(env, blank), spell, scribe);
  const { uuid = "", actor = null } = blank ?? usualBlank(env, spell) ?? {};
  const product = { ...env.world.prepare(source), uuid, actor };
  const facts = env.system.facts(product) ?? refuse("product.noScroll", { name: spell.source.name });
  return { facts, made: { product, described: product, facts: scribing.facts(spell, blank), parts: [spell] } };
}

/** A spell stands for its scroll. With no blueprint of its own, it follows that of the blank scroll. */
export function scrollOf(env: Env, spell: ItemData, scribe?: ActorData): SourceItem {
  const scribing = env.system.products?.scribing;
  if (!scribing?.holds(undefined, spell)) refuse("product.noScroll", { name: spell.source.name });
  const blank = usualBlank(env, spell);
  const found = blueprintFor(env, spell) ?? (blank && blueprintFor(env, blank));
  const key = found?.key ?? keyToEdit(env, spell);
  return { item: spell, key, blueprint: found?.blueprint, ...scroll(env, scribing, undefined, spell, scribe) };
}

/** Like `sourceItemFrom`, for whatever Craft is offered on. */
export function craftableFrom(env: Env, item: ItemData): SourceItem {
  return isSpell(env, item) ? scrollOf(env, item) : sourceItemFrom(env, item);
}

/** A blank scroll or wand with its spell. */
export function withSpell(env: Env, source: SourceItem, spell: ItemData, scribe: ActorData): SourceItem {
  const scribing = env.system.products?.scribing;
  const { name } = source.item.source;
  const wrong = (key: string, values: Record<string, string>): SourceItem => ({
    ...source,
    problems: [text(key, values)],
  });
  if (!scribing?.isBlank(source.item)) return wrong("product.holdsNoSpell", { name });
  if (!isSpell(env, spell)) return wrong("product.notASpell", { name: faceOf(env, spell).name });
  if (!scribing.holds(source.item, spell)) return wrong("product.wrongSpell", { name, spell: spell.source.name });
  return { ...source, ...scroll(env, scribing, source.item, spell, scribe) };
}
