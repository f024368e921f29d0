import type { InputOf } from "../../commands";
import type { Json } from "../../core/json";
import { MOST_CHECKS } from "../../domain/projects/advance";
import { asksOf, tokenOf } from "../../domain/projects/read";
import { actorOf, type Env } from "../../model/ports/env";
import { projectsOf } from "../../model/records/project-list";

/** The order that works a project until it is done; undefined when it has not got under way. */
export function workToFinish(env: Env, lead: string, id: Json): InputOf<"work"> | undefined {
  const project = projectsOf(actorOf(env, lead)).find((found) => found.id === id);
  const [ask] = project?.phase === "active" ? asksOf(project) : [];
  return project && ask && { project: project.id, ask: tokenOf(project, ask), who: ask.who, checks: MOST_CHECKS };
}
