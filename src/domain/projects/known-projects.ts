import { text, type Text } from "../../core/text";
import type { Redaction } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import { isStarted, type Project } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import { kindOfWork } from "../../model/work/kind";
import { knowsOf, knowsWorkOf } from "../users/known-actors";
import { onlyFor, playersWho, secret, type Viewer } from "../users/secret";
import { invitedTo } from "./read";

export const BLANK_IMG = "icons/svg/item-bag.svg";

/** In `outline`, a user takes part in the work without being told what it is or what it takes. */
export type Insight = "all" | "outline" | "none";

/** Those who work together know each other. Anyone else must know them all. */
export function insightInto(env: Env, user: Viewer, lead: string, project: Project): Insight {
  if (user.isGM) return "all";
  const { crew, target } = project;
  const holder = target?.actor ?? lead;
  const people = [lead, holder, ...[...crew, ...invitedTo(project)].map(({ uuid }) => uuid)];
  const present = people.filter((uuid) => env.world.actor(uuid));
  const takesPart = present.some((uuid) => env.world.owns(user.id, uuid));
  const knows = (uuid: string): boolean =>
    uuid === lead || (uuid === holder && target?.item) ? knowsWorkOf(env, user, uuid) : knowsOf(env, user, uuid);
  if (!takesPart && !present.every(knows)) return "none";
  if (!kindOfWork(project).isKnownTo(env, user, project)) return takesPart ? "outline" : "none";
  return kindOfWork(project).disguisedName(env, lead, project) ? "outline" : "all";
}

/** The players who may be told that the project exists. */
export function playersAwareOf(env: Env, lead: string, project: Project): string[] {
  return playersWho(env, (user) => insightInto(env, user, lead, project) !== "none");
}

/** Undefined unless some player has only its outline. */
export function projectRedaction(env: Env, lead: string, project: Project): Redaction | undefined {
  const having = (insight: Insight): string[] =>
    playersWho(env, (user) => insightInto(env, user, lead, project) === insight);
  if (!having("outline").length) return undefined;
  const alias = kindOfWork(project).disguisedName(env, lead, project) ?? env.world.say(text("secret.projectName"));
  return { name: project.name, alias, readers: having("all") };
}

/** Words that tell of the project, for a place where anyone might read them. */
export function ofProject(env: Env, lead: string, project: Project, words: Text, instead?: Text): Text {
  return onlyFor(env, (user) => insightInto(env, user, lead, project) !== "none", words, instead);
}

/** Lines that tell how the work goes, and are left out for those with only its outline. */
export function redactLines(lines: Text[], redaction: Redaction | undefined): Text[] {
  return redaction ? lines.map((line) => secret(line, redaction.readers)) : lines;
}

/** A project as one user may see it. `redaction` is set when that is in outline. */
export interface SeenProject<Phase extends Project = Project> {
  project: Phase;
  redaction?: Redaction;
  /** Whether they may be told what its checks so far will come to. */
  knowsOutlook: boolean;
}

/** Undefined when they are not to know of it. */
export function projectSeenBy<Phase extends Project>(
  env: Env,
  user: Viewer,
  lead: string,
  project: Phase,
): SeenProject<Phase> | undefined {
  const insight = insightInto(env, user, lead, project);
  if (insight === "none") return undefined;
  const redaction = insight === "outline" ? projectRedaction(env, lead, project) : undefined;
  const isKept = (isStarted(project) && project.rolledBlind) || kindOfWork(project).hidesOdds(project);
  if (!redaction) return { project, knowsOutlook: user.isGM || !isKept };
  return { project: { ...project, name: redaction.alias, img: BLANK_IMG }, redaction, knowsOutlook: false };
}

export function projectsSeenBy(env: Env, user: Viewer, lead: ActorData): SeenProject[] {
  return projectsOf(lead).flatMap((project) => projectSeenBy(env, user, lead.uuid, project) ?? []);
}
