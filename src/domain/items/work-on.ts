import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData, World } from "../../model/ports/world";
import { isStarted, type OpenProject } from "../../model/records/project";
import { allProjects } from "../../model/records/project-list";
import { kindOfWork } from "../../model/work/kind";
import { isEquipped } from "./plain";

const openProjects = new WeakMap<World, ReturnType<typeof allProjects>>();

/** The open projects that repair, improve or enchant the item. */
export function workOn(env: Env, item: ItemData): OpenProject[] {
  const all = openProjects.get(env.world) ?? allProjects(env);
  openProjects.set(env.world, all);
  const isOnIt = ({ lead, project }: (typeof all)[number]): boolean =>
    project.target?.item === item.source._id &&
    (project.target.actor ?? lead) === item.actor &&
    kindOfWork(project).changesTarget;
  return all.filter(isOnIt).map(({ project }) => project);
}

/** Says so when all of the stack has been left for repair. It stays on the sheet, so that nothing of it can be lost. */
export function withArtisan(env: Env, item: ItemData): Text | undefined {
  const left = workOn(env, item).filter((project) => !kindOfWork(project).usesCrew && isStarted(project));
  const count = left.reduce((sum, { quote }) => sum + (quote?.quantity ?? 1), 0);
  const artisan = left[0] && kindOfWork(left[0]).workerName(env, item.actor ?? "", left[0]);
  return artisan && count >= (env.system.facts(item)?.quantity ?? 1)
    ? text("commission.withArtisan", { artisan })
    : undefined;
}

/** How its owner has put the item to use, if they have. */
export function useOf(env: Env, item: ItemData): Text | undefined {
  if (env.system.facts(item)?.attuned) return text("blueprint.special.attuned");
  if (isEquipped(env, item)) return text("blueprint.special.equipped");
  return workOn(env, item).length ? text("blueprint.special.inProject") : undefined;
}
