import { ownedItem } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { permit } from "./consent";
import type { ProjectDraft } from "./draft";

/** The item being worked on, while it is still there and still lent. */
export function targetItem({ context, lead, project }: ProjectDraft): ItemData | undefined {
  const { actor, item } = project.target ?? {};
  return item && permit(context, lead, project, actor ?? lead) ? ownedItem(context, actor ?? lead, item) : undefined;
}
