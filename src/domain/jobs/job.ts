import type { Values } from "../../core/json";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Job, Ruleset, Subject, Task, Worker } from "../../rules/contract/ruleset";
import { standingOf, talentsOf } from "../crafters/crafter";
import { listIn, skillsField, withTargets } from "../settings/job-fields";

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
