import { findDocument, itemData } from "../../foundry/documents";
import { say } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import { fromCoins } from "../../rules/numbers";
import { refuse, Refused } from "../../rules/text";
import { coinOf } from "../../workshop/goods/coin";
import { holdingsOf, nameOf } from "../../workshop/goods/stacks";
import { conditionOf } from "../../workshop/items/condition";
import { markOf } from "../../workshop/items/marks";
import { asksOf, tokenOf } from "../../workshop/project/project";
import { observedActor } from "../../workshop/secrecy/actors";
import { shownItem } from "../../workshop/secrecy/items";
import { projectsSeenBy, type SeenProject } from "../../workshop/secrecy/projects";
import { readBy } from "../../workshop/secrecy/secret";
import { rulesetOf } from "../../workshop/settings/options";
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

export function projectInfo({ project, veil }: SeenProject): ProjectInfo {
  const { id, status, name, job, state, settings, tally } = project;
  const isUnderWay = state !== null && !veil;
  return {
    id,
    status,
    name,
    job: veil ? { ruleset: job.ruleset, task: String(job.task) } : structuredClone(job),
    progress: isUnderWay ? rulesetOf(job.ruleset).progress(state, job, settings).done : Number(status === "finished"),
    checks: tally.checks,
    minutes: veil ? 0 : tally.minutes,
    asks: asksOf(project).map((ask) => ({
      id: tokenOf(project, ask),
      kind: ask.kind,
      label: veil ? name : say(ask.label),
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
