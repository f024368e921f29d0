import { blueprintAt } from "../domain/items/blueprint-for";
import { isShown } from "../domain/items/known-items";
import { projectsSeenBy } from "../domain/projects/known-projects";
import { actorOf, type Env } from "../model/ports/env";
import type { UserData } from "../model/ports/world";
import { entryIn } from "../model/records/blueprint-key";
import type { PartialJobInput } from "../model/records/job-input";
import type { EndedProject } from "../model/records/project";
import { kindOfWork } from "../model/work/kind";
import { findRuleset } from "../rules/registry";

export interface PastProject {
  project: EndedProject;
  /** The same item with the same choices, where it can be made again. */
  again?: PartialJobInput & { item: string };
}

function sameAgain(env: Env, user: UserData, project: EndedProject): PastProject["again"] {
  const { job, given } = project;
  const source = kindOfWork(project).repeatableFrom(project);
  const item = env.world.peek(entryIn(source ?? ""));
  const ruleset = findRuleset(job.ruleset);
  if (!item || !ruleset || !isShown(env, user, item)) return undefined;
  // The other figures came from a blueprint or the GM, and may have changed since.
  const choices = ruleset.fields().filter(({ name, from }) => from === "choice" && name in given);
  const chosen = Object.fromEntries(choices.map(({ name }) => [name, given[name] ?? null]));
  const blueprint = source && blueprintAt(env, source) ? source : undefined;
  return { item: item.uuid, blueprint, ruleset: ruleset.id, given: chosen };
}

/** The actor's projects that ended lately, newest first. */
export function pastProjects(env: Env, user: UserData, actor: string): PastProject[] {
  return projectsSeenBy(env, user, actorOf(env, actor))
    .flatMap(({ project, redaction }) => {
      if (project.phase !== "ended") return [];
      return { project, again: redaction ? undefined : sameAgain(env, user, project) };
    })
    .reverse();
}

/** How each thing that the actor has finished lately was last made, by its catalogue entry's key. */
export function madeBefore(env: Env, user: UserData, actor: string): Map<string, PartialJobInput> {
  const finished = pastProjects(env, user, actor).filter(({ project }) => project.ending === "finished");
  return new Map(finished.reverse().flatMap(({ again }) => (again ? [[again.blueprint ?? again.item, again]] : [])));
}
