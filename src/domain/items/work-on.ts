import { text, type Text } from "../../core/text";
import { ownedItem, type Env } from "../../model/ports/env";
import type { ItemData, World } from "../../model/ports/world";
import { isStarted, type OpenProject, type Project } from "../../model/records/project";
import { allProjects } from "../../model/records/project-list";
import { kindOfWork } from "../../model/work/kind";
import { fingerprintOf } from "./figures";
import { faceOf } from "./marks";
import { isEquipped } from "./plain";

const openProjects = new WeakMap<World, ReturnType<typeof allProjects>>();

/** An item that was handed to someone and back has a new id. It is known again by its name and figures. */
export function findCarried(
  env: Env,
  holder: string,
  { item, name, figures }: { item: string | null; name: string; figures?: string },
): ItemData | undefined {
  const isLike = (other: ItemData): boolean =>
    faceOf(env, other).name === name && fingerprintOf(env, other) === figures;
  return (
    ownedItem(env, holder, item ?? "") ?? (item && figures ? env.world.actor(holder)?.items.find(isLike) : undefined)
  );
}

/** The item being worked on, whether or not it is still lent. */
export function storedTarget(env: Env, lead: string, { target }: Project): ItemData | undefined {
  return target ? findCarried(env, target.actor ?? lead, target) : undefined;
}

/** The open projects that repair, improve or enchant the item. */
export function workOn(env: Env, item: ItemData): OpenProject[] {
  const all = openProjects.get(env.world) ?? allProjects(env);
  openProjects.set(env.world, all);
  const isOnIt = ({ lead, project }: (typeof all)[number]): boolean =>
    (project.target?.actor ?? lead) === item.actor &&
    kindOfWork(project).changesTarget &&
    storedTarget(env, lead, project)?.uuid === item.uuid;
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
