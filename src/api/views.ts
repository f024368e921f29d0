import { fromCoins } from "../core/numbers";
import { refuse, Refused } from "../core/refusal";
import { coinOf } from "../domain/inventory/coin";
import { holdingsOf, nameOf } from "../domain/inventory/stacks";
import { conditionOf } from "../domain/items/condition";
import { shownItem } from "../domain/items/known-items";
import { markOf } from "../domain/items/marks";
import { projectsSeenBy, type SeenProject } from "../domain/projects/known-projects";
import { statusOf } from "../domain/projects/phases";
import { asksOf, tokenOf } from "../domain/projects/read";
import { rulesetOf } from "../domain/settings/options";
import { knownPlaces } from "../domain/settings/places";
import { observedActor } from "../domain/users/known-actors";
import { readBy } from "../domain/users/secret";
import { findDocument, itemData } from "../foundry/documents";
import { say } from "../foundry/words";
import { liveEnv, me } from "../foundry/world";
import type { PlaceInfo } from "../model/ports/place-info";
import { isStarted } from "../model/records/project";
import { kindOfWork } from "../model/work/kind";
import { placeInfo } from "../queries/places/info";
import type { ConditionInfo, Document, MaterialInfo, ProjectInfo } from "./types";

export function uuidOf(document: Document): string {
  return typeof document === "string" ? document : (document?.uuid ?? "");
}

/** For callers of the API: an error whose message names every cause, and whose `reasons` keeps their keys. */
export function explained(error: unknown): never {
  if (!(error instanceof Refused)) throw error;
  const reasons = readBy(error.reasons, me());
  throw Object.assign(new Error(say({ sentences: reasons })), { reasons });
}

export function projectInfo({ project, redaction }: SeenProject): ProjectInfo {
  const { id, name, job, tally } = project;
  const status = statusOf(project);
  const isKept = redaction || (kindOfWork(project).hidesOdds(project) && !me().isGM);
  const progress =
    isStarted(project) && !redaction && rulesetOf(job.ruleset).progress(project.state, job, project.settings);
  return {
    id,
    status,
    name,
    job: isKept ? { ruleset: job.ruleset, task: String(job.task) } : readBy(job, me()),
    progress: progress ? progress.done : Number(status === "finished"),
    checks: tally.checks,
    minutes: redaction ? 0 : tally.minutes,
    asks: asksOf(project).map((ask) => ({
      id: tokenOf(project, ask),
      kind: ask.kind,
      label: redaction ? name : say(ask.label),
      options: ask.kind === "choice" ? ask.options.map(({ value }) => value) : [],
    })),
  };
}

export function projects(actor: Document): ProjectInfo[] {
  const env = liveEnv();
  return projectsSeenBy(env, me(), observedActor(env, me(), uuidOf(actor))).map(projectInfo);
}

export function materials(actor: Document): MaterialInfo[] {
  const env = liveEnv();
  return holdingsOf(env, observedActor(env, me(), uuidOf(actor)).uuid).map(({ material, coins }) => ({
    ...material,
    name: say(nameOf(material)),
    value: fromCoins(coins, coinOf(env)),
  }));
}

/** What the API promises of every item, whether or not its wear rules have such a field. */
const ALWAYS_GIVEN = { built: null, current: null, scars: 0, jammed: false };

export function condition(item: Document): ConditionInfo {
  const data = itemData(findItem(item));
  const { ruleset, values, summary } = conditionOf(liveEnv(), data);
  const { destroyed, disabled, needsRepair } = summary;
  const maker = markOf(data).maker ?? null;
  return {
    ...ALWAYS_GIVEN,
    ...values,
    ruleset: ruleset.id,
    maker,
    destroyed,
    broken: disabled && !destroyed,
    needsRepair,
  };
}

/** An item from a compendium must be given as a document, since it cannot be loaded without waiting. */
export function findItem(item: Document): FoundryItem {
  const found = typeof item === "string" ? findDocument(item) : (item as Partial<FoundryItem> | undefined);
  if (found?.documentName !== "Item") refuse("workshop.noItem");
  shownItem(liveEnv(), me(), itemData(found as FoundryItem));
  return found as FoundryItem;
}

export function places(): PlaceInfo[] {
  const env = liveEnv();
  return knownPlaces(env, me()).map((place) => placeInfo(env, me(), place));
}
