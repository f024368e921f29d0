import type { Values } from "../../core/json";
import { stringAt, valueAt } from "../../core/paths";
import type { ActorData, ItemData } from "../../model/ports/world";
import { asList, asNumber, asRecord, asString, derived, folded, fromGlobal, stored } from "../common/read";
import { identifierOf } from "./items";
import { listedPrice } from "./money";

type Spell = { name: string; identifier: string };

const FOCUS =
  /^(component-pouch|crystal|orb|rod|staff|wand|amulet|emblem|reliquary|sprig-of-mistletoe|wooden-staff|yew-wand|.*-(focus|symbol)-varies)$/;

/** Before version 5.1, a spell had a `preparation`. One that is cached for an item is the item's, not its bearer's. */
function isPrepared(spell: ItemData): boolean {
  if (valueAt(spell.source, "flags.dnd5e.cachedFor")) return false;
  const method = asString(stored(spell, "method") ?? stored(spell, "preparation.mode"));
  const isTicked = Boolean(derived(spell, "prepared") ?? stored(spell, "preparation.prepared"));
  return isTicked || stored(spell, "level") === 0 || /^(always|atwill|innate)$/.test(method);
}

/** A compendium's index always has names. A spell that cannot be found is left to the GM. */
function spellAt(uuid: string): Spell[] {
  const find = fromGlobal("fromUuidSync") as ((uuid: string, options: object) => unknown) | undefined;
  const entry = uuid ? find?.(uuid, { strict: false }) : undefined;
  const name = stringAt(entry, "name");
  return name ? [{ name, identifier: stringAt(entry, "system.identifier") ?? "" }] : [];
}

function spellsNeeded(item: ItemData | undefined, { spell, enchantment }: Values): Spell[] {
  const { name, identifier } = asRecord(spell);
  if (name) return [{ name: asString(name), identifier: asString(identifier) }];
  const activities = Object.values(asRecord(item && stored(item, "activities")));
  const cast = activities.map((activity) => valueAt(activity, "spell.uuid"));
  const uuids = asList(asRecord(enchantment).spells ?? cast).map(asString);
  return [...new Set(uuids)].flatMap(spellAt);
}

/** The names of the spells that the product holds or casts, and that the actor has not prepared. */
export function unpreparedSpells(actor: ActorData, item: ItemData | undefined, itemFacts: Values): string[] {
  const isReady = ({ name, identifier }: Spell): boolean =>
    actor.items.some((own) => {
      if (own.source.type !== "spell" || !isPrepared(own)) return false;
      return (
        folded(own.source.name) === folded(name) || (identifier !== "" && stored(own, "identifier") === identifier)
      );
    });
  return spellsNeeded(item, itemFacts)
    .filter((spell) => !isReady(spell))
    .map(({ name }) => name);
}

function isFocus(item: ItemData): boolean {
  return FOCUS.test(identifierOf(item)) || asList(stored(item, "properties")).includes("foc");
}

const wordsOf = (words: string): string =>
  ` ${words
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;

/** A priced component that is consumed is paid for instead. For one with no price, a pouch or focus serves. */
export function hasComponents(actor: ActorData, _item: ItemData | undefined, { spell }: Values): boolean {
  const components = asRecord(spell).components;
  if (!components) return true;
  const { text, cost, consumed } = asRecord(components);
  const worth = asNumber(cost);
  if (worth && consumed) return true;
  const carried = actor.items.filter((item) => asNumber(stored(item, "quantity")) > 0);
  if (!worth && carried.some(isFocus)) return true;
  const wanted = wordsOf(asString(text));
  const named = carried.filter(({ source }) => wanted.includes(wordsOf(source.name.replace(/[(,].*/, ""))));
  const total = named.reduce((sum, item) => sum + listedPrice(item) * asNumber(stored(item, "quantity")), 0);
  return named.length > 0 && total >= worth;
}
