import { flagOf } from "../../core/flags";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData, World } from "../../model/ports/world";
import { goodsRecord } from "../../model/records/goods";
import type { OpenProject } from "../../model/records/project";
import { allProjects } from "../../model/records/project-list";

const openProjects = new WeakMap<World, ReturnType<typeof allProjects>>();

/** The open projects that repair, improve or enchant the item. */
export function workOn(env: Env, item: ItemData): OpenProject[] {
  const all = openProjects.get(env.world) ?? allProjects(env);
  openProjects.set(env.world, all);
  const enchants = (lead: string, id: string): boolean =>
    goodsRecord.read(flagOf(actorOf(env, lead).source, `goods.${id}`)).value?.enchanting?.onto !== undefined;
  const isOnIt = ({ lead, project: { id, job, target } }: (typeof all)[number]): boolean =>
    target?.item === item.source._id &&
    (target.actor ?? lead) === item.actor &&
    (job.task !== "craft" || enchants(lead, id));
  return all.filter(isOnIt).map(({ project }) => project);
}
