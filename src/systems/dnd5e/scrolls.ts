import { flagPath } from "../../core/flags";
import type { ItemSource } from "../../core/item-source";
import type { Json, Values } from "../../core/json";
import { range } from "../../core/numbers";
import { numberAt, stringAt, valueAt, withValues } from "../../core/paths";
import { text } from "../../core/text";
import { effectsOf } from "../../ledger/effects";
import type { Lookup, Scribing } from "../../model/ports/products";
import type { ActorData, ItemData } from "../../model/ports/world";
import { asList, asNumber, asRecord, asString, derived, FLAGS, fromGlobal, stored } from "../common/read";
import { componentsOf } from "./components";
import { enchantmentWith, type Change } from "./enchantments";
import { activitiesOf } from "./etching";
import { configuredUuid } from "./items";
import { isApplied } from "./versions";

// A scroll has its own copy of the spell's activities, as the system's has for a spell on a sheet. So it works whatever
// becomes of the spell, and the system caches no spell for it.

/** By the spell's level, for a world without the system's blank scrolls. */
const BLANKS: [rarity: string, gp: number][] = [
  ["common", 30],
  ["common", 50],
  ["uncommon", 200],
  ["uncommon", 300],
  ["rare", 2000],
  ["rare", 3000],
  ["veryRare", 20_000],
  ["veryRare", 25_000],
  ["veryRare", 30_000],
  ["legendary", 100_000],
];

/** An activity takes these from its spell, unless it has its own. A scroll has none to give. */
const INHERITED = ["activation", "duration", "range", "target"];

const USES_THE_SCROLL = { type: "itemUses", target: "", value: "1" };

const levelOf = (spell: ItemData): number => asNumber(stored(spell, "level"));

function isSpellScroll(item: ItemData): boolean {
  const identifier = asString(stored(item, "identifier")) || item.source.name;
  return stored(item, "type.value") === "scroll" && /^spell.scroll/i.test(identifier);
}

/** The system names a scroll that holds a spell "Spell Scroll: Light". */
const isWritten = (scroll: ItemData): boolean => scroll.source.name.includes(":");

/** Only a blank's identifier or name tells its level. Undefined for one of any level. */
function levelHeld(scroll: ItemData): number | undefined {
  if (isWritten(scroll)) return undefined;
  const [found] = /\d|cantrip/i.exec(`${asString(stored(scroll, "identifier"))} ${scroll.source.name}`) ?? [];
  return found === undefined ? undefined : Number(found) || 0;
}

const blankAt = (level: number): string => configuredUuid(fromGlobal(`CONFIG.DND5E.spellScrollIds.${level}`));

const blankFor = (spell: ItemData): string => blankAt(levelOf(spell));

/** The level that the spell is cast at. */
const levelOn = (blank: ItemData | undefined, spell: ItemData): number => (blank && levelHeld(blank)) ?? levelOf(spell);

/** A cantrip cannot be cast at a higher level. */
function holds(blank: ItemData | undefined, spell: ItemData): boolean {
  return levelOf(spell) ? levelOn(blank, spell) >= levelOf(spell) : !levelOn(blank, spell);
}

function paperFor(world: Lookup, blank: ItemData | undefined, spell: ItemData): ItemSource {
  const found = blank && levelHeld(blank) !== undefined ? blank : world.peek(blankFor(spell));
  if (found?.prepared) return found.source;
  const [rarity = "artifact", value = 0] = BLANKS[levelOf(spell)] ?? [];
  const system = {
    type: { value: "scroll" },
    identifier: "spell-scroll",
    rarity,
    price: { value, denomination: "gp" },
  };
  return { _id: spell.source._id, name: "", type: "consumable", img: spell.source.img ?? null, system };
}

/** Those of the class that gives the scribe the spell, else of their usual spellcasting ability. */
function challengeOf(spell: ItemData, scribe: ActorData | undefined): { dc: number; attack: number } {
  const own = scribe?.items.find(({ source }) => source.type === "spell" && source.name === spell.source.name);
  const identifier = own && (derived(own, "classIdentifier") || stored(own, "sourceClass"));
  const casterClass = scribe?.items.find(
    (item) => item.source.type === "class" && identifier && stored(item, "identifier") === identifier,
  );
  const read = (ofClass: string, usual: string): number =>
    numberAt(casterClass?.prepared, `spellcasting.${ofClass}`) ??
    asNumber(valueAt(scribe?.prepared, `attributes.spell.${usual}`));
  return { dc: read("save", "dc"), attack: read("attack", "attack") };
}

/** A cantrip grows at the scribe's levels 5, 11 and 17. */
function scalingOf(blank: ItemData | undefined, spell: ItemData, scribe: ActorData | undefined): number {
  if (levelOf(spell) || !scribe) return levelOn(blank, spell) - levelOf(spell);
  const level = asNumber(derived(scribe, "details.level")) || asNumber(derived(scribe, "attributes.spell.level"));
  return Math.floor((level + 1) / 6);
}

function onScroll(activity: Values, spell: ItemData, { dc, attack }: ReturnType<typeof challengeOf>): Values {
  const inherited = INHERITED.filter((key) => valueAt(activity, `${key}.override`) !== true).map((key) => [
    key,
    { ...asRecord(activity[key]), ...asRecord(stored(spell, key)), override: true },
  ]);
  const concentrates = asList(stored(spell, "properties")).includes("concentration");
  return withValues(activity, {
    ...(Object.fromEntries(inherited) as Values),
    "consumption.targets": [USES_THE_SCROLL],
    ...(concentrates && { "duration.concentration": true }),
    ...(activity.type === "attack" && { "attack.flat": true, "attack.bonus": String(attack) }),
    ...(activity.type === "save" && { "save.dc.calculation": "", "save.dc.formula": String(dc) }),
  });
}

/** A summoning cannot store these figures, so an enchantment sets them, as it does for the system's own wands. */
function summoningEffects(activities: Values[], { dc, attack }: ReturnType<typeof challengeOf>): Values[] {
  if (!activities.some(({ type }) => type === "summon")) return [];
  const changes = Object.entries({ attack, save: dc }).map(([figure, value]): Change => ({
    key: `activities[summon].flat.${figure}`,
    type: "override",
    value: String(value),
  }));
  return [withValues(enchantmentWith("Make & Mend", changes), { _id: "makeAndMendScrib", [`${FLAGS}.scribed`]: true })];
}

function inscribe(world: Lookup, blank: ItemData | undefined, spell: ItemData, scribe?: ActorData): ItemSource {
  const challenge = challengeOf(spell, scribe);
  const [level, scaling] = [levelOf(spell), scalingOf(blank, spell, scribe)];
  const activities = Object.entries(asRecord(stored(spell, "activities")) as Record<string, Values>);
  const properties = asList(stored(spell, "properties")).filter((property) => property !== "material") as Json[];
  return withValues(paperFor(world, blank, spell), {
    name: world.say(text("product.scroll", { spell: spell.source.name })),
    effects: [
      ...effectsOf(spell.source).filter((effect) => !isApplied(spell.source, effect)),
      ...summoningEffects(
        activities.map(([, activity]) => activity),
        challenge,
      ),
    ],
    // Item Piles would merge scrolls of one name, whoever wrote them.
    [flagPath("lot")]: `scroll-${challenge.dc}-${challenge.attack}-${scaling}`,
    "system.activities": Object.fromEntries(activities.map(([id, one]) => [id, onScroll(one, spell, challenge)])),
    "system.description.value": stringAt(spell.source, "system.description.value") ?? "",
    "system.properties": ["mgc", ...properties],
    "system.uses": { max: "1", spent: 0, recovery: [], autoDestroy: true },
    "flags.dnd5e": {
      riders: (valueAt(spell.source, "flags.dnd5e.riders") ?? {}) as Json,
      scaling,
      spellLevel: { value: level + scaling, base: level },
    },
  });
}

function facts(spell: ItemData, blank?: ItemData): Values {
  const identifier = asString(stored(spell, "identifier"));
  return {
    spell: { name: spell.source.name, level: levelOn(blank, spell), identifier, components: componentsOf(spell) },
  };
}

/** A finished scroll has no spell to scribe from, but its level says what went into it. */
export function writtenSpell(item: ItemData): Json {
  if (!isSpellScroll(item) || !isWritten(item)) return null;
  const { base, value } = asRecord(valueAt(item.source, "flags.dnd5e.spellLevel"));
  const [cast] = Object.values(activitiesOf(item)).flatMap((activity) => numberAt(activity, "spell.level") ?? []);
  return { name: null, isWritten: true, level: base === 0 ? 0 : asNumber(value, cast) };
}

export const scribing: Scribing = {
  isBlank: isSpellScroll,
  holds,
  blankFor,
  higherBlanksFor: (spell) =>
    levelOf(spell)
      ? range(BLANKS.length)
          .slice(levelOf(spell) + 1)
          .map(blankAt)
      : [],
  inscribe,
  facts,
};
