import { text } from "../../core/text";
import { downtimeOf } from "../../domain/crafters/calendar";
import { queueOf } from "../../domain/downtime/queue";
import { markOf } from "../../domain/items/marks";
import { partiesTo } from "../../domain/projects/consent";
import { projectSeenBy, projectsSeenBy } from "../../domain/projects/known-projects";
import { statusOf } from "../../domain/projects/phases";
import { invitedTo } from "../../domain/projects/read";
import { rulesetOf } from "../../domain/settings/options";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { actorOf, type Env } from "../../model/ports/env";
import { isOpen, isStarted, type OpenProject, type Project } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import { rulesets } from "../../rules/registry";
import { openCraft } from "../craft/dialog";
import { act } from "../kit/act";
import type { Content, Window } from "../kit/panel";
import type { View } from "../kit/view";
import { downtimeBar } from "../project/days";
import { oddsView, oracle } from "../project/odds";
import { projectView } from "../project/view";

/** The granted time, and the order in which projects will use it. */
function downtimeView(view: View, env: Env, actor: string, open: OpenProject[]): object | undefined {
  const downtime = downtimeOf(env);
  if (!downtime?.actors.includes(actor)) return undefined;
  const queue = queueOf(env, actor).map(({ id }) => id);
  const set = (projects: string[]) => (): unknown => act("enqueue", actor, { projects });
  const rows = open
    .toSorted((a, b) => (a.queued ?? Infinity) - (b.queued ?? Infinity) || 0)
    .map(({ id, name: about }) => {
      const place = queue.indexOf(id);
      const rest = queue.filter((other) => other !== id);
      const buttons =
        place < 0
          ? [view.button(text("downtime.queue"), set([...queue, id]), { icon: "plus", about })]
          : [
              view.button(text("downtime.sooner"), set(rest.toSpliced(place - 1, 0, id)), {
                icon: "arrow-up",
                bare: true,
                about,
                disabled: !place,
              }),
              view.button(text("downtime.unqueue"), set(rest), { icon: "xmark", bare: true, about }),
            ];
      return { key: id, name: place < 0 ? about : `${say(place + 1)}. ${about}`, buttons };
    });
  return {
    ...downtimeBar(env, downtime, actor),
    rows,
    buttons: [
      view.button(text("downtime.runOwn"), () => act("runOwn", actor, {}), { icon: "play", disabled: !queue.length }),
    ],
  };
}

export function projectsTab(window: Window, actor: string): Content {
  const forecasts = oracle(window.refresh);
  return (view, env) => {
    const foresee = forecasts();
    const own = projectsSeenBy(env, me(), actorOf(env, actor)).map(({ project }) => project);
    const involves = (project: Project): boolean =>
      [...partiesTo(project), ...invitedTo(project).map(({ uuid }) => uuid)].includes(actor);
    const joined = env.world.actors().flatMap((other) =>
      other.uuid === actor
        ? []
        : projectsOf(other)
            .filter(isOpen)
            .filter(involves)
            .map((project) => ({ lead: other.uuid, project })),
    );
    const full = ({ lead, project }: { lead: string; project: OpenProject }): object => {
      const { job, settings } = project;
      const ruleset = rulesetOf(job.ruleset);
      return {
        ...projectView(view, env, lead, project),
        odds:
          isStarted(project) &&
          projectSeenBy(env, me(), lead, project)?.knowsOutlook &&
          oddsView(ruleset, foresee(ruleset, job, settings, project.state)),
      };
    };
    const itemless = rulesets().find(({ needsItem }) => !needsItem);
    return {
      downtime: downtimeView(view, env, actor, own.filter(isOpen)),
      open: [...own.filter(isOpen).map((project) => ({ lead: actor, project })), ...joined].map(full),
      ended: own
        .filter((project) => !isOpen(project))
        .reverse()
        .map((project) => `${project.name}: ${t(`project.status.${statusOf(project)}`)}`),
      story: (markOf(actorOf(env, actor)).story ?? []).map(say),
      buttons: itemless && [
        view.button(text("craft.newProject"), () => openCraft({ item: null, ruleset: itemless.id }, actor), {
          icon: "plus",
        }),
      ],
    };
  };
}
