import { flagOf } from "../../ledger/paths";
import { refuse, text, type Text } from "../../rules/text";
import type { ItemFacts } from "../adapter";
import { blueprintFor, isHidden, type Blueprint } from "../blueprints/blueprint";
import type { Env } from "../env";
import { isGranted } from "../grants";
import { markOf, sourcesOf } from "../items/marks";
import { optionsOf } from "../options";
import type { ItemData, UserData } from "../world";

/** An item to copy or work on, with what is known of it. */
export interface Source {
  item: ItemData;
  /** The price is the plain one, whatever the item's quality has made of it. */
  facts: ItemFacts;
  /** The UUID that its blueprint and grants are kept under. */
  key: string;
  blueprint?: Blueprint;
  /** Set when the user could have edited the item: what it was copied from, or null when that is not known. */
  original?: ItemFacts | null;
}

export function sourceOf(env: Env, item: ItemData): Source {
  const facts = env.system.facts(item) ?? refuse("workshop.notAThing", { name: item.source.name });
  if (facts.money || flagOf(item.source, "material")) refuse("workshop.isMaterial", { name: item.source.name });
  const found = blueprintFor(env, item);
  return {
    item,
    facts: { ...facts, price: markOf(item).price ?? facts.price },
    key: found?.key ?? item.uuid,
    blueprint: found?.blueprint,
  };
}

/** The nearest item that this one was copied from and that the user cannot edit. */
export async function originalOf({ world }: Env, user: UserData, item: ItemData): Promise<ItemData | undefined> {
  for (const uuid of sourcesOf(item).slice(1)) {
    // A world that imported a compendium with its ids holds the same item under another UUID.
    const found = (await world.item(uuid)) ?? (await world.item(`Item.${uuid.split(".").at(-1)}`));
    if (found && !found.actor && (user.isGM || !world.edits(user.id, found))) return found;
  }
  return undefined;
}

export async function loadSource(env: Env, user: UserData, uuid: string): Promise<Source> {
  const item = await env.world.item(uuid);
  const listed = item && optionsOf(env).policy !== "priced" && blueprintFor(env, item);
  if (!item || !(listed || env.world.sees(user.id, item))) refuse("workshop.noItem");
  const source = sourceOf(env, item);
  if (!item.actor && (user.isGM || !env.world.edits(user.id, item))) return source;
  const original = await originalOf(env, user, item);
  const key = source.blueprint ? source.key : (original?.uuid ?? source.key);
  return { ...source, key, original: user.isGM ? undefined : ((original && env.system.facts(original)) ?? null) };
}

/** Refuses, giving nothing away, an item that the user is not to know about. */
export function mustBeKnown(env: Env, user: UserData, actor: string, { item, facts }: Source, making: boolean): void {
  if (facts.disguise && !user.isGM) refuse("workshop.unidentified", { name: facts.disguise.name });
  if (making && isHidden(env, user, actor, item)) refuse("blueprint.unknown", { name: item.source.name });
}

/** Why the world's policy keeps this actor from making the item. */
export function policyObstacles(env: Env, actor: string, { item, key, blueprint }: Source): Text[] {
  const { policy } = optionsOf(env);
  const name = item.source.name;
  if (policy !== "priced" && !blueprint) return [text("blueprint.needed", { name })];
  return policy === "learned" && !isGranted(env, "learned", actor, key) ? [text("blueprint.unknown", { name })] : [];
}

/** Why the GM must agree to this item, whatever the player chose. */
export function itemRequests(env: Env, { facts }: Source): Text[] {
  const { policy, askMagic, askTrade } = optionsOf(env);
  if (policy !== "priced") return [];
  const humble = facts.consumable && facts.rarity === "common";
  return [
    ...(askMagic && facts.magic && !humble ? [text("request.magic")] : []),
    ...(askTrade && facts.tradeGood ? [text("request.trade")] : []),
  ];
}

/** A player can edit their own items, so those are believed only where they agree with their source. */
export function copyRequests({ facts, original }: Source, making: boolean): Text[] {
  if (!original) return original === null && making ? [text("request.noSource")] : [];
  const figures = { own: { money: facts.price ?? 0 }, source: { money: original.price ?? 0 } };
  const alike =
    facts.rarity === original.rarity && facts.magic === original.magic && facts.tradeGood === original.tradeGood;
  return [
    ...(facts.price === original.price ? [] : [text("request.ownPrice", figures)]),
    ...(alike || !making ? [] : [text("request.ownRarity")]),
  ];
}
