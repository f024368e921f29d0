import type { Field } from "../../rules/field";
import type { Job, Ruleset, Subject, Task, Worker } from "../../rules/ruleset";
import type { Values } from "../../rules/text";
import { isRecord } from "../../rules/values";
import { standingOf, talentsOf } from "../crafter/crafter";
import { actorOf, type Env } from "../env";
import type { ItemData } from "../world";

/** All that a job is worked out from. */
export interface Basis {
  task: Task;
  coin: number;
  settings: Values;
  /** What the game system picks a skill for. */
  item?: ItemData;
  subject: Subject | null;
  condition?: Values | null;
  crew: { uuid: string; role: string }[];
  given: Values;
}

function listIn(values: Values, field: Field | undefined): Values[] {
  const list = field && values[field.name];
  return Array.isArray(list) ? (list.filter(isRecord) as Values[]) : [];
}

function skillsField(ruleset: Ruleset): Field | undefined {
  return ruleset.fields().find(({ type }) => type === "skills");
}

/** A skill may be named with no target, which is then the lead's own. */
export function withTargets(ruleset: Ruleset, given: Values, targetOf: (index: number) => number): Values {
  const field = skillsField(ruleset);
  const skills = listIn(given, field);
  if (!field || !skills.some(({ target }) => (target ?? null) === null)) return given;
  return {
    ...given,
    [field.name]: skills.map((skill, index) => ({ ...skill, target: skill.target ?? targetOf(index) })),
  };
}

export function jobOf(env: Env, ruleset: Ruleset, lead: string, basis: Basis): Job {
  const { task, coin, settings, item, subject, condition, given } = basis;
  const skills = listIn(given, skillsField(ruleset)).map(({ name }) => String(name));
  const crew = [{ uuid: lead, role: "lead" }, ...basis.crew].map(({ uuid, role }): Worker => {
    const actor = actorOf(env, uuid);
    return { name: actor.name, role, talents: talentsOf(env, actor, item, skills), ...standingOf(env, actor, ruleset) };
  });
  const from = (values: Values): Job =>
    ruleset.jobFor(
      { task, coin, crew, given: values, subject: subject ?? undefined, condition: condition ?? undefined },
      settings,
    );
  return from(withTargets(ruleset, given, (index) => Number(listIn(from({}), skillsField(ruleset))[index]?.target)));
}
