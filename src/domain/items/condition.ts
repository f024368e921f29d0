import { flagOf } from "../../core/flags";
import { same, type Values } from "../../core/json";
import type { Fault } from "../../core/records";
import { valueOf, type Result } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { conditionRecord } from "../../model/records/condition";
import type { Ruleset } from "../../rules/contract/ruleset";
import type { ConditionSummary, WearContext, WearRules } from "../../rules/contract/wear";
import { NO_WEAR } from "../../rules/kit/no-wear";
import { findRuleset, findWear } from "../../rules/registry";
import { optionsOf, rulesetOf, settingsOf } from "../settings/options";
import { hasWear, wearRuleset } from "../settings/wear";
import { blueprintAt, keyFor } from "./blueprint-for";
import { faceOf } from "./marks";
import { gearOf } from "./plain";
import { withArtisan } from "./work-on";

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

/** With no wear in the world, an unmarked item is sound, and any repair of it is for the crafting ruleset. */
function unmarkedCondition(env: Env, named: Ruleset | undefined): Condition | undefined {
  const ofWorld = wearRuleset(env);
  if (ofWorld) return conditionFrom(env, hasWear(named) ? named : ofWorld, {});
  return { ruleset: rulesetOf(optionsOf(env).ruleset), rules: NO_WEAR, values: {}, summary: NO_WEAR.summary({}, {}) };
}

/** The item's condition under the ruleset that marked it, or why it cannot be read. `usual` is for an unmarked one. */
export function conditionReading(env: Env, item: ItemData, usual?: Ruleset): Result<Condition> {
  const raw = flagOf(item.source, "condition");
  const faulty = (kind: Fault): Result<Condition> => ({
    ok: false,
    reason: text(`stored.${kind}`, { what: faceOf(env, item).name }),
  });
  if (raw !== undefined) {
    const reading = conditionRecord.read(raw);
    if (reading.fault) return faulty(reading.fault);
    const { ruleset: id, ...stored } = reading.value;
    const ruleset = findRuleset(id);
    if (!ruleset) return { ok: false, reason: text("workshop.noRuleset", { id }) };
    const marked = conditionFrom(env, ruleset, stored);
    if (!marked) return faulty("damaged");
    // An item with nothing to remember follows its blueprint, or the world when that changes ruleset.
    if (!same(marked.values, marked.rules.read({}))) return { ok: true, value: marked };
  }
  const named = findRuleset(blueprintAt(env, keyFor(env, item) ?? "")?.ruleset ?? "");
  const fresh = conditionFrom(env, usual, {}) ?? unmarkedCondition(env, usual ?? named);
  return fresh ? { ok: true, value: fresh } : faulty("damaged");
}

/** Undefined when it cannot be read. */
export function readCondition(env: Env, item: ItemData): Condition | undefined {
  const reading = conditionReading(env, item);
  return reading.ok ? reading.value : undefined;
}

export function conditionOf(env: Env, item: ItemData, usual?: Ruleset): Condition {
  return valueOf(conditionReading(env, item, usual));
}

/** The wear rules of gear that no ruleset has marked yet, with their settings. */
export function worldWear(env: Env): { rules: WearRules; settings: Values } | undefined {
  const ruleset = wearRuleset(env);
  const rules = ruleset && findWear(ruleset.id);
  return rules && { rules, settings: settingsOf(env, ruleset) };
}

export function wearContext(env: Env, item: ItemData, { ruleset }: Condition): WearContext {
  return {
    gear: gearOf(env, item),
    settings: settingsOf(env, ruleset),
    combat: env.world.combat(item.actor ?? ""),
  };
}

/** Why the item cannot be used now, if it cannot. */
export function unusable(env: Env, item: ItemData): Text | undefined {
  if (flagOf(item.source, "condition") === undefined) return undefined;
  const why = readCondition(env, item)?.summary.unusable ?? withArtisan(env, item);
  return why ? text(why.key, { ...why.values, name: faceOf(env, item).name }) : undefined;
}
