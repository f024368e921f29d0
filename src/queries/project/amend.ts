import type { InputOf } from "../../commands";
import { refuse } from "../../core/refusal";
import { text, type Value } from "../../core/text";
import { cannotWork } from "../../domain/inventory/stash";
import { plannedJobOf } from "../../domain/projects/days-needed";
import { insightInto } from "../../domain/projects/known-projects";
import { openProjectOf } from "../../domain/projects/read";
import { requote } from "../../domain/projects/revise";
import { rulesetOf } from "../../domain/settings/options";
import { knowsOf, ownedActor } from "../../domain/users/known-actors";
import type { Viewer } from "../../domain/users/secret";
import { actorOf, type Env } from "../../model/ports/env";
import { isStarted, type StartedProject } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import type { Job, Quote } from "../../rules/contract/ruleset";
import { button, submitButton, type Button } from "../kit/buttons";
import { asTyped, controlsFor, readEdits, select, type Control, type Option, type Typed } from "../kit/form";
import { shortTime } from "./odds";

export type Crew = { uuid: string; role: string }[];

/** What has been changed in the window. `crew` is absent until someone is added, removed or recast. */
export interface Amending {
  lead: string;
  project: string;
  typed: Typed;
  crew?: Crew;
}

export interface AmendView {
  crew?: { members: { id: string; img: string; name: string; role?: Control; remove: Button }[]; add: Control };
  controls: Control[];
  note?: Value;
  schedule?: { time: Value; lines: Value[]; progress: Value };
  problems: Value[];
  buttons: Button[];
}

export const ROLE_PREFIX = "role ";
export const ADD_MEMBER = "addMember";

function amendable(env: Env, user: Viewer, { lead, project: id }: Amending): StartedProject {
  const project = openProjectOf(ownedActor(env, user, lead), id);
  if (insightInto(env, user, lead, project) !== "all") refuse("secret.figures");
  return isStarted(project) ? project : refuse("project.notStarted", { name: project.name });
}

/** The crew as the window has it, with those who are only invited. */
export function crewOf(env: Env, user: Viewer, amending: Amending): Crew {
  const { crew, invited } = amendable(env, user, amending);
  const members = amending.crew ?? [...crew.filter(({ gone }) => !gone), ...invited];
  return members.filter(({ uuid }) => env.world.actor(uuid)).map(({ uuid, role }) => ({ uuid, role }));
}

export function mayJoin(env: Env, user: Viewer, lead: string, crew: Crew, uuid: string): boolean {
  const isFree = uuid !== lead && !crew.some((member) => member.uuid === uuid);
  return isFree && Boolean(env.world.actor(uuid)) && knowsOf(env, user, uuid) && !cannotWork(env, uuid).length;
}

function amended(env: Env, user: Viewer, amending: Amending) {
  const project = amendable(env, user, amending);
  const fields = rulesetOf(project.job.ruleset).fields();
  const typed = { ...asTyped(env, fields, project.asked), ...amending.typed };
  const { values: given, problems } = readEdits(env, fields, { typed });
  const { job, quote, jobContext } = requote(env, amending.lead, project, { given, crew: crewOf(env, user, amending) });
  return {
    project,
    typed,
    given,
    job,
    quote,
    crew: jobContext.crew,
    problems: [...problems, ...(quote.ok ? [] : quote.reasons)],
  };
}

/** The command's input, or undefined while something is wrong. */
export function amendmentOf(env: Env, user: Viewer, amending: Amending): InputOf<"amend"> | undefined {
  const { given, crew, problems } = amended(env, user, amending);
  return problems.length ? undefined : { project: amending.project, given, crew };
}

function crewView(env: Env, job: Job, crew: Crew, candidates: Option[]): AmendView["crew"] {
  const roles = rulesetOf(job.ruleset)
    .roles(job)
    .map(({ id, label }) => ({ value: id, label }));
  if (!roles.length && !crew.length) return undefined;
  const members = crew.map(({ uuid, role }, place) => {
    const { name, img } = actorOf(env, uuid);
    return {
      id: uuid,
      img,
      name,
      role: roles.length > 1 ? select(ROLE_PREFIX + place, name, roles, role) : undefined,
      remove: button(text("crew.remove"), "removeMember", { uuid }, { icon: "xmark", look: "icon", about: name }),
    };
  });
  const options = [{ value: "", label: text("crew.pick") }, ...candidates];
  return { members, add: select(ADD_MEMBER, text("crew.add"), options, "") };
}

function scheduleOf(project: StartedProject, job: Job, quote: Quote): AmendView["schedule"] {
  const ruleset = rulesetOf(job.ruleset);
  const { state } = ruleset.step(project.state, { kind: "amend", job }, project.job, project.settings);
  const lines = quote.lines.filter(({ figure, waived }) => figure === "duration" && !waived).map((line) => line.text);
  return {
    time: shortTime({ ...plannedJobOf(project), job, quote }),
    lines,
    progress: ruleset.progress(state, job, project.settings).label,
  };
}

/** A change to the crew, tools and the like of a project under way, with the schedule that it would give. */
export function amendView(env: Env, user: Viewer, amending: Amending, known: Option[]): AmendView {
  const { project, typed, job, quote, crew, problems } = amended(env, user, amending);
  const fields = rulesetOf(job.ruleset)
    .fields(job)
    .filter(({ amend }) => amend);
  const candidates = known.filter(({ value }) => mayJoin(env, user, amending.lead, crew, value));
  return {
    crew: crewView(env, job, crew, candidates),
    controls: controlsFor(env, fields, { typed, current: job }),
    note: user.isGM || fields.every(({ from }) => from === "choice") ? undefined : text("crew.asksGM"),
    schedule:
      quote.ok && !kindOfWork(project).goal(env, amending.lead, project) ? scheduleOf(project, job, quote) : undefined,
    problems,
    buttons: [submitButton(text("form.save"), { disabled: problems.length > 0 })],
  };
}
