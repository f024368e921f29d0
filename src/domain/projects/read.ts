import { flagOf } from "../../core/flags";
import { same } from "../../core/json";
import { fromCoins } from "../../core/numbers";
import { refuse, Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import {
  isOpen,
  isStarted,
  type AcceptedQuote,
  type Member,
  type OpenProject,
  type Project,
  type WaitingChecks,
} from "../../model/records/project";
import { projectReadings } from "../../model/records/project-list";
import type { Ask, Quote } from "../../rules/contract/ruleset";
import { rulesetOf } from "../settings/options";

/** What is wrong with the projects that cannot be read. They are left as they are. */
export function projectFaults(actor: ActorData): Text[] {
  return projectReadings(actor).flatMap(({ fault }) => fault ?? []);
}

export function projectOf(actor: ActorData, id: string): Project {
  const { project, fault } = projectReadings(actor).find((reading) => reading.id === id) ?? {};
  if (!project) throw new Refused([fault ?? text("workshop.noProject")]);
  return project;
}

/** The project exactly as stored. An approval names this, so it holds only for what the GM saw. */
export function storedProject(actor: ActorData, id: string): string {
  return String(flagOf(actor.source, `projects.${id}`));
}

/** The actor at a place in the crew. The lead answers for the unnamed and the gone. */
export function memberAt(lead: string, project: Project, who: number): string {
  const member = project.crew[who - 1];
  return member && !member.gone ? member.uuid : lead;
}

export function rollerName(env: Env, lead: string, { crew }: Project, who: number): Text | string {
  return who ? (crew[who - 1]?.name ?? text("project.hand", { number: who - crew.length })) : actorOf(env, lead).name;
}

export function openProjectOf(actor: ActorData, id: string): OpenProject {
  const project = projectOf(actor, id);
  return isOpen(project) ? project : refuse("project.ended", { name: project.name });
}

export function acceptedFrom(quote: Quote): AcceptedQuote {
  const { materials, needs, fees, duration, checks, difficulty, difficultyLabel, quantity } = quote;
  return { materials, needs, fees, duration, checks, difficulty, difficultyLabel, quantity };
}

/** The quote that was accepted. It has its explanation for as long as the ruleset works out the same figures. */
export function quoteOf({ job, settings, name, quote: accepted }: OpenProject): Quote {
  const ruleset = rulesetOf(job.ruleset);
  const today = ruleset.quote(job, settings);
  if (today.ok && (!accepted || same(acceptedFrom(today), accepted))) return today;
  if (accepted) return { ok: true, ...accepted, lines: [], warnings: [], requests: [] };
  const waived = ruleset.quote({ ...job, overrule: true }, settings);
  return waived.ok ? waived : refuse("stored.damaged", { what: name });
}

export function invitedTo(project: Project): Member[] {
  return isStarted(project) ? project.invited : [];
}

export function waitingChecks(project: Project): WaitingChecks | undefined {
  return project.phase === "awaiting-approval" ? project.pending : undefined;
}

/** An amount in the coins that the project began with, in the main currency. The GM may have changed coins since. */
export function worthOf({ job }: Project, coins: number): number {
  return fromCoins(coins, Number(job.coin));
}

export function daysAskedBy(project: Project): number | undefined {
  return project.phase === "active" ? project.daysAsked : undefined;
}

export function waitsForGM(project: Project): boolean {
  if (project.phase === "awaiting-approval" || daysAskedBy(project)) return true;
  return isOpen(project) && project.requests.length > 0;
}

export function asksOf(project: Project): Ask[] {
  if (project.phase !== "active") return [];
  return rulesetOf(project.job.ruleset).asks(project.state, project.job, project.settings);
}

/** Names one ask at one moment. Once it is answered, the same token finds nothing. */
export function tokenOf(project: Project, ask: Ask): string {
  const opened = isStarted(project) ? project.opened[ask.id] : undefined;
  return `${ask.id}@${opened ?? 0}`;
}
