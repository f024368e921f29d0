import { text, type Text } from "../../core/text";
import { markOf } from "../../domain/items/marks";
import { offeredRulesets } from "../../domain/settings/offered";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { button, present, type Button } from "../kit/buttons";
import type { Empty, Row } from "../kit/widgets";
import { pastProjects } from "../made-before";
import { endedProjects, projectsJoinedBy, projectsLedBy, type ProjectView } from "../project/view";

export interface ProjectsView {
  open: ProjectView[];
  empty?: Empty;
  buttons: Button[];
  ended: Row[];
  story: Text[];
}

function endedRows(env: Env, user: UserData, actor: string): Row[] {
  const past = pastProjects(env, user, actor);
  return endedProjects(env, user, actor).map(({ id, img, line }) => {
    const { project, again: jobInput } = past.find((one) => one.project.id === id) ?? {};
    const options = { icon: "rotate-right", about: project?.name };
    return {
      id,
      img,
      name: line,
      buttons: present(jobInput && button(text("catalogue.again"), "choose", { jobInput }, options)),
    };
  });
}

export function projectsView(env: Env, user: UserData, actor: string): ProjectsView {
  const open = [...projectsLedBy(env, user, actor), ...projectsJoinedBy(env, user, actor)];
  const browse = button(text("bench.makeSomething"), "showTab", { id: "make" }, { look: "primary" });
  const itemless = offeredRulesets(env.system).find(({ needsItem }) => !needsItem);
  const args = { actor, ruleset: itemless?.id };
  return {
    open,
    empty: open.length ? undefined : { icon: "hammer", line: text("bench.noProjects"), buttons: [browse] },
    buttons: present(itemless && button(text("craft.newProject"), "newProject", args, { icon: "plus" })),
    ended: endedRows(env, user, actor),
    story: markOf(actorOf(env, actor)).story ?? [],
  };
}
