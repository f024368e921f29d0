import type { ItemSource } from "../../core/item-source";
import type { Json } from "../../core/json";
import { withValues } from "../../core/paths";
import { text, type Text } from "../../core/text";
import type { Lookup, Scribing } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";
import { asList, asNumber, asString, stored } from "../common/read";
import { slugOf } from "./items";
import { equipmentPack } from "./starfinder";

/** By rank from 1: the system's blank scroll, and its price for a world that lacks it. */
const SCROLLS: [id: string, gp: number][] = [
  ["RjuupS9xyXDLgyIr", 4],
  ["Y7UD64foDbDMV9sx", 12],
  ["ZmefGBXGJF3CFDbn", 30],
  ["QSQZJ5BC3DeHv153", 70],
  ["tjLvRWklAylFhBHQ", 150],
  ["4sGIy77COooxhQuC", 300],
  ["fomEZZ4MxVVK3uVu", 600],
  ["iPki3yuoucnj7bIt", 1300],
  ["cFHomF3tty8Wi1e5", 3000],
  ["o1XIHJ4MJyroAHfF", 8000],
];

const RARITIES = ["common", "uncommon", "rare", "unique"];

const rankOf = (spell: ItemData): number => asNumber(stored(spell, "level.value"), 1);
const traitsOf = (item: ItemData): string[] => asList(stored(item, "traits.value")).map(asString);
const isWand = (item: ItemData): boolean => stored(item, "category") === "wand";

const isBlank = (item: ItemData): boolean =>
  item.source.type === "consumable" &&
  (isWand(item) || stored(item, "category") === "scroll") &&
  !stored(item, "spell");

/** A plain scroll's level is twice its rank less one, and a plain wand's two more. Other wands name their rank. */
function rankHeld(blank: ItemData): number {
  const [, named] = /(\d+)(?:st|nd|rd|th)-(?:rank|level)/.exec(slugOf(blank)) ?? [];
  const level = asNumber(stored(blank, "level.value"));
  return Number(named ?? Math.max(1, Math.floor((level + (isWand(blank) ? -1 : 1)) / 2)));
}

function holds(blank: ItemData | undefined, spell: ItemData): boolean {
  const takesSlot = !stored(spell, "ritual") && !traitsOf(spell).some((trait) => /^(cantrip|focus)$/.test(trait));
  return takesSlot && rankOf(spell) <= (blank ? rankHeld(blank) : SCROLLS.length);
}

const blanksFor = (spell: ItemData): string[] =>
  SCROLLS.slice(rankOf(spell) - 1).map(([id]) => `Compendium.${equipmentPack()}.Item.${id}`);

const blankFor = (spell: ItemData): string => blanksFor(spell)[0] ?? "";

function plainScroll(world: Lookup, spell: ItemData): ItemData {
  const found = world.peek(blankFor(spell));
  if (found?.prepared) return found;
  const system = {
    category: "scroll",
    slug: "scroll-of-spell",
    level: { value: 2 * rankOf(spell) - 1 },
    price: { value: { gp: SCROLLS[rankOf(spell) - 1]?.[1] ?? 0 } },
    traits: { value: ["consumable", "magical", "scroll"] },
    uses: { value: 1, max: 1, autoDestroy: true },
  };
  const source = { _id: spell.source._id, name: "", type: "consumable", img: spell.source.img ?? null, system };
  return { uuid: "", actor: null, source };
}

function nameOf(blank: ItemData, spell: string, rank: number): Text {
  if (!/^(scroll-of|magic-wand)/.test(slugOf(blank)))
    return text("product.holding", { name: blank.source.name, spell });
  return text(isWand(blank) ? "product.rankedWand" : "product.rankedScroll", { spell, rank });
}

function inscribe(world: Lookup, chosen: ItemData | undefined, spell: ItemData): ItemSource {
  const blank = chosen ?? plainScroll(world, spell);
  const rank = rankHeld(blank);
  const rarities = [blank, spell].map((item) => stored(item, "traits.rarity"));
  const descriptions = [spell, blank].map((item) => asString(stored(item, "description.value")));
  return withValues(blank.source, {
    name: world.say(nameOf(blank, spell.source.name, rank)),
    "system.description.value": descriptions.filter(Boolean).join("<hr>"),
    "system.traits.value": [...new Set([...traitsOf(blank), ...traitsOf(spell)])].sort(),
    "system.traits.rarity": RARITIES.findLast((rarity) => rarities.includes(rarity)) ?? "common",
    // It leaves its caster's spellcasting entry behind.
    "system.spell": withValues(spell.source, { "system.location": { value: null, heightenedLevel: rank } }) as Json,
  });
}

export const scribing: Scribing = {
  isBlank,
  holds,
  blankFor,
  higherBlanksFor: (spell) => blanksFor(spell).slice(1),
  inscribe,
  facts: (spell) => ({ spell: { name: spell.source.name } }),
};
