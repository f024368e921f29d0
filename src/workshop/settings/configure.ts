import * as v from "valibot";
import { same } from "../../ledger/paths";
import { AnyValues } from "../../ledger/stored";
import type { Field, FieldProblem } from "../../rules/field";
import { refuse, Refused, text, type Values } from "../../rules/text";
import type { Env } from "../env";
import { command, Short } from "../orders/context";
import { sectionOf } from "./entries";
import { approvalField, optionFields, rulesetOf } from "./options";
import { canRoll, formulasToTry, pathProblems, valueProblems } from "./problems";

/** The fields of a section: `world`, `system`, `rules:<ruleset>` or `paths:<ruleset>`. */
export function fieldsFor({ system }: Env, section: string): Field[] {
  const [kind, id = ""] = section.split(":");
  if (kind === "world") return optionFields(system);
  if (kind === "system") return system.configFields?.() ?? [];
  const ruleset = rulesetOf(id);
  if (kind === "rules") return [approvalField(ruleset), ...ruleset.settings];
  return kind === "paths" ? ruleset.profile.map(({ name, label }) => ({ name, label, type: "text", initial: "" })) : [];
}

export function storedSection({ world }: Env, section: string): Values {
  return sectionOf(world, section === "system" ? "system" : "options", section);
}

/** The fields that hold the data path of a value on an actor. An adapter looks after its own. */
export function pathFields(env: Env, section: string): Field[] {
  if (section === "system") return [];
  return fieldsFor(env, section).filter(
    ({ name, writtenPath }) => section.startsWith("paths:") || writtenPath || name.endsWith("Path"),
  );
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
  const after = { ...before, ...changes };
  for (const { name, initial } of fieldsFor(env, section)) if (same(after[name], initial)) delete after[name];
  return section === "system" && env.system.configToStore ? env.system.configToStore(before, after) : after;
}

export const configure = command("world", v.record(Short, AnyValues), async (context, _world, sections) => {
  const problems: FieldProblem[] = [];
  for (const [section, changes] of Object.entries(sections)) {
    const fields = fieldsFor(context, section);
    if (Object.keys(changes).some((name) => !fields.some((field) => field.name === name))) refuse("workshop.malformed");
    const values = await sectionToStore(context, section, changes);
    problems.push(...problemsWith(context, section, values));
    for (const { formula, problem } of formulasToTry(fields, changes)) {
      if (!(await canRoll(context.dice, formula))) problems.push(problem);
    }
    context.world.setEntry(section === "system" ? "system" : "options", section, values);
  }
  if (problems.length) throw new Refused(problems);
  return { summary: text("workshop.configured"), undoable: false };
});
