import { MODULE_ID } from "../../core/flags";
import { isRecord, type Values } from "../../core/json";
import { stringAt, valueAt } from "../../core/paths";
import { text, type Text } from "../../core/text";
import { rarityNamed } from "../../domain/typing/rarities";
import type { Subject, Talent } from "../../rules/contract/ruleset";
import { SKILL_NAMES } from "./skill-names";

/** An item or an actor. */
export type Data = { source: object; prepared?: unknown };

/** A field under `system`, as stored. */
export const stored = (data: Data, path: string): unknown => valueAt(valueAt(data.source, "system"), path);

/** A field under `system` as the system worked it out, else as stored. */
export const derived = (data: Data, path: string): unknown => valueAt(data.prepared, path) ?? stored(data, path);

export const asNumber = (value: unknown, otherwise = 0): number =>
  typeof value === "number" && Number.isFinite(value) ? value : otherwise;

export const asString = (value: unknown): string => (typeof value === "string" ? value : "");

export const asRecord = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

/** Systems store a list where they prepare a set. */
export const asList = (value: unknown): unknown[] => (Array.isArray(value) || value instanceof Set ? [...value] : []);

/** Drops the noise that binary fractions leave. */
export const exact = (value: number): number => Number(value.toPrecision(14));

/** Foundry's globals are missing where the adapters run alone. */
export const fromGlobal = (path: string): unknown => valueAt(globalThis, path);

/** A document, or its entry in a compendium's index, which has at least its name. */
export function entryAt(uuid: string): unknown {
  const find = fromGlobal("fromUuidSync") as ((uuid: string, options: object) => unknown) | undefined;
  return uuid ? find?.(uuid, { strict: false }) : undefined;
}

/** The name of a tool, skill or coin in the user's language, for the places that need a string. */
export function nameOf(id: string): string {
  const key = `MAKE_AND_MEND.systems.names.${id}`;
  return fromGlobal("game.i18n") && game.i18n.has(key) ? game.i18n.localize(key) : id;
}

/** All that a skill or tool may be called in stored data. */
export function namesOf(id: string): string[] {
  return [id, nameOf(id), ...(SKILL_NAMES[id]?.split("|") ?? [])];
}

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];

/** For comparing names: letters and digits only, in lower case. */
export const folded = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export const tagsOf = (...words: unknown[]): string[] => [
  ...new Set(words.map((word) => asString(word).toLowerCase()).filter(Boolean)),
];

export function rarityOf(value: unknown): Subject["rarity"] {
  return rarityNamed(folded(asString(value))) ?? "common";
}

/** Those of the changes whose field the item has: a system drops the others. */
export const whereStored = (item: object, changes: Values): Values =>
  Object.fromEntries(Object.entries(changes).filter(([path]) => valueAt(item, path) !== undefined));

/** A d20 skill, with a line for each part of its modifier. */
export function summedTalent(name: string, ability: string, score: number, proficiency: number, other: number): Talent {
  const lines: Text[] = [
    text("systems.talent.ability", { ability: nameOf(ability), value: { signed: score } }),
    proficiency
      ? text("systems.talent.proficiency", { name, value: { signed: proficiency } })
      : text("systems.talent.untrained", { name }),
  ];
  if (other) lines.push(text("systems.talent.other", { value: { signed: other } }));
  return { name, modifier: score + proficiency + other, lines };
}

/** The id of the ability with this id or name. `labelOf` gives the system's own word for one. */
export function abilityNamed(name: string, labelOf: (id: string) => unknown): string | undefined {
  return ABILITIES.find((id) =>
    [...namesOf(id), asString(labelOf(id))].some((known) => known && folded(known) === folded(name)),
  );
}

/** A plain ability check, which has no proficiency. */
export function abilityTalent(ability: string, modifier: number): Talent {
  const name = nameOf(ability);
  return { name, modifier, lines: [text("systems.talent.ability", { ability: name, value: { signed: modifier } })] };
}

/** Temporary hit points go first, in dnd5e and pf2e alike. */
export function wounded(actor: Data, damage: number): Values | undefined {
  const { value, temp } = asRecord(stored(actor, "attributes.hp"));
  if (typeof value !== "number") return undefined;
  const absorbed = Math.min(asNumber(temp), damage);
  const changes: Values = { "system.attributes.hp.value": Math.max(0, value - damage + absorbed) };
  if (absorbed) changes["system.attributes.hp.temp"] = asNumber(temp) - absorbed;
  return changes;
}

/** In dnd5e and pf2e alike. What has no hit points at all, such as a heap of loot, is never down. */
export function isDown(actor: Data): boolean {
  const { value, max } = asRecord(derived(actor, "attributes.hp"));
  return asNumber(max) > 0 && asNumber(value, 1) <= 0;
}

export const party = (): string | undefined => stringAt(globalThis, "game.actors.party.uuid");

export const FLAGS = `flags.${MODULE_ID}`;

export const isPhysicalDamage = (type: unknown): boolean => /^(bludgeoning|piercing|slashing)$/.test(asString(type));

/** The latest chat message before this one that passes the test. */
export function messageBefore(
  message: unknown,
  test: (earlier: FoundryMessage) => boolean,
): FoundryMessage | undefined {
  const log: FoundryMessage[] = game.messages.contents;
  const place = log.indexOf(message as FoundryMessage);
  return log.findLast((earlier, index) => index < place && test(earlier));
}

/** The category of what is no weapon. */
export const otherCategory = (kind: string): "armor" | "gear" => (kind === "armour" ? "armor" : "gear");

/** In dnd5e and pf2e alike. */
export const HIT_POINT_PATHS = { all: "system.attributes.hp", current: "system.attributes.hp.value" };

/** Where game systems keep it, by convention. */
export function description({ source }: Data): string | undefined {
  return stringAt(source, "system.description.value") ?? stringAt(source, "system.description");
}

/** In dnd5e and pf2e alike. */
export const sizeAboveMedium = (size: unknown): number => ["lg", "huge", "grg"].indexOf(asString(size)) + 1;
