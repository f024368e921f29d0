import { originalName } from "../../core/babele";
import type { Values } from "../../core/json";
import { text } from "../../core/text";
import type { ConfigField } from "../../model/ports/adapter";
import type { ActorData, ItemData } from "../../model/ports/world";
import type { Talent } from "../../rules/contract/ruleset";
import {
  ABILITIES,
  abilityNamed,
  abilityTalent,
  asList,
  asNumber,
  asRecord,
  asString,
  derived,
  folded,
  fromGlobal,
  nameOf,
  namesOf,
  stored,
  summedTalent,
} from "../common/read";
import { checkFormula } from "./check-formula";

/**
 * Kind, tool, ability, and a pattern for `type:subtype:base item:identifier`. The first that fits wins.
 * The system's types say little of what gear is made from, so the identifier, which is never translated, decides.
 */
export const TOOL_TABLE: [kind: string, tool: string, ability: string, pattern: RegExp][] = [
  ["firearm", "tinker", "dex", /:(musket|pistol):|:firearm$/],
  ["leatherArmour", "leatherworker", "dex", /:light:(?!padded)|:hide:/],
  ["metalArmour", "smith", "str", /:(medium|heavy|shield):|^equipment::.*(armor|chain)|-plate$/],
  ["woodenWeapon", "woodcarver", "dex", /^weapon.*(bow|club|staff|blowgun|dart)|:ammo:(?!.*bullet)/],
  ["metalWeapon", "smith", "str", /^weapon(?!.*:(whip|sling|net):)|:ammo:/],
  ["poison", "pois", "int", /:poison:|:(poison-basic|truth-serum)/],
  ["alchemy", "alchemist", "int", /:(acid|alchemists-fire|oil|dust|perfume|soap|ink(?!-pen))\b|candle|glue|solvent/],
  ["potion", "herb", "int", /:potion:|healers|herbalism|ointment|incense/],
  ["writing", "calligrapher", "dex", /^(?!container).*(scroll|book|tome|manual|map|paper|parchment|deck|cards)/],
  [
    "leatherwork",
    "leatherworker",
    "dex",
    /pack\b|pouch|saddle|bridle|quiver|case|skin|boots|glove|bracer|gauntlet|belt|whip|sling/,
  ],
  ["food", "cook", "wis", /:food:/],
  [
    "cloth",
    "weaver",
    "dex",
    /clothing|padded|cloak|mantle|robe|carpet|bedroll|blanket|sack|slipper|\b(bag|cape|net|rope|tent|hat|silk|linen)\b/,
  ],
  [
    "jewellery",
    "jeweler",
    "int",
    /\b(ring|gem)\b|amulet|necklace|periapt|brooch|circlet|medallion|talisman|ioun|pearl/,
  ],
  ["carving", "woodcarver", "dex", /:(music|game):|wand|\brod\b|staff|totem|broom|-pen/],
  ["glass", "glassblower", "int", /glass\b|bottle|vial|flask|mirror|crystal|\borb\b/],
  ["carpentry", "carpenter", "str", /barrel|bucket|chest|ladder|pole|boat|torch|\bram\b/],
  ["pottery", "potter", "int", /jug|pitcher|bowl/],
  [
    "metalwork",
    "smith",
    "str",
    /^tool:art|iron|chain|caltrop|bearing|crowbar|hook|hammer|pick|piton|knife|helm|shovel|horseshoe/,
  ],
  ["other", "tinker", "dex", /^/],
];

const keysOf = (...tables: unknown[]) => tables.flatMap((table) => Object.keys(asRecord(table)));

const toolIds = () => [...new Set([...TOOL_TABLE.map((row) => row[1]), ...keysOf(fromGlobal("CONFIG.DND5E.tools"))])];

export function configFields(): ConfigField[] {
  const select = (name: string, label: ConfigField["label"], initial: string, ids: string[]): ConfigField => ({
    name,
    label,
    type: "select",
    initial,
    options: ids.map((value) => ({ value, label: text("plain", { text: nameOf(value) }) })),
  });
  return TOOL_TABLE.flatMap(([kind, tool, ability]) => {
    const values = { kind: text(`systems.kinds.${kind}`) };
    return [
      select(`${kind}Tool`, text("systems.toolFor", values), tool, toolIds()),
      select(`${kind}Ability`, text("systems.abilityFor", values), ability, ABILITIES),
    ];
  });
}

function proficiencyBonus(actor: ActorData): number {
  const levels = actor.items.reduce((sum, item) => sum + asNumber(stored(item, "levels")), 0);
  const level = Math.max(1, levels, asNumber(stored(actor, "details.cr")));
  return asNumber(derived(actor, "attributes.prof"), Math.floor((level + 7) / 4));
}

function abilityModifier(actor: ActorData, ability: string): number {
  const score = asNumber(derived(actor, `abilities.${ability}.value`), 10);
  return asNumber(derived(actor, `abilities.${ability}.mod`), Math.floor(score / 2) - 5);
}

function abilityCheck(actor: ActorData, ability: string): Talent {
  const modifier = abilityModifier(actor, ability);
  return {
    ...abilityTalent(ability, modifier),
    formula: checkFormula(actor, `abilities.${ability}.check`, ability, modifier),
  };
}

function standing(actor: ActorData, group: string, id: string, ability: string): Talent {
  const score = abilityModifier(actor, ability);
  const rank = asNumber(derived(actor, `${group}.${id}.value`));
  const proficiency = Math.floor(rank * proficiencyBonus(actor));
  const total = asNumber(
    derived(actor, `${group}.${id}.total`),
    score + proficiency + asNumber(derived(actor, `${group}.${id}.bonus`)),
  );
  const summed = summedTalent(nameOf(id), ability, score, proficiency, total - score - proficiency);
  return { ...summed, id, rank, formula: checkFormula(actor, `${group}.${id}`, ability, summed.modifier) };
}

/** What an item's tool is told by. */
export type Likeness = { type: string; subtype: string; baseItem: string; identifier: string; isFirearm?: boolean };

export function likenessOf(item: ItemData): Likeness {
  const { type, name } = item.source;
  return {
    type,
    subtype: asString(stored(item, "type.value")),
    baseItem: asString(stored(item, "type.baseItem")),
    identifier: asString(stored(item, "identifier")) || (originalName(item.source) ?? name).toLowerCase(),
    isFirearm: type === "weapon" && asList(stored(item, "properties")).includes("fir"),
  };
}

/** The item's row in the GM's table of kinds. */
export function toolOfKind(likeness: Likeness | undefined, config: Values): { tool: string; ability: string } {
  const { type, subtype, baseItem, identifier, isFirearm } = likeness ?? {};
  const description = [type, subtype, baseItem, identifier, ...(isFirearm ? ["firearm"] : [])].join(":").toLowerCase();
  const [kind, tool, ability] = TOOL_TABLE.find((row) => row[3].test(description))!;
  const chosen = (field: string, ids: () => string[]): string | undefined => {
    const id = asString(config[kind + field]);
    return id && ids().includes(id) ? id : undefined;
  };
  return { tool: chosen("Tool", toolIds) ?? tool, ability: chosen("Ability", () => ABILITIES) ?? ability };
}

export function talentFor(actor: ActorData, item: ItemData | undefined, config: Values): Talent {
  const { tool, ability } = toolOfKind(item && likenessOf(item), config);
  return standing(actor, "tools", tool, ability);
}

function savingThrow(actor: ActorData, ability: string): Talent {
  const score = abilityModifier(actor, ability);
  const proficiency = Math.floor(asNumber(derived(actor, `abilities.${ability}.proficient`)) * proficiencyBonus(actor));
  const total = asNumber(derived(actor, `abilities.${ability}.save.value`), score + proficiency);
  const summed = summedTalent(nameOf(`${ability}Save`), ability, score, proficiency, total - score - proficiency);
  return { ...summed, formula: checkFormula(actor, `abilities.${ability}.save`, ability, total) };
}

function idsIn(actor: ActorData, group: string): string[] {
  const listed = group === "tools" ? toolIds() : keysOf(fromGlobal("CONFIG.DND5E.skills"));
  return [...new Set([...listed, ...keysOf(stored(actor, group))])];
}

function usualAbility(group: string, id: string): string {
  const listed = asString(fromGlobal(`CONFIG.DND5E.${group}.${id}.ability`));
  return listed || (TOOL_TABLE.find((row) => row[1] === id)?.[2] ?? "int");
}

function ownStanding(actor: ActorData, group: string, id: string): Talent {
  return standing(actor, group, id, asString(derived(actor, `${group}.${id}.ability`)) || usualAbility(group, id));
}

export function talent(actor: ActorData, name: string): Talent | undefined {
  const isCalled = (...names: string[]): boolean => names.some((known) => known && folded(known) === folded(name));
  for (const group of ["tools", "skills"]) {
    const labelOf = (key: string): string => asString(fromGlobal(`CONFIG.DND5E.${group}.${key}.label`));
    const id = idsIn(actor, group).find((key) => isCalled(...namesOf(key), labelOf(key)));
    if (id) return ownStanding(actor, group, id);
  }
  const saved = ABILITIES.find((id) =>
    isCalled(...namesOf(`${id}Save`), ...namesOf(id).map((known) => `${known} saving throw`)),
  );
  if (saved) return savingThrow(actor, saved);
  const ability = abilityNamed(name, (id) => fromGlobal(`CONFIG.DND5E.abilities.${id}.label`));
  return ability ? abilityCheck(actor, ability) : undefined;
}

export function talents(actor: ActorData): Talent[] {
  return [
    ...["skills", "tools"].flatMap((group) => idsIn(actor, group).map((id) => ownStanding(actor, group, id))),
    ...ABILITIES.map((ability) => abilityCheck(actor, ability)),
    ...ABILITIES.map((ability) => savingThrow(actor, ability)),
  ];
}

/** The system nests its languages in groups, and a language may have dialects under it. */
function languagesIn(group: unknown): [id: string, name: string][] {
  return Object.entries(asRecord(group)).flatMap(([id, entry]): [string, string][] => {
    const { label = entry, children, selectable = true } = asRecord(entry);
    return [...(selectable ? [[id, asString(label)] as [string, string]] : []), ...languagesIn(children)];
  });
}

export function unlearned(actor: ActorData): { id: string; name: string; fields: Values }[] {
  const spoken = asList(derived(actor, "traits.languages.value"));
  const written = asList(stored(actor, "traits.languages.value")).map(asString);
  const languages = languagesIn(fromGlobal("CONFIG.DND5E.languages"))
    .filter(([id]) => !spoken.includes(id))
    .map(([id, name]) => ({ id, name, fields: { "system.traits.languages.value": [...written, id] } }));
  const tools = toolIds()
    .filter((id) => asNumber(derived(actor, `tools.${id}.value`)) < 1)
    .map((id): { id: string; name: string; fields: Values } => ({
      id,
      name: nameOf(id),
      fields: stored(actor, `tools.${id}`)
        ? { [`system.tools.${id}.value`]: 1 }
        : { [`system.tools.${id}`]: { value: 1, ability: usualAbility("tools", id) } },
    }));
  return [languages, tools].flatMap((list) => list.toSorted((a, b) => a.name.localeCompare(b.name)));
}
