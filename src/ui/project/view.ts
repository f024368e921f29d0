import { me } from "../../foundry/world";
import { say, t } from "../../foundry/words";
import type { Progress } from "../../rules/ruleset";
import { text, type Text } from "../../rules/text";
import { actorOf, type Env } from "../../workshop/env";
import { isGranted } from "../../workshop/settings/grants";
import { approvalOf, rulesetOf } from "../../workshop/settings/options";
import { awaitedFrom, hasConsented, partiesTo } from "../../workshop/project/consent";
import { isOpen, type Project } from "../../workshop/project/project";
import { act } from "../kit/act";
import { knownActors } from "../kit/actors";
import { scaled, type Chart } from "../kit/chart";
import { field, named } from "../kit/form";
import { ask } from "../kit/prompt";
import type { Button, View } from "../kit/view";
import { openAmend } from "./amend";
import { decisionView, type Decision } from "./decision";
import { workButtons } from "./work-buttons";

/** Those whose agreement is awaited, with buttons for the ones that are the user's. */
function invitations(view: View, env: Env, lead: string, project: Project): object[] {
  const awaited = [
    ...(project.state === null ? awaitedFrom(env, lead, project) : []),
    ...project.invited.map(({ uuid }) => uuid),
  ];
  return awaited.flatMap((member) => {
    const name = env.world.actor(member)?.name;
    const answer = (key: string, agree: boolean): Button =>
      view.button(text(key), () => act("consent", lead, { project: project.id, member, agree }), {
        primary: agree,
        about: name,
      });
    const lends = project.target?.actor === member;
    const line = t(lends ? "crew.askedToLend" : "crew.askedToJoin", {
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

function burnDown({ trail, tally, job, settings }: Project, { units }: Progress): Chart | undefined {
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

async function cancel(lead: string, project: Project): Promise<void> {
  const { state, job, settings, name } = project;
  const effects = state === null ? [] : rulesetOf(job.ruleset).step(state, { kind: "cancel" }, job, settings).effects;
  const back = effects.reduce((sum, effect) => sum + (effect.kind === "return" ? effect.coins : 0), 0);
  const lines = [text("project.cancelAsk", { name, worth: { money: back * Number(job.coin) } })];
  if (await ask({ title: text("project.cancel"), lines, ok: text("project.cancel") }))
    await act("cancel", lead, { project: project.id });
}

async function handOver(lead: string, { id }: Project): Promise<void> {
  const options = knownActors()
    .filter(({ value }) => value !== lead)
    .map(({ value, label }) => named(value, label));
  const fields = [field("to", "project.newLead", "select", options[0]?.value ?? "", { options })];
  const values = await ask({ title: text("project.handOver"), fields, ok: text("project.handOver") });
  if (values) await act("handOver", lead, { project: id, to: String(values.to) });
}

/** What can be done to a project, as against in it. */
function management(view: View, env: Env, lead: string, project: Project): Button[] {
  const { id, isGM } = me();
  const owner = env.world.owns(id, lead);
  const idle = !project.pending;
  const trusted = isGranted(env, "trusted", lead, project.id);
  const button = (key: string, icon: string, run: () => unknown, about = project.name): Button =>
    view.button(text(key), run, { icon, about });
  const leaving =
    owner || !idle
      ? []
      : partiesTo(project).filter((uuid) => env.world.owns(id, uuid) && hasConsented(env, lead, project, uuid));
  return [
    owner && project.status === "active" && button("crew.change", "users", () => openAmend(lead, project)),
    isGM &&
      approvalOf(env, rulesetOf(project.job.ruleset)) === "every" &&
      button(trusted ? "approval.untrust" : "approval.trust", "handshake", () =>
        act("trust", lead, { project: project.id, trusted: !trusted }),
      ),
    isGM && idle && button("project.handOver", "people-arrows", () => handOver(lead, project)),
    owner && idle && button("project.cancel", "ban", () => cancel(lead, project)),
    ...leaving.map((member) =>
      button(
        "crew.leave",
        "door-open",
        () => act("consent", lead, { project: project.id, member, agree: false }),
        actorOf(env, member).name,
      ),
    ),
  ].flatMap((entry) => entry || []);
}

export type ProjectView = Record<string, unknown> & { decision?: Decision };

/** A project as it stands. On a card it is `brief`: the next action, without the picture, chart and management. */
export function projectView(view: View, env: Env, lead: string, project: Project, brief = false): ProjectView {
  const { job, settings, state, crew, tally } = project;
  const ruleset = rulesetOf(job.ruleset);
  const open = isOpen(project);
  const progress = open && state !== null ? ruleset.progress(state, job, settings) : undefined;
  const decision = decisionView(view, env, lead, project);
  const invited = open ? invitations(view, env, lead, project) : [];
  const { buttons, notes } = workButtons(view, env, lead, project);
  if (open && state === null && !decision && !invited.length && env.world.owns(me().id, lead)) {
    buttons.push(
      view.button(text("craft.start"), () => act("proceed", lead, { project: project.id }), {
        primary: true,
        about: project.name,
      }),
    );
  }
  const facts: (Text | false)[] = [
    ruleset.name,
    job.task !== "craft" && text(`rules.task.${String(job.task)}`),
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
    status: t(`project.status.${project.status}`),
    facts: facts.flatMap((fact) => (fact ? say(fact) : [])).join(" · "),
    progress: progress && { percent: Math.round(100 * progress.done), label: say(progress.label) },
    chart: progress && !brief && burnDown(project, progress),
    decision,
    invitations: invited,
    notes: notes.map(say),
    buttons,
    manage: open && !brief ? management(view, env, lead, project) : [],
  };
}
