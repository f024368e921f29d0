import { ownedItem, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Project } from "../../model/records/project";
import type { ProjectDraft } from "../../model/work/project-draft";
import { permit } from "./consent";

/** The item being worked on, while it is still there and still lent. */
export function targetItem({ context, lead, project }: ProjectDraft): ItemData | undefined {
  const { actor, item } = project.target ?? {};
  return item && permit(context, lead, project, actor ?? lead) ? ownedItem(context, actor ?? lead, item) : undefined;
}

/** The item being worked on, whether or not it is still lent. */
export function storedTarget(env: Env, lead: string, { target }: Project): ItemData | undefined {
  return ownedItem(env, target?.actor ?? lead, target?.item ?? "");
}
