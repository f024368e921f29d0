import { same, type Values } from "../../core/json";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { Field, FieldProblem } from "../../rules/contract/field";
import type { Ruleset } from "../../rules/contract/ruleset";
import { findRuleset, findWear } from "../../rules/registry";
import { sectionOf } from "./entries";
import { firstRulesetToKeep } from "./first-ruleset";
import { approvalField, optionFields, rulesetOf, storedSettings } from "./options";
import { partedSettings, placeHere, storedHere, writePlace } from "./places";
import { pathProblems, valueProblems } from "./problems";
import { qualityFields } from "./wear";

/** The fields of a section: `world`, `system`, and `rules:`, `paths:` or `quality:` with a ruleset's id. */
export function fieldsFor({ system }: Env, section: string): Field[] {
  const [kind, id = ""] = section.split(":");
  if (kind === "world") return optionFields(system);
  if (kind === "system") return system.configFields?.() ?? [];
  const ruleset = rulesetOf(id);
  if (kind === "quality") return qualityFields(findWear(id));
  if (kind === "rules") return [approvalField(ruleset), ...ruleset.settings];
  if (kind !== "paths") return [];
  return ruleset.profile.map(({ name, label }) => ({ name, label, type: "text", initial: "", readPath: true }));
}

function rulesetOfSection(section: string): Ruleset | undefined {
  const [kind, id = ""] = section.split(":");
  return kind === "rules" ? findRuleset(id) : undefined;
}

export function storedSection(env: Env, section: string): Values {
  const ruleset = rulesetOfSection(section);
  return ruleset
    ? storedSettings(env, ruleset)
    : sectionOf(env.world, section === "system" ? "system" : "options", section);
}

/** What describes a place goes to the one where the party is. */
export function storeSection(context: Context, section: string, values: Values): void {
  const ruleset = storedHere(context) ? rulesetOfSection(section) : undefined;
  if (!ruleset) return context.world.setEntry(section === "system" ? "system" : "options", section, values);
  const { ofPlace, others } = partedSettings(ruleset, values);
  const place = placeHere(context);
  context.world.setEntry("options", section, others);
  if (!same(ofPlace, place.rules[ruleset.id] ?? {}))
    writePlace(context, { ...place, rules: { ...place.rules, [ruleset.id]: ofPlace } });
}

/** The fields that hold the data path of a value on an actor. An adapter looks after its own. */
export function pathFields(env: Env, section: string): Field[] {
  if (section === "system") return [];
  return fieldsFor(env, section).filter(({ readPath, writtenPath }) => readPath || writtenPath);
}

/** Why a section cannot be saved with these values, short of rolling its formulas. */
export function problemsWith(env: Env, section: string, values: Values): FieldProblem[] {
  const fields = fieldsFor(env, section);
  return [
    ...fields.flatMap((field) => valueProblems(field, fields, values)),
    ...pathFields(env, section).flatMap((field) => pathProblems(field, values)),
    ...(section === "system" ? (env.system.configProblems?.(values) ?? []) : []),
  ];
}

/** Only what differs from the default is stored, so a better default reaches a world that never chose. */
export async function sectionToStore(env: Env, section: string, changes: Values): Promise<Values> {
  const before = storedSection(env, section);
  const kept = section === "world" && "ruleset" in changes ? firstRulesetToKeep(env) : {};
  const after = { ...before, ...changes, ...kept };
  for (const { name, initial } of fieldsFor(env, section)) if (same(after[name], initial)) delete after[name];
  return section === "system" && env.system.configToStore ? env.system.configToStore(before, after) : after;
}
