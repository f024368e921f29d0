import type { Values } from "../../core/json";
import { text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { SettingField } from "../../rules/contract/field";
import type { Ruleset } from "../../rules/contract/ruleset";
import type { Bonuses, Grade, WearRules } from "../../rules/contract/wear";
import { findRuleset, findWear, rulesets } from "../../rules/registry";
import { sectionOf } from "./entries";
import { optionsOf, soundValues } from "./options";

export const BONUSES = ["attack", "damage", "armour"] as const;

const MOST_BONUS = 20;

export const hasWear = (ruleset: Ruleset | undefined): ruleset is Ruleset => findWear(ruleset?.id ?? "") !== undefined;

/** The options that mean nothing while nothing wears out. */
export const WEAR_OPTIONS = ["quality", "reliability", "allGear"];

/** The ruleset whose wear rules go with these options. Undefined when nothing wears out. */
export function wearChosenBy({ wear, ruleset }: { wear: string; ruleset: string }): Ruleset | undefined {
  if (wear !== "ruleset") return findRuleset(wear);
  const crafting = findRuleset(ruleset);
  if (crafting?.system || crafting?.needsBlueprint) return undefined;
  return [crafting, ...rulesets()].find(hasWear);
}

/** The ruleset that wears out gear which no ruleset has marked yet. */
export function wearRuleset(env: Env): Ruleset | undefined {
  return wearChosenBy(optionsOf(env));
}

export function gradeField(grade: Grade, bonus: keyof Bonuses): SettingField {
  return {
    name: `${grade.id}${bonus}`,
    label: text("quality.field", { row: grade.label, bonus: text(`quality.${bonus}`) }),
    type: "integer",
    initial: grade[bonus] ?? 0,
    min: -MOST_BONUS,
    max: MOST_BONUS,
    house: true,
  };
}

export function qualityFields(rules: WearRules | undefined): SettingField[] {
  return (rules?.grades ?? []).flatMap((grade) => BONUSES.map((bonus) => gradeField(grade, bonus)));
}

/** The table of quality as the GM has it, by field. */
export function qualityTable({ world }: Env, rules: WearRules): Values {
  return soundValues(qualityFields(rules), sectionOf(world, "options", `quality:${rules.id}`));
}
