import { bothNames } from "../../core/babele";
import type { Values } from "../../core/json";
import { stringAt, valueAt } from "../../core/paths";
import type { ActorData, ItemData } from "../../model/ports/world";
import { asList, asNumber, asRecord, asString, derived, entryAt, folded, stored } from "../common/read";
import { identifierOf, subtypeOf } from "./items";
import { HOLY_SYMBOL } from "./listed-tools";
import { goldPiece, listedPrice } from "./money";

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
  const entry = entryAt(uuid);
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

/** A wizard's spellbook is a focus, and so is a bard's instrument. */
function isFocus(actor: ActorData, item: ItemData): boolean {
  const has = (name: string): boolean =>
    actor.items.some((one) => one.source.type === "class" && identifierOf(one) === name);
  if (identifierOf(item) === "spellbook") return has("wizard");
  if (subtypeOf(item) === "music") return has("bard");
  return FOCUS.test(identifierOf(item)) || asList(stored(item, "properties")).includes("foc");
}

const wordsOf = (words: string): string =>
  ` ${words
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;

/** What is consumed is paid for instead, and what costs less than a gold piece is taken as found. With no price, a pouch or focus serves. */
export function hasComponents(actor: ActorData, _item: ItemData | undefined, { spell }: Values): boolean {
  const { text, cost, consumed, kept, isUnread } = asRecord(asRecord(spell).components);
  if (text === undefined || isUnread) return true;
  // Projects of 2.0.0 have one cost for all.
  const worth = asNumber(kept, consumed ? 0 : asNumber(cost));
  if (worth < goldPiece() && (worth || asNumber(cost))) return true;
  const carried = actor.items.filter((item) => asNumber(stored(item, "quantity")) > 0);
  if (!worth && carried.some((item) => isFocus(actor, item))) return true;
  const wanted = wordsOf(asString(text));
  const isNamed = (item: ItemData): boolean =>
    bothNames(item.source).some((name) => wanted.includes(wordsOf(name.replace(/[(,].*/, "")))) ||
    (wanted.includes(" holy symbol ") && HOLY_SYMBOL.split(" ").includes(identifierOf(item)));
  const named = carried.filter(isNamed);
  // A symbol that "varies" has no price, and stands for any of its kind.
  const priceOf = (item: ItemData): number => (identifierOf(item).endsWith("-varies") ? worth : listedPrice(item));
  const total = named.reduce((sum, item) => sum + priceOf(item) * asNumber(stored(item, "quantity")), 0);
  return named.length > 0 && total >= worth;
}
