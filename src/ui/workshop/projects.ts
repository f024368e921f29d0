import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { rulesets } from "../../rules/registry";
import { text } from "../../rules/text";
import { downtimeOf } from "../../workshop/downtime/calendar";
import { queueOf } from "../../workshop/downtime/commands";
import { actorOf, type Env } from "../../workshop/env";
import { markOf } from "../../workshop/items/marks";
import { partiesTo } from "../../workshop/project/consent";
import { isOpen, projectsOf, type Project } from "../../workshop/project/project";
import { projectSeenBy, projectsSeenBy } from "../../workshop/secrecy/projects";
import { rulesetOf } from "../../workshop/settings/options";
import { openCraft } from "../craft/dialog";
import { act } from "../kit/act";
import type { Content, Window } from "../kit/panel";
import type { View } from "../kit/view";
import { oddsView, oracle } from "../project/odds";
import { projectView } from "../project/view";
import { downtimeBar } from "./days";

/** The granted time, and the order in which projects will use it. */
function downtimeView(view: View, env: Env, actor: string, open: Project[]): object | undefined {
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
      isOpen(project) && [...partiesTo(project), ...project.invited.map(({ uuid }) => uuid)].includes(actor);
    const joined = env.world.actors().flatMap((other) =>
      other.uuid === actor
        ? []
        : projectsOf(other)
            .filter(involves)
            .map((project) => ({ lead: other.uuid, project })),
    );
    const full = ({ lead, project }: { lead: string; project: Project }): object => {
      const { job, settings, state } = project;
      const ruleset = rulesetOf(job.ruleset);
      return {
        ...projectView(view, env, lead, project),
        odds:
          state !== null &&
          projectSeenBy(env, me(), lead, project)?.knowsOutlook &&
          oddsView(ruleset, foresee(ruleset, job, settings, state)),
      };
    };
    const itemless = rulesets().find(({ needsItem }) => !needsItem);
    return {
      downtime: downtimeView(view, env, actor, own.filter(isOpen)),
      open: [...own.filter(isOpen).map((project) => ({ lead: actor, project })), ...joined].map(full),
      ended: own
        .filter((project) => !isOpen(project))
        .reverse()
        .map(({ name, status }) => `${name}: ${t(`project.status.${status}`)}`),
      story: (markOf(actorOf(env, actor)).story ?? []).map(say),
      buttons: itemless && [
        view.button(text("craft.newProject"), () => openCraft({ item: null, ruleset: itemless.id }, actor), {
          icon: "plus",
        }),
      ],
    };
  };
}
