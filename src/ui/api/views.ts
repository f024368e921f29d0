import { findDocument, itemData } from "../../foundry/documents";
import { say } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import { fromCoins } from "../../rules/numbers";
import { refuse, Refused } from "../../rules/text";
import { actorOf } from "../../workshop/env";
import { coinOf } from "../../workshop/goods/coin";
import { holdingsOf, nameOf } from "../../workshop/goods/stacks";
import { conditionOf } from "../../workshop/items/condition";
import { markOf } from "../../workshop/items/marks";
import { asksOf, projectsOf, tokenOf, type Project } from "../../workshop/project/project";
import { rulesetOf } from "../../workshop/settings/options";
import type { ConditionInfo, Document, MaterialInfo, ProjectInfo } from "./types";

export function uuidOf(document: Document): string {
  return typeof document === "string" ? document : (document?.uuid ?? "");
}

/** For callers of the API: an error whose message names every cause, and whose `reasons` keeps their keys. */
export function explained(error: unknown): never {
  if (!(error instanceof Refused)) throw error;
  const { reasons } = error;
  throw Object.assign(new Error(say({ sentences: reasons })), { reasons });
}

export function projectInfo(project: Project): ProjectInfo {
  const { id, status, name, job, state, settings, tally } = project;
  return {
    id,
    status,
    name,
    job: structuredClone(job),
    progress:
      state === null ? Number(status === "finished") : rulesetOf(job.ruleset).progress(state, job, settings).done,
    checks: tally.checks,
    minutes: tally.minutes,
    asks: asksOf(project).map((ask) => ({
      id: tokenOf(project, ask),
      kind: ask.kind,
      label: say(ask.label),
      options: ask.kind === "choice" ? ask.options.map(({ value }) => value) : [],
    })),
  };
}

export function projects(actor: Document): ProjectInfo[] {
  return projectsOf(actorOf(liveEnv(), uuidOf(actor))).map(projectInfo);
}

export function materials(actor: Document): MaterialInfo[] {
  const env = liveEnv();
  return holdingsOf(env, uuidOf(actor)).map(({ material, coins }) => ({
    ...material,
    name: say(nameOf(material)),
    value: fromCoins(coins, coinOf(env)),
  }));
}

export function condition(item: Document): ConditionInfo {
  const data = itemData(findItem(item));
  const { ruleset, values, summary } = conditionOf(liveEnv(), data);
  const { built, current, scars, destroyed, jammed, broken, needsRepair } = summary;
  return {
    ...values,
    ruleset: ruleset.id,
    maker: markOf(data).maker ?? null,
    built,
    current,
    scars,
    destroyed,
    jammed,
    broken,
    needsRepair,
  };
}

/** An item from a compendium must be given as a document, since it cannot be loaded without waiting. */
export function findItem(item: Document): FoundryItem {
  const found = typeof item === "string" ? findDocument(item) : (item as Partial<FoundryItem> | undefined);
  return found?.documentName === "Item" ? (found as FoundryItem) : refuse("workshop.noItem");
}
