import { withValues } from "../../core/paths";
import { refuse, Refused } from "../../core/refusal";
import { withEffects } from "../../ledger/effects";
import { actorOf, type Env } from "../../model/ports/env";
import type { Enchantment, Placing } from "../../model/ports/products";
import type { ItemData, UserData } from "../../model/ports/world";
import type { JobInput } from "../../model/records/job-input";
import { readCondition } from "../items/condition";
import { shownItem } from "../items/known-items";
import { faceOf } from "../items/marks";
import { foldName } from "../items/names";
import { plainOf } from "../items/plain";
import { trustedEntry } from "../items/verification";
import { mustBeKnown, sourceItemFrom, type SourceItem } from "./source-item";

/** A carried template is its owner's to edit, and may be sold, so its entry says what it gives. */
function templateOf(env: Env, item: ItemData): ItemData {
  const entry = item.actor ? trustedEntry(env, item) : undefined;
  return entry?.prepared && entry.source.name === item.source.name ? entry : item;
}

export function enchantmentsOf(env: Env, item: ItemData): Enchantment[] {
  return env.system.products?.enchantments?.(env.world, plainOf(env, templateOf(env, item))) ?? [];
}

/** The one that is named, or the only one. */
export function enchantmentNamed(all: Enchantment[], wanted: string | undefined): Enchantment | undefined {
  if (!wanted) return all.length === 1 ? all[0] : undefined;
  return all.find(({ name }) => foldName(name) === foldName(wanted));
}

function chosenEnchantment(env: Env, { item }: SourceItem, wanted: string | undefined): Enchantment {
  const all = enchantmentsOf(env, item);
  const values = { name: item.source.name, wanted: wanted ?? "", list: { list: all.map(({ name }) => name) } };
  if (!all.length) refuse("product.noEnchantments", values);
  return (
    enchantmentNamed(all, wanted) ?? refuse(wanted ? "product.unknownEnchantment" : "product.chooseEnchantment", values)
  );
}

/** Refuses an item that the user may not work on or have made, or that the enchantment does not fit. */
export function placingOn(
  env: Env,
  user: UserData,
  lead: string,
  enchantment: Enchantment,
  uuid: string,
  from?: ItemData,
): Placing {
  const item = shownItem(env, user, env.world.peek(uuid));
  const original = sourceItemFrom(env, item);
  const supplied = item.actor !== null;
  const { name } = faceOf(env, item);
  mustBeKnown(env, user, lead, original, !supplied);
  if (original.facts.disguise) refuse("workshop.unidentified", { name });
  if (original.facts.temporary) refuse("workshop.temporary", { name });
  if (supplied && readCondition(env, item)?.summary.destroyed)
    refuse("product.misfit", { name, enchantment: enchantment.name });
  if (!supplied && enchantment.goesOn === "carried") refuse("product.mustBeCarried", { enchantment: enchantment.name });
  const placing = { base: plainOf(env, item), supplied, from };
  const misfit = enchantment.misfit(placing);
  if (misfit) throw new Refused([misfit]);
  return placing;
}

function movedFrom(env: Env, user: UserData, lead: string, enchantment: Enchantment, uuid: string): ItemData {
  const item = shownItem(env, user, env.world.peek(uuid));
  const { name } = faceOf(env, item);
  if (item.actor !== lead) refuse("product.notLeads", { name: actorOf(env, lead).name });
  mustBeKnown(env, user, lead, sourceItemFrom(env, item), false);
  if (env.system.facts(item)?.temporary) refuse("workshop.temporary", { name });
  return enchantment.removal?.(item) ? item : refuse("product.notOnIt", { name, enchantment: enchantment.name });
}

function placingOf(
  env: Env,
  user: UserData,
  lead: string,
  jobInput: JobInput,
  item: ItemData,
  enchantment: Enchantment,
): Placing {
  const from = jobInput.from ? movedFrom(env, user, lead, enchantment, jobInput.from) : undefined;
  if (enchantment.goesOn === "itself") {
    if (jobInput.onto) refuse("product.whole", { name: item.source.name });
    return { base: plainOf(env, templateOf(env, item)), supplied: false };
  }
  const [only] = enchantment.bases.length === 1 ? enchantment.bases : [];
  const uuid = jobInput.onto || only || refuse("product.chooseBase", { name: enchantment.name });
  return placingOn(env, user, lead, enchantment, uuid, from);
}

/** A template with its enchantment on an item. A bought item is part of the price, and a supplied one is not. */
export function withEnchantment(
  env: Env,
  user: UserData,
  lead: string,
  jobInput: JobInput,
  source: SourceItem,
): SourceItem {
  const enchantment = chosenEnchantment(env, source, jobInput.enchantment);
  const placing = placingOf(env, user, lead, jobInput, source.item, enchantment);
  const { base, supplied, from } = placing;
  const { fields, effects } = enchantment.etching(placing);
  const enchanted = env.world.prepare(withEffects(withValues(base.source, fields), effects));
  const product = { ...enchanted, uuid: base.uuid, actor: base.actor };
  const { bundle: _, ...facts } = env.system.facts(product) ?? source.facts;
  const added = enchantment.price(placing);
  const basePrice = supplied ? 0 : (env.system.facts(base)?.price ?? 0);
  const parts = [base, from].flatMap((part) => (part && env.world.peek(part.uuid)) ?? []);
  return {
    ...source,
    facts: {
      ...facts,
      price: added === null ? null : Number((added + basePrice).toFixed(8)),
      rarity: facts.rarity === "common" ? source.facts.rarity : facts.rarity,
    },
    made: {
      product,
      described: source.item,
      facts: enchantment.facts(placing),
      parts,
      enchanting: { ...placing, enchantment },
    },
  };
}
