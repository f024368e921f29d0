import type { ItemData } from "../../model/ports/world";
import type { ProjectDraft } from "../../model/work/project-draft";
import { storedTarget } from "../items/work-on";
import { permit } from "./consent";

/** The item being worked on, while it is still there and still lent. */
export function targetItem({ context, lead, project }: ProjectDraft): ItemData | undefined {
  const { actor, item } = project.target ?? {};
  return item && permit(context, lead, project, actor ?? lead) ? storedTarget(context, lead, project) : undefined;
}
