import type { Values } from "../../core/json";
import { valueAt } from "../../core/paths";
import type { Lookup } from "../../model/ports/products";
import type { ItemData } from "../../model/ports/world";
import { asList, asRecord, asString, derived, folded, fromGlobal, stored } from "../common/read";
import { configuredUuid, isPhysical, subtypeOf } from "./items";

// What a template's enchantment fits. Few of the system's templates set restrictions: most say it only in the first line
// of their description, as links to the base items or as "any melee weapon".

const BASE_TABLES = ["weaponIds", "armorIds", "shieldIds", "ammoIds"];

/** A template of one of these kinds fits any item of its kind. */
const OWN_KINDS = /^(shield|ring|wand|ammo)$/;

const USUAL_KINDS: Record<string, RegExp> = { weapon: /^(simple|martial)[MR]$/, equipment: /^(light|medium|heavy)$/ };

const isMelee = (item: ItemData): boolean => subtypeOf(item).endsWith("M");
const isMetal = (item: ItemData): boolean => subtypeOf(item) !== "light" && stored(item, "type.baseItem") !== "hide";

/** By identifier, the templates whose limit is only in words. */
const IN_WORDS: Record<string, (item: ItemData) => boolean> = {
  "adamantine-armor": isMetal,
  "mithral-armor": isMetal,
  defender: isMelee,
  "flame-tongue": isMelee,
};

function configuredBases(): [key: string, uuid: string][] {
  const tables = BASE_TABLES.flatMap((table) => Object.entries(asRecord(fromGlobal(`CONFIG.DND5E.${table}`))));
  return tables.map(([key, id]) => [key, configuredUuid(id)]);
}

function linkedBases(world: Lookup, template: ItemData): { uuid: string; label: string }[] {
  const [, heading = ""] = /^(?:<\w+>|\s)*<em>(.*?)<\/em>/.exec(asString(stored(template, "description.value"))) ?? [];
  const links = [...heading.matchAll(/@UUID\[([^\]]+)\]\{([^}]*)\}/g)];
  return links
    .map(([, uuid = "", label = ""]) => ({ uuid, label }))
    .filter(({ uuid }) => uuid.includes("Item.") && isPhysical(world.peek(uuid)?.source.type ?? "loot"));
}

function namesOf(item: ItemData | undefined): string[] {
  const names = item ? [stored(item, "type.baseItem"), stored(item, "identifier"), item.source.name] : [];
  return names.map((name) => folded(asString(name))).filter(Boolean);
}

/** The UUIDs of the plain items that the template may go on. */
export function basesOf(world: Lookup, template: ItemData): string[] {
  const linked = linkedBases(world, template).map(({ uuid }) => uuid);
  if (linked.length) return linked;
  return configuredBases().flatMap(([, uuid]) => (world.peek(uuid)?.source.type === template.source.type ? uuid : []));
}

export function meetsRestrictions(activity: Values, item: ItemData): boolean {
  const { type, categories, properties } = asRecord(activity.restrictions);
  const has = asList(derived(item, "properties"));
  if (type && type !== item.source.type) return false;
  if (asList(categories).length && !asList(categories).includes(subtypeOf(item))) return false;
  return !asList(properties).length || asList(properties).some((property) => has.includes(property));
}

function isLinked(world: Lookup, links: ReturnType<typeof linkedBases>, item: ItemData): boolean {
  const names = links.flatMap(({ uuid, label }) => [
    folded(label),
    ...namesOf(world.peek(uuid)),
    ...configuredBases().flatMap(([key, configured]) => (configured === uuid ? folded(key) : [])),
  ]);
  return namesOf(item).some((name) => names.includes(name));
}

export function fits(world: Lookup, template: ItemData, activity: Values, item: ItemData): boolean {
  const { type } = template.source;
  const links = linkedBases(world, template);
  const isSameType = item.source.type === type;
  if (!meetsRestrictions(activity, item)) return false;
  if (OWN_KINDS.test(subtypeOf(template)) && isSameType && subtypeOf(item) === subtypeOf(template)) return true;
  if (links.length) return isSameType && isLinked(world, links, item);
  if (valueAt(activity, "restrictions.type")) return true;
  if (OWN_KINDS.test(subtypeOf(template))) return false;
  const usual = USUAL_KINDS[type];
  if (!usual) return true;
  const isAsWorded = IN_WORDS[asString(stored(template, "identifier"))]?.(item) ?? true;
  return isSameType && usual.test(subtypeOf(item)) && isAsWorded;
}
