import { flagOf } from "../../core/flags";
import { same, type Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { conditionRecord } from "../../model/records/condition";
import type { Ruleset } from "../../rules/contract/ruleset";
import type { ConditionSummary, WearContext, WearRules } from "../../rules/contract/wear";
import { findRuleset, findWear, rulesets } from "../../rules/registry";
import { optionsOf, settingsOf } from "../settings/options";
import { blueprintAt, keyFor } from "./blueprint-for";
import { faceOf } from "./marks";

export interface Condition {
  ruleset: Ruleset;
  rules: WearRules;
  values: Values;
  summary: ConditionSummary;
}

export function conditionFrom(env: Env, ruleset: Ruleset | undefined, stored: unknown): Condition | undefined {
  const rules = ruleset && findWear(ruleset.id);
  const values = rules?.read(stored);
  if (!ruleset || !rules || !values) return undefined;
  return { ruleset, rules, values, summary: rules.summary(values, settingsOf(env, ruleset)) };
}

const hasWear = (ruleset: Ruleset | undefined): boolean => findWear(ruleset?.id ?? "") !== undefined;

/** The ruleset that wears out gear which no ruleset has marked yet. */
export function wearRuleset(env: Env): Ruleset | undefined {
  const chosen = findRuleset(optionsOf(env).ruleset);
  return hasWear(chosen) ? chosen : rulesets().find(hasWear);
}

/** The item's condition under the ruleset that marked it, or why it cannot be read. `usual` is for an unmarked one. */
export function readCondition(env: Env, item: ItemData, usual?: Ruleset): Condition | Text {
  const raw = flagOf(item.source, "condition");
  const fault = (kind: string): Text => text(`stored.${kind}`, { what: faceOf(env, item).name });
  if (raw !== undefined) {
    const reading = conditionRecord.read(raw);
    if (reading.fault) return fault(reading.fault);
    const stored: Record<string, unknown> = { ...reading.value };
    delete stored.ruleset;
    const ruleset = findRuleset(reading.value.ruleset);
    if (!ruleset) return text("workshop.noRuleset", { id: reading.value.ruleset });
    const condition = conditionFrom(env, ruleset, stored);
    if (!condition) return fault("damaged");
    // An item with nothing to remember follows its blueprint, or the world when that changes ruleset.
    if (!same(condition.values, condition.rules.read({}))) return condition;
  }
  const named = usual ?? findRuleset(blueprintAt(env, keyFor(env, item) ?? "")?.ruleset ?? "");
  return conditionFrom(env, hasWear(named) ? named : wearRuleset(env), {}) ?? fault("damaged");
}

export function conditionOf(env: Env, item: ItemData, usual?: Ruleset): Condition {
  const condition = readCondition(env, item, usual);
  return "key" in condition ? refuse(condition.key, condition.values) : condition;
}

/** The wear rules of gear that no ruleset has marked yet, with their settings. */
export function worldWear(env: Env): { rules: WearRules; settings: Values } | undefined {
  const ruleset = wearRuleset(env);
  const rules = ruleset && findWear(ruleset.id);
  return rules && { rules, settings: settingsOf(env, ruleset) };
}

export function wearContext(env: Env, item: ItemData, { ruleset }: Condition): WearContext {
  return {
    gear: env.system.gear(item),
    settings: settingsOf(env, ruleset),
    combat: env.world.combat(item.actor ?? ""),
  };
}

/** Why the item cannot be used now, if it cannot. */
export function unusable(env: Env, item: ItemData): Text | undefined {
  if (flagOf(item.source, "condition") === undefined) return undefined;
  const condition = readCondition(env, item);
  const why = "key" in condition ? null : condition.summary.unusable;
  return why ? text(why.key, { ...why.values, name: faceOf(env, item).name }) : undefined;
}
