import { text, type Text, type Value } from "../../core/text";
import { queueOf } from "../../domain/passing-days/queue";
import { stopOf, type Stop } from "../../domain/passing-days/stops";
import { stashNeededFor } from "../../domain/projects/asks";
import { partiesTo } from "../../domain/projects/consent";
import { forecastOf } from "../../domain/projects/days-needed";
import { projectSeenBy, projectsSeenBy } from "../../domain/projects/known-projects";
import { standingOf } from "../../domain/projects/phases";
import { asksOf, invitedTo, quoteOf } from "../../domain/projects/read";
import { rulesetOf } from "../../domain/settings/options";
import { readBy, type Viewer } from "../../domain/users/secret";
import { isPartyMember } from "../../domain/users/users";
import { actorOf, type Env } from "../../model/ports/env";
import { isOpen, isStarted, type OpenProject } from "../../model/records/project";
import { allProjects, projectsOf } from "../../model/records/project-list";
import { kindOfWork } from "../../model/work/kind";
import { present, type Button } from "../kit/buttons";
import type { Chart, Notice, Progress } from "../kit/widgets";
import type { ViewedProject } from "./actions";
import { rareActions } from "./manage";
import { isCertain, oddsView, type OddsView } from "./odds";
import { invitationsOf, termsOf, type Term } from "./offer";
import { bankedOf, burnDownOf, goalOf, hasForecast, isOpenEnded, timeLeftOf } from "./outlook";
import { requestOf, type RequestView } from "./request";
import { workActions, workNotes } from "./work";

/** `brief` is for a card: it has no time left, odds or chart, and so works out no forecast for work under way. */
export type Detail = "full" | "brief";

/** An open project as one user may see it. */
export interface ProjectView {
  /** Unique in the world, which the project's own id need not be. */
  id: string;
  lead: string;
  project: string;
  name: string;
  /** The name, with how many it makes. */
  title: Text;
  img: string;
  /** Its ruleset and crew, and how many checks were made. */
  facts: Text;
  setAside: boolean;
  progress?: Progress;
  timeLeft?: Text;
  /** The same, where its progress does not say so already. */
  besideProgress?: Text;
  /** When it will end, where that is not a matter of work left. */
  ending?: Value;
  banked?: Text;
  /** Why more time would not move it on. `names` are who must act, and it is `yours` when this user answers for them. */
  stop?: Pick<Stop, "code" | "why"> & { names: string[]; yours: boolean };
  /** Why it has stopped, or else what is next and whom that waits for. */
  notes: Text[];
  /** Given while someone has yet to agree to it. */
  terms: Term[];
  request?: RequestView;
  invitations: Notice[];
  odds?: OddsView;
  chart?: Chart;
  buttons: Button[];
  more: Button[];
}

function titleOf({ env, lead, project, redaction }: ViewedProject): Text {
  const { name } = project;
  const count = redaction ? 1 : kindOfWork(project).productCount(env, lead, project);
  return count > 1 ? text("project.several", { count, name }) : text("plain", { text: name });
}

function factsOf({ env, lead, project }: ViewedProject): Text {
  const { job, crew, tally } = project;
  const names = [
    kindOfWork(project).workerName(env, lead, project),
    ...crew.filter(({ gone }) => !gone).map(({ name }) => name),
  ];
  const facts = text("project.facts", { ruleset: rulesetOf(job.ruleset).name, names: { list: names } });
  if (!tally.checks) return facts;
  return text("project.factsAndTally", { facts, tally: text("project.tally", { count: tally.checks }) });
}

/** A GM may act for anyone, but is asked to only for those whom no player owns. */
function answersFor(env: Env, user: Viewer, actor: string): boolean {
  return user.isGM ? !isPartyMember(env, actor) : env.world.owns(user.id, actor);
}

function stopFor(
  { env, user, redaction }: ViewedProject,
  { code, why, actors }: Stop,
): NonNullable<ProjectView["stop"]> {
  const yours = actors.length ? actors.some((actor) => answersFor(env, user, actor)) : user.isGM;
  const names = actors.flatMap((actor) => env.world.actor(actor)?.name ?? []);
  if (redaction && actors.length) return { code: "blocked", why: text("stop.secret"), names, yours };
  return { code, why: readBy(why, user), names, yours };
}

function progressOf(viewed: ViewedProject): (Progress & { label: Text }) | undefined {
  const { project, redaction } = viewed;
  if (redaction || !isStarted(project)) return undefined;
  if (isOpenEnded(viewed)) return undefined;
  const { done, label } = rulesetOf(project.job.ruleset).progress(project.state, project.job, project.settings);
  return { percent: Math.round(100 * done), label };
}

function outlookOf(
  viewed: ViewedProject,
  progressLabel: Text | undefined,
  stop: Stop | undefined,
): Pick<ProjectView, "timeLeft" | "besideProgress" | "odds" | "chart"> {
  const { project, redaction, knowsOutlook } = viewed;
  if (redaction || !isStarted(project) || !hasForecast(viewed)) return {};
  const chart = burnDownOf(project);
  if (!knowsOutlook || stop?.code === "blocked") return { chart };
  const timeLeft = timeLeftOf(project);
  const isSaid = progressLabel?.values?.time !== undefined;
  const forecast = forecastOf(project);
  const odds = isCertain(quoteOf(project), forecast) ? undefined : oddsView(rulesetOf(project.job.ruleset), forecast);
  return { chart, timeLeft, besideProgress: isSaid ? undefined : timeLeft, odds };
}

function notesOf(viewed: ViewedProject, stop: Stop | undefined): Text[] {
  if (!stop) return [...present(goalOf(viewed)), ...workNotes(viewed)];
  // These have a box of their own.
  if (["check", "request", "consent"].includes(stop.code)) return [];
  const { env, lead, project, redaction } = viewed;
  const [stash] = redaction ? [] : asksOf(project).flatMap((ask) => stashNeededFor(env, lead, project, ask) ?? []);
  return present(stopFor(viewed, stop).why, stash && text("work.supplyFromStash", { name: stash.name }));
}

function viewOf(viewed: ViewedProject, detail: Detail): ProjectView {
  const { env, lead, project, redaction } = viewed;
  const stop = stopOf(env, lead, project);
  const progress = progressOf(viewed);
  const invitations = invitationsOf(viewed);
  const isOffered = project.phase === "proposed" || invitations.length > 0 || project.requests.length > 0;
  return {
    id: `${lead} ${project.id}`,
    lead,
    project: project.id,
    name: project.name,
    title: titleOf(viewed),
    img: project.img,
    facts: factsOf(viewed),
    setAside: project.setAside === true,
    progress,
    ...(detail === "full" && outlookOf(viewed, progress?.label, stop)),
    ending: kindOfWork(project).usesCrew ? goalOf(viewed) : progress?.label,
    banked: redaction ? undefined : bankedOf(project),
    stop: stop && stopFor(viewed, stop),
    notes: notesOf(viewed, stop),
    terms: isOffered ? termsOf(viewed) : [],
    request: requestOf(viewed),
    invitations,
    buttons: workActions(viewed, stop),
    more: rareActions(viewed),
  };
}

/** Undefined when the user is not to know of it. */
function projectView(
  env: Env,
  user: Viewer,
  lead: string,
  project: OpenProject,
  detail: Detail = "full",
): ProjectView | undefined {
  const seen = projectSeenBy(env, user, lead, project);
  return seen && viewOf({ ...seen, env, user, lead }, detail);
}

/** For a card. Undefined once the project has ended or gone on from that turn, since only its latest card is live. */
export function projectAtTurn(
  env: Env,
  user: Viewer,
  { actor, id, turn }: { actor: string; id: string; turn: number },
): ProjectView | undefined {
  const lead = env.world.actor(actor);
  const project = lead && projectsOf(lead).find((found) => found.id === id && found.turn === turn);
  return project && isOpen(project) ? projectView(env, user, actor, project, "brief") : undefined;
}

/** The actor's open projects: its queue in order, and then those that are set aside or commissioned. */
export function projectsLedBy(env: Env, user: Viewer, actor: string): ProjectView[] {
  const others = projectsOf(actorOf(env, actor))
    .filter(isOpen)
    .filter((project) => project.setAside || !kindOfWork(project).usesCrew);
  return [...queueOf(env, actor), ...others].flatMap((project) => projectView(env, user, actor, project) ?? []);
}

/** Others' projects that the actor helps with, lends to or is invited to. */
export function projectsJoinedBy(env: Env, user: Viewer, actor: string): ProjectView[] {
  return allProjects(env).flatMap(({ lead, project }) => {
    const parties = [...partiesTo(project), ...invitedTo(project).map(({ uuid }) => uuid)];
    return lead !== actor && parties.includes(actor) ? (projectView(env, user, lead, project) ?? []) : [];
  });
}

/** Newest first. A rejection has its reason. */
export function endedProjects(env: Env, user: Viewer, actor: string): { id: string; img: string; line: Text }[] {
  const ended = projectsSeenBy(env, user, actorOf(env, actor)).flatMap(({ project, redaction }) => {
    if (isOpen(project)) return [];
    const { id, img, name, rejection } = project;
    const status = text(`project.status.${standingOf(project)}`);
    const line =
      rejection && !redaction
        ? text("project.endedBecause", { name, status, reason: rejection })
        : text("project.endedAs", { name, status });
    return { id, img, line };
  });
  return ended.reverse();
}
