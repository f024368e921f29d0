import type { Env } from "../../model/ports/env";
import type { ItemData, World } from "../../model/ports/world";
import type { OpenProject } from "../../model/records/project";
import { allProjects } from "../../model/records/project-list";

const openProjects = new WeakMap<World, ReturnType<typeof allProjects>>();

/** The open projects that repair or improve the item. */
export function workOn(env: Env, item: ItemData): OpenProject[] {
  const all = openProjects.get(env.world) ?? allProjects(env);
  openProjects.set(env.world, all);
  const isOnIt = ({ lead, project: { job, target } }: (typeof all)[number]): boolean =>
    job.task !== "craft" && target?.item === item.source._id && (target.actor ?? lead) === item.actor;
  return all.filter(isOnIt).map(({ project }) => project);
}
