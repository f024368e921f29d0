// All that differs between dnd5e 5.3 and 6. A compendium or an old project may hold either shape under version 6.

import type { ItemSource } from "../../core/item-source";
import type { Values } from "../../core/json";
import { stringAt, valueAt, withValues } from "../../core/paths";
import { asList, asString, fromGlobal } from "../common/read";

const isVersion6 = (): boolean => Number.parseInt(asString(fromGlobal("game.system.version"))) >= 6;

const KEYS_IN_6: Record<string, string> = {
  "system.rarity": "system.rarities",
  "system.damageBonus": "system.damage.bonus",
};

/** An effect's key, given as 5.3 has it. */
export const effectKey = (key: string): string => (isVersion6() && KEYS_IN_6[key]) || key;

export const RARITY_KEY = /^system\.rarit(y|ies)$/;

export const rarityIn = (system: unknown): string =>
  asString(asList(valueAt(system, "rarities"))[0] ?? valueAt(system, "rarity"));

export const originOf = (effect: Values): string =>
  stringAt(effect, "system.origin.activity") ?? asString(effect.origin);

export const profileIdOf = (effect: Values): string =>
  stringAt(effect, "system.origin.profile") ?? stringAt(effect, "flags.dnd5e.enchantmentProfile") ?? "";

/** In 5.3, a template's own enchantments have no origin, or name the template itself. */
export function isApplied(item: Pick<ItemSource, "_id">, effect: Values): boolean {
  if (effect.type !== "enchantment") return false;
  if (isVersion6() && valueAt(effect, "system.origin")) return effect.transfer === true;
  return originOf(effect) !== "" && !originOf(effect).endsWith(`Item.${item._id}`);
}

/** The fields, by path, that apply an enchantment. `origin` is the UUID of an activity, or of whatever else it is from. */
export function appliedFrom(origin: string, profile?: string): Values {
  const applied = { origin, disabled: false, transfer: true };
  if (!isVersion6()) return { ...applied, ...(profile && { "flags.dnd5e.enchantmentProfile": profile }) };
  return { ...applied, "system.origin": profile ? { activity: origin, profile } : {} };
}

/** An effect that was copied under 5.3, as this version needs it. */
export function currentEffect(effect: Values): Values {
  if (!isVersion6() || effect.type !== "enchantment") return effect;
  const changes = asList(valueAt(effect, "system.changes") ?? effect.changes) as Values[];
  const rekeyed = changes.map((change) => ({ ...change, key: effectKey(asString(change.key)) }));
  const isOld = !valueAt(effect, "system.origin");
  const applied =
    originOf(effect) && !effect.disabled ? appliedFrom(originOf(effect), profileIdOf(effect)) : { transfer: false };
  return withValues(effect, { [effect.changes ? "changes" : "system.changes"]: rekeyed, ...(isOld && applied) });
}

/** Where an actor keeps the bonuses to a check, such as "skills.sur", or to a save, such as "abilities.con.save". */
export function bonusPaths(check: string, ability: string): string[] {
  const isSave = check.endsWith(".save");
  const kinds = isSave ? ["save"] : ["check", ...(check.startsWith("skills.") ? ["skill"] : [])];
  const own = check.startsWith("abilities.") ? [] : [check];
  const [kind] = kinds;
  if (!isVersion6()) {
    const ofActor = kinds.map((one) => `bonuses.abilities.${one}`);
    return [...own.map((path) => `${path}.bonuses.check`), `abilities.${ability}.bonuses.${kind}`, ...ofActor];
  }
  const ofActor = [...kinds, ...(check.startsWith("tools.") ? ["tool"] : [])].map(
    (one) => `rolls.ability.${one}.bonus`,
  );
  return [...own.map((path) => `${path}.roll.bonus`), `abilities.${ability}.${kind}.roll.bonus`, ...ofActor];
}

/** What a chat message, or the data for one, says of its roll. Version 6 has types of message in place of flags. */
export function rollIn(message: unknown): {
  type: unknown;
  item: unknown;
  usage: unknown;
  attackMode: unknown;
  targets: unknown[];
} {
  const read = (flag: string, field: string): unknown =>
    valueAt(message, `flags.dnd5e.${flag}`) ?? valueAt(message, field);
  return {
    type: read("roll.type", "type"),
    item: read("item.uuid", "system.item.uuid"),
    usage: read("originatingMessage", "_source.system.origin"),
    attackMode: read("roll.attackMode", "rolls.0.options.attackMode"),
    targets: asList(read("targets", "system.targets")),
  };
}
