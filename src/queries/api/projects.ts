import type { InputOf } from "../../commands";
import { refuse, refuseAs } from "../../core/refusal";
import { partyOf } from "../../domain/passing-days/party";
import { isReadyToStart } from "../../domain/projects/begin";
import { projectSeenBy, projectsSeenBy, type SeenProject } from "../../domain/projects/known-projects";
import { statusOf } from "../../domain/projects/phases";
import { asksOf, memberAt, projectOf, tokenOf } from "../../domain/projects/read";
import { optionsOf, rulesetOf } from "../../domain/settings/options";
import { mustKnowOf, observedActor } from "../../domain/users/known-actors";
import { readBy } from "../../domain/users/secret";
import type { ProjectInfo } from "../../model/ports/api-info";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { isStarted } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import { kindOfWork } from "../../model/work/kind";
import { findRuleset } from "../../rules/registry";

/** The project as the user may see it. One that they may not is refused like one that does not exist. */
function seenProject(env: Env, user: UserData, lead: string, id: string): SeenProject {
  const project = projectsOf(actorOf(env, lead)).find((found) => found.id === id);
  const seen = project && projectSeenBy(env, user, lead, project);
  if (seen) return seen;
  // A project that cannot be read has a refusal of its own.
  if (!project) projectOf(observedActor(env, user, lead), id);
  mustKnowOf(env, user, lead);
  return refuse("workshop.noProject");
}

function infoOf(env: Env, user: UserData, { project, redaction }: SeenProject): ProjectInfo {
  const { id, name, job, tally } = project;
  const status = statusOf(project);
  const isJobHidden = redaction || (kindOfWork(project).hidesOdds(project) && !user.isGM);
  const secrets = user.isGM ? [] : (findRuleset(job.ruleset)?.fields() ?? []).filter((field) => field.secret);
  const shownJob = { ...job, ...Object.fromEntries(secrets.map((field) => [field.name, field.initial])) };
  const progress =
    isStarted(project) && !redaction && rulesetOf(job.ruleset).progress(project.state, job, project.settings);
  return {
    id,
    status,
    name,
    job: isJobHidden ? { ruleset: job.ruleset, task: String(job.task) } : readBy(shownJob, user),
    progress: progress ? progress.done : Number(status === "finished"),
    checks: tally.checks,
    minutes: redaction ? 0 : tally.minutes,
    asks: asksOf(project).map((ask) => ({
      id: tokenOf(project, ask),
      kind: ask.kind,
      label: redaction ? name : env.world.say(ask.label),
      options: ask.kind === "choice" ? ask.options.map(({ value }) => value) : [],
    })),
  };
}

export function projectInfo(env: Env, user: UserData, lead: string, id: string): ProjectInfo {
  return infoOf(env, user, seenProject(env, user, lead, id));
}

export function projectInfos(env: Env, user: UserData, actor: string): ProjectInfo[] {
  return projectsSeenBy(env, user, observedActor(env, user, actor)).map((seen) => infoOf(env, user, seen));
}

export function waitsToStart(env: Env, user: UserData, lead: string, id: string): boolean {
  return isReadyToStart(env, lead, seenProject(env, user, lead, id).project);
}

/** The next check, for one of the user's own characters if any has one to make. */
export function nextWork(env: Env, user: UserData, lead: string, id: string): InputOf<"work"> {
  const { project } = seenProject(env, user, lead, id);
  const { name } = project;
  if (project.phase === "ended") refuse("project.ended", { name });
  if (project.phase !== "active") refuse("project.pending", { name });
  const asks = asksOf(project);
  const ask = asks.find(({ who }) => env.world.owns(user.id, memberAt(lead, project, who))) ?? asks[0];
  if (!ask) refuse("project.paused", { name });
  return { project: id, ask: tokenOf(project, ask), checks: 1, buyMissing: project.buyMissing };
}

export function answerInput(
  env: Env,
  user: UserData,
  lead: string,
  id: string,
  askId: string,
  value: string,
): InputOf<"work"> {
  const { project } = seenProject(env, user, lead, id);
  const ask =
    asksOf(project).find((open) => open.id === askId || tokenOf(project, open) === askId) ?? refuseAs("stale");
  const reply = ask.kind === "roll" ? { entered: { outcome: value } } : { value };
  return { project: id, ask: tokenOf(project, ask), ...reply };
}

export function passDaysDefaults(env: Env): { actors: string[]; clock: boolean } {
  return { actors: partyOf(env), clock: optionsOf(env).moveClock };
}
