import * as v from "valibot";
import { same } from "../../ledger/paths";
import { AnyValues } from "../../ledger/stored";
import type { Field } from "../../rules/field";
import { refuse, Refused, text, type Text, type Values } from "../../rules/text";
import { readFields } from "../../rules/values";
import type { Env } from "../env";
import { command, Short } from "../orders/context";
import { sectionOf } from "./entries";
import { approvalField, optionFields, rulesetOf } from "./options";

const DATA_PATH = /^(system|flags)(\.[\w-]+)+$/;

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

export function problemsWith(env: Env, section: string, values: Values): Text[] {
  const fields = fieldsFor(env, section);
  const paths = fields.filter(({ name }) => section.startsWith("paths:") || name.endsWith("Path"));
  return [
    ...readFields(fields, values).problems,
    ...(section === "system"
      ? (env.system.configProblems?.(values) ?? [])
      : paths.flatMap(({ name, label }) =>
          values[name] && !DATA_PATH.test(String(values[name])) ? text("workshop.badPath", { field: label }) : [],
        )),
  ];
}

/** Only what differs from the default is stored, so a better default reaches a world that never chose. */
export const configure = command("world", v.record(Short, AnyValues), (context, _world, sections) => {
  const problems = Object.entries(sections).flatMap(([section, changes]) => {
    const fields = fieldsFor(context, section);
    if (Object.keys(changes).some((name) => !fields.some((field) => field.name === name))) refuse("workshop.malformed");
    const values = { ...storedSection(context, section), ...changes };
    for (const { name, initial } of fields) if (same(values[name], initial)) delete values[name];
    context.world.setEntry(section === "system" ? "system" : "options", section, values);
    return problemsWith(context, section, values);
  });
  if (problems.length) throw new Refused(problems);
  return { summary: text("workshop.configured"), undoable: false };
});
