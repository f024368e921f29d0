import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { startTerms } from "../../domain/jobs/needs";
import { demandOf, isReadyToStart } from "../../domain/projects/begin";
import { awaitedFrom } from "../../domain/projects/consent";
import { projectSeenBy } from "../../domain/projects/known-projects";
import { statusOf } from "../../domain/projects/phases";
import { invitedTo, quoteOf } from "../../domain/projects/read";
import { rulesetOf } from "../../domain/settings/options";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { actorOf, type Env } from "../../model/ports/env";
import {
  isStarted,
  type OpenProject,
  type Project,
  type ProposedProject,
  type StartedProject,
} from "../../model/records/project";
import type { Progress } from "../../rules/contract/ruleset";
import { act } from "../kit/act";
import { scaled, type Chart } from "../kit/chart";
import type { Button, View } from "../kit/view";
import { decisionView, type Decision } from "./decision";
import { quoteSummary } from "./figures";
import { management } from "./manage";
import { workButtons } from "./work-buttons";

/** Those whose agreement is awaited, with buttons for the ones that are the user's. */
function invitations(view: View, env: Env, lead: string, project: Project): object[] {
  const awaited = [
    ...(project.phase === "proposed" ? awaitedFrom(env, lead, project) : []),
    ...invitedTo(project).map(({ uuid }) => uuid),
  ];
  return awaited.flatMap((member) => {
    const name = env.world.actor(member)?.name;
    const answer = (key: string, agree: boolean): Button =>
      view.button(text(key), () => act("consent", lead, { project: project.id, member, agree }), {
        primary: agree,
        about: name,
      });
    const lends = project.target?.actor === member;
    const line = t(lends ? (project.target?.item ? "crew.askedToLend" : "crew.askedToBeTarget") : "crew.askedToJoin", {
      name: name ?? "",
      what: project.target?.name ?? "",
    });
    return name
      ? {
          line,
          buttons: env.world.owns(me().id, member) ? [answer("crew.agree", true), answer("crew.decline", false)] : [],
        }
      : [];
  });
}

function startButton(view: View, env: Env, lead: string, project: ProposedProject): Button {
  const agreed = startTerms(env, lead, demandOf(env, lead, project));
  const label = agreed.pays ? text("craft.go.startBuying", { cost: { money: agreed.pays } }) : text("craft.start");
  return view.button(label, () => act("proceed", lead, { project: project.id, agreed }), {
    primary: true,
    about: project.name,
  });
}

function burnDown({ trail, tally, job, settings }: StartedProject, { units }: Progress): Chart | undefined {
  if (!units || !trail.length) return undefined;
  const day = rulesetOf(job.ruleset).dayMinutes(job, settings);
  const planned = units.planned * units.minutesEach;
  return {
    description: t("project.chart", {
      left: Math.ceil(units.left),
      planned: units.planned,
      time: { minutes: tally.minutes, day },
      schedule: { minutes: planned, day },
    }),
    series: scaled([
      trail,
      [
        [0, units.planned],
        [planned, 0],
      ],
    ]),
    top: say(Math.ceil(Math.max(units.planned, ...trail.map(([, left]) => left)))),
    end: say({ minutes: Math.max(planned, tally.minutes), day }),
    legend: t("project.chartLegend"),
  };
}

export type ProjectView = Record<string, unknown> & { decision?: Decision };

/** A project as it stands. On a card it is `brief`: the next action, without the picture, chart and management. */
export function projectView(view: View, env: Env, lead: string, stored: OpenProject, brief = false): ProjectView {
  const seen = projectSeenBy(env, me(), lead, stored) ?? refuse("workshop.noProject");
  const { project, veil } = seen;
  const { job, settings, crew, tally } = project;
  const ruleset = rulesetOf(job.ruleset);

  const progress = isStarted(project) && !veil ? ruleset.progress(project.state, job, settings) : undefined;
  const decision = decisionView(view, env, lead, seen);
  const invited = invitations(view, env, lead, project);
  const { buttons, notes } = workButtons(view, env, lead, seen);
  if (project.phase === "proposed" && isReadyToStart(env, lead, project) && env.world.owns(me().id, lead) && !veil) {
    buttons.push(startButton(view, env, lead, project));
    notes.push(quoteSummary(quoteOf(project)));
  }
  const facts: (Text | false)[] = [
    ruleset.name,
    text("project.ledBy", {
      names: { list: [actorOf(env, lead).name, ...crew.filter(({ gone }) => !gone).map(({ name }) => name)] },
    }),
    tally.checks > 0 && text("project.tally", { count: tally.checks }),
  ];
  return {
    key: `${lead}-${project.id}`,
    name: project.name,
    img: project.img,
    brief,
    status: t(`project.status.${statusOf(project)}`),
    facts: facts.flatMap((fact) => (fact ? say(fact) : [])).join(" · "),
    progress: progress && { percent: Math.round(100 * progress.done), label: say(progress.label) },
    chart: progress && !brief && isStarted(project) && burnDown(project, progress),
    decision,
    invitations: invited,
    notes: notes.map(say),
    buttons,
    manage: brief ? [] : management(view, env, lead, seen),
  };
}
