import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Bonuses, Gear } from "../../rules/contract/wear";
import { optionsOf } from "../settings/options";
import { BONUSES, gradeField, qualityTable } from "../settings/wear";
import type { Condition } from "./condition";

const FOR_WEAPONS = ["attack", "damage"];

const SUITED: Record<Gear["kind"], string[]> = {
  melee: FOR_WEAPONS,
  ranged: FOR_WEAPONS,
  thrown: FOR_WEAPONS,
  armour: ["armour"],
  other: [],
};

/** What the item's quality adds. All is 0 unless the GM has turned that on. */
export function bonusesOf(env: Env, item: ItemData, { rules, summary }: Condition): Bonuses {
  const bonuses = { attack: 0, damage: 0, armour: 0 };
  if (!optionsOf(env).quality) return bonuses;
  const table = qualityTable(env, rules);
  const grades = (summary.modifiers.grades ?? []).flatMap((id) => rules.grades?.find((grade) => grade.id === id) ?? []);
  const suited = SUITED[env.system.gear(item).kind];
  for (const bonus of BONUSES.filter((name) => suited.includes(name))) {
    for (const grade of grades) bonuses[bonus] += Number(table[gradeField(grade, bonus).name]);
  }
  return bonuses;
}

export function bonusLines(env: Env, item: ItemData, condition: Condition): Text[] {
  const bonuses = bonusesOf(env, item, condition);
  const list = BONUSES.filter((bonus) => bonuses[bonus]).map((bonus) =>
    text("quality.is", { bonus: text(`quality.${bonus}`), value: { signed: bonuses[bonus] } }),
  );
  return list.length ? [text("quality.gives", { list: { list } })] : [];
}

/** What a change of condition does to the item's bonuses. */
export function bonusChanges(env: Env, item: ItemData, before: Condition, after: Condition): Text[] {
  if (after.summary.destroyed) return [];
  const [from, to] = [bonusesOf(env, item, before), bonusesOf(env, item, after)];
  const list = BONUSES.filter((bonus) => from[bonus] !== to[bonus]).map((bonus) =>
    text("quality.changed", {
      bonus: text(`quality.${bonus}`),
      from: { signed: from[bonus] },
      to: { signed: to[bonus] },
    }),
  );
  return list.length ? [text("quality.nowGives", { list: { list } })] : [];
}
