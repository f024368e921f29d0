import type { HostActor } from "../../client/actors";
import { Collection } from "../../client/collection";
import { parseFormula } from "../../client/formula";
import type { HostItem } from "../../client/items";
import { dataAt, getProperty, listAt, mapValues, numberAt, setProperty, textAt, type Data } from "../../common/data";
import { DND5E } from "./config";
import { applyEnchantments } from "./enchantments";
import { isVersion6 } from "./version";

export type Activity = Data & { id: string; uuid: string; type: string; item: HostItem; actor: HostActor | null };

export const hasProperty = (item: HostItem, key: string): boolean =>
  listAt<string>(item.system, "properties").includes(key);

export function activitiesOf(item: HostItem): Activity[] {
  return (item.system.activities as Collection<Activity> | undefined)?.contents ?? [];
}

/** A bonus is a formula. One with dice, or that cannot be worked out, counts as 0. */
export function bonusAt(root: unknown, path: string): number {
  try {
    const { dice, evaluate } = parseFormula(String(getProperty(root, path) || 0));
    return dice.length ? 0 : evaluate(Math.random);
  } catch {
    return 0;
  }
}

function prepareActivities(item: HostItem, system: Data): void {
  const activities = mapValues(dataAt(system, "activities"), (source, id): Activity => {
    const uuid = `${item.uuid}.Activity.${id}`;
    return { ...(source as Data), id, uuid, type: textAt(source, "type"), item, actor: item.actor };
  });
  system.activities = new Collection(Object.entries(activities));
}

export function prepareItem(item: HostItem, system: Data): void {
  const storedArmor = numberAt(system, "armor.value");
  if (item.type === "equipment") setProperty(system, "armor.value", storedArmor);
  applyEnchantments(item, system);
  if (system.activities) prepareActivities(item, system);
  if (!system.price) return;
  system.properties = new Set(listAt(system, "properties"));
  if (isVersion6(item.host)) {
    [system.rarity] = listAt(system, "rarities");
    system.rarities = new Set(listAt(system, "rarities"));
  }
  const perGold = DND5E.currencies[textAt(system, "price.denomination")]?.conversion ?? 1;
  setProperty(system, "price.valueInGP", Math.floor(numberAt(system, "price.value") / perGold));
  if (system.uses) setProperty(system, "uses.value", numberAt(system, "uses.max") - numberAt(system, "uses.spent"));
  system.magicAvailable = hasProperty(item, "mgc") && (system.attuned === true || system.attunement !== "required");
  if (item.type === "weapon")
    system.attackType = getProperty(DND5E.weaponTypeMap, textAt(system, "type.value")) ?? null;
  if (item.type === "equipment") {
    const bonus = system.magicAvailable ? bonusAt(system, "armor.magicalBonus") : 0;
    Object.assign(dataAt(system, "armor"), { base: storedArmor, value: numberAt(system, "armor.value") + bonus });
  }
}

function armorClass(actor: HostActor, system: Data): number {
  if (["flat", "natural"].includes(textAt(system, "attributes.ac.calc"))) return numberAt(system, "attributes.ac.flat");
  const worn = (...types: string[]) =>
    actor.items.find((item) => item.system.equipped === true && types.includes(textAt(item.system, "type.value")));
  const body = worn("light", "medium", "heavy")?.system;
  const dexterity = Math.min(numberAt(system, "abilities.dex.mod"), numberAt(body, "armor.dex", Infinity));
  const nimble = textAt(body, "type.value") === "heavy" ? 0 : dexterity;
  return numberAt(body, "armor.value", 10) + nimble + numberAt(worn("shield")?.system, "armor.value");
}

function prepareCheck(actor: HostActor, system: Data, check: Data, usualAbility: string): Data {
  const ability = textAt(check, "ability") || usualAbility;
  const value = numberAt(check, "value");
  const mod = numberAt(system, `abilities.${ability}.mod`);
  const flat = Math.floor(value * numberAt(system, "attributes.prof"));
  const isNew = isVersion6(actor.host);
  const bonus =
    numberAt(check, isNew ? "roll.bonus" : "bonuses.check") +
    numberAt(system, isNew ? "rolls.ability.check.bonus" : "bonuses.abilities.check");
  const prof = { multiplier: value, flat, term: String(flat), hasProficiency: value > 0 };
  return { ...check, ability, value, mod, ...(!isNew && { bonus }), prof, total: mod + flat + bonus };
}

function prepareHitPoints(actor: HostActor, system: Data, level: number): void {
  const hp = dataAt(system, "attributes.hp");
  const classSource = actor.items.find((item) => item.type === "class")?.system;
  const die = Number((textAt(classSource, "hd.denomination") || textAt(classSource, "hitDice") || "d8").slice(1));
  hp.max ??= die + (level - 1) * (die / 2 + 1) + level * numberAt(system, "abilities.con.mod");
  hp.value = Math.min(numberAt(hp, "value"), numberAt(hp, "max"));
  hp.damage = numberAt(hp, "max") - numberAt(hp, "value");
}

function spellcastingWith(actorSystem: Data, ability: string): { attack: number; save: number } {
  const attack = numberAt(actorSystem, `abilities.${ability}.mod`) + numberAt(actorSystem, "attributes.prof");
  return { attack, save: 8 + attack };
}

function prepareSpellcasting(system: Data): void {
  const { attack, save } = spellcastingWith(system, textAt(system, "attributes.spellcasting"));
  setProperty(system, "attributes.spell", { ...dataAt(system, "attributes.spell"), attack, dc: save });
}

export function prepareActor(actor: HostActor, system: Data): void {
  if (actor.type === "group") {
    const members = listAt(system, "members").map((member) => actor.host.actors.get(textAt(member, "actor")));
    system.members = members.flatMap((member) => (member ? [{ actor: member }] : []));
  }
  if (actor.type !== "character" && actor.type !== "npc") return;
  const classes = actor.items.filter((item) => item.type === "class");
  const level = classes.reduce((sum, item) => sum + numberAt(item.system, "levels", 1), 0);
  const rank = Math.max(1, level, numberAt(system, "details.cr"));
  setProperty(system, "details.level", level);
  setProperty(system, "attributes.prof", Math.floor((rank + 7) / 4));
  for (const key in DND5E.abilities) {
    const mod = Math.floor((numberAt(system, `abilities.${key}.value`) - 10) / 2);
    const proficiency = numberAt(system, `abilities.${key}.proficient`) * numberAt(system, "attributes.prof");
    setProperty(system, `abilities.${key}.mod`, mod);
    setProperty(system, `abilities.${key}.save.value`, mod + proficiency);
  }
  prepareSpellcasting(system);
  system.skills = mapValues(DND5E.skills, ({ ability }, key) =>
    prepareCheck(actor, system, dataAt(system, `skills.${key}`), ability),
  );
  // Only the tools on the sheet are here, unlike skills.
  system.tools = mapValues(dataAt(system, "tools"), (tool) => prepareCheck(actor, system, tool as Data, "int"));
  for (const path of ["traits.di.value", "traits.dr.value", "traits.dv.value", "traits.languages.value"]) {
    setProperty(system, path, new Set(listAt(system, path)));
  }
  setProperty(system, "attributes.ac.value", armorClass(actor, system));
  prepareHitPoints(actor, system, rank);
}
