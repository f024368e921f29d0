// dnd5e 6, from its tracker. Where that is silent, it helps the module as little as it could.

import { dataAt, getProperty, listAt, mapValues, setProperty, textAt, type Data } from "../../common/data";
import { dropped, initially, type Schema } from "../../common/schema";
import type { GameSystem } from "../system";
import { dnd5e } from ".";
import { schemas } from "./schemas";

const NEW_KEYS: Record<string, string> = {
  "system.rarity": "system.rarities",
  "system.damageBonus": "system.damage.bonus",
};

function move(root: Data, from: string, to: string): void {
  const value = getProperty(root, from);
  const [key = "", ...parents] = from.split(".").reverse();
  Reflect.deleteProperty(parents.length ? dataAt(root, parents.reverse().join(".")) : root, key);
  if (value) setProperty(root, to, value);
}

function migrate(system: Data): void {
  if (system.rarity) system.rarities = [system.rarity];
  delete system.rarity;
  for (const group of ["skills", "tools"])
    for (const key in dataAt(system, group))
      move(system, `${group}.${key}.bonuses.check`, `${group}.${key}.roll.bonus`);
  for (const key in dataAt(system, "abilities"))
    move(system, `abilities.${key}.bonuses.check`, `abilities.${key}.check.roll.bonus`);
  for (const kind of ["check", "save", "skill"])
    move(system, `bonuses.abilities.${kind}`, `rolls.ability.${kind}.bonus`);
}

/** Only a template gets the new keys, as those in the system's own compendiums have them. */
function migrateStored(item: Data): void {
  for (const effect of listAt<Data>(item, "effects")) {
    if (effect.type !== "enchantment" || getProperty(effect, "system.origin")) continue;
    const origin = textAt(effect, "origin");
    effect.transfer = origin !== "" && !origin.endsWith(String(item._id));
    effect.origin = null;
    setProperty(effect, "system.origin", origin.includes(".Activity.") ? { activity: origin } : {});
    for (const change of effect.transfer ? [] : listAt<Data>(effect, "system.changes"))
      change.key = NEW_KEYS[textAt(change, "key")] ?? change.key;
  }
}

function withRarities({ rarity, ...schema }: Schema): Schema {
  return rarity ? { ...schema, rarity: dropped, rarities: initially([]) } : schema;
}

export const dnd5e6: GameSystem = {
  ...dnd5e,
  version: "6.0.3",
  schemas: { Actor: schemas.Actor, Item: mapValues(schemas.Item, withRarities), migrate },
  migrateStored,
};
