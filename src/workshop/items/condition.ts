import * as v from "valibot";
import { flagOf, same, stringAt } from "../../ledger/paths";
import { readStored } from "../../ledger/stored";
import { findRuleset, rulesets } from "../../rules/registry";
import type { Ruleset } from "../../rules/ruleset";
import { refuse, text, type Text, type Values } from "../../rules/text";
import type { ConditionSummary, WearRules } from "../../rules/wear";
import { blueprintAt, keyFor } from "../blueprints/blueprint";
import type { Env } from "../env";
import { optionsOf, settingsOf } from "../settings/options";
import type { ItemData } from "../world";
import { faceOf } from "./marks";

export interface Condition {
  ruleset: Ruleset;
  rules: WearRules;
  values: Values;
  summary: ConditionSummary;
}

const Flag = v.custom<Values & { ruleset: string }>((flag) => stringAt(flag, "ruleset") !== undefined);

export function conditionFrom(env: Env, ruleset: Ruleset | undefined, stored: unknown): Condition | undefined {
  const rules = ruleset?.wear;
  const values = rules?.read(stored);
  if (!ruleset || !rules || !values) return undefined;
  return { ruleset, rules, values, summary: rules.summary(values, settingsOf(env, ruleset)) };
}

/** The ruleset that wears out gear which no ruleset has marked yet. */
export function wearRuleset(env: Env): Ruleset | undefined {
  const chosen = findRuleset(optionsOf(env).ruleset);
  return chosen?.wear ? chosen : rulesets().find((ruleset) => ruleset.wear);
}

/** The item's condition under the ruleset that marked it, or why it cannot be read. `usual` is for an unmarked one. */
export function readCondition(env: Env, item: ItemData, usual?: Ruleset): Condition | Text {
  const raw = flagOf(item.source, "condition");
  const fault = (kind: string): Text => text(`stored.${kind}`, { what: faceOf(env, item).name });
  if (raw !== undefined) {
    const reading = readStored("condition", Flag, raw);
    if (reading.fault) return fault(reading.fault);
    const stored: Record<string, unknown> = { ...reading.value };
    delete stored.v;
    delete stored.ruleset;
    const ruleset = findRuleset(reading.value.ruleset);
    if (!ruleset) return text("workshop.noRuleset", { id: reading.value.ruleset });
    const condition = conditionFrom(env, ruleset, stored);
    if (!condition) return fault("damaged");
    // An item with nothing to remember follows its blueprint, or the world when that changes ruleset.
    if (!same(condition.values, condition.rules.read({}))) return condition;
  }
  const named = usual ?? findRuleset(blueprintAt(env, keyFor(env, item) ?? "")?.ruleset ?? "");
  return conditionFrom(env, named?.wear ? named : wearRuleset(env), {}) ?? fault("damaged");
}

export function conditionOf(env: Env, item: ItemData, usual?: Ruleset): Condition {
  const condition = readCondition(env, item, usual);
  return "key" in condition ? refuse(condition.key, condition.values) : condition;
}

/** Why the item cannot be used now, if it cannot. */
export function unusable(env: Env, item: ItemData): Text | undefined {
  if (flagOf(item.source, "condition") === undefined) return undefined;
  const condition = readCondition(env, item);
  if ("key" in condition) return undefined;
  const state = (["destroyed", "broken", "jammed"] as const).find((name) => condition.summary[name]);
  return state && text(`wear.unusable.${state}`, { name: faceOf(env, item).name });
}
