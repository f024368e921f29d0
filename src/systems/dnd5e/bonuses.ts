import type { Bonuses } from "../../rules/contract/wear";

/** These work on mundane items too, as the magic bonus does not. */
const KEYS: [keyof Bonuses, string][] = [
  ["attack", "activities[attack].attack.bonus"],
  ["damage", "system.damageBonus"],
  ["armour", "system.armor.value"],
];

export function bonusChanges(bonuses: Bonuses): { key: string; type: "add"; value: string }[] {
  return KEYS.filter(([name]) => bonuses[name]).map(([name, key]) => ({
    key,
    type: "add",
    value: String(bonuses[name]),
  }));
}
