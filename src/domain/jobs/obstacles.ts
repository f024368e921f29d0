import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { JobInput } from "../../model/records/job-input";
import type { Ruleset } from "../../rules/contract/ruleset";
import { cannotWork } from "../inventory/stash";
import { faceOf } from "../items/marks";
import { workOn } from "../items/work-on";
import { optionsOf } from "../settings/options";
import { inCombat, wants, type StartNeeds } from "./needs";
import { policyObstacles } from "./policy";
import { usualRuleset, type QuotedJob } from "./quote";
import { recipeFor, suppliedBase, type SourceItem } from "./source-item";

function rulesetObstacles(env: Env, jobInput: JobInput, source: SourceItem | undefined, { id, name }: Ruleset): Text[] {
  const barred =
    jobInput.task === "craft" && source && id !== usualRuleset(env, source) && optionsOf(env).otherRulesets === "no";
  return barred ? [text("workshop.rulesetBarred", { ruleset: name })] : [];
}

/** Two projects on one item would each deliver a condition worked out from the same start. */
function alreadyInHand(env: Env, item: ItemData): Text[] {
  const inHand = workOn(env, item);
  return inHand.length >= (env.system.facts(item)?.quantity ?? 1) && inHand.length
    ? [text("workshop.inHand", { name: faceOf(env, item).name })]
    : [];
}

export function itemObstacles(env: Env, lead: string, jobInput: JobInput, source: SourceItem | undefined): Text[] {
  if (!source) return [];
  if (jobInput.task !== "craft") return alreadyInHand(env, source.item);
  const base = suppliedBase(source);
  const { enchanting } = source.made ?? {};
  const noRoom = enchanting?.enchantment.obstacle?.(enchanting);
  return [
    ...policyObstacles(env, lead, source),
    ...(noRoom ? [noRoom] : []),
    ...(base ? alreadyInHand(env, base) : []),
  ];
}

/** Materials are listed even when the ruleset refuses for a reason that could be waived. */
export function startNeedsFor(
  jobInput: JobInput,
  source: SourceItem | undefined,
  quotedJob: QuotedJob,
): StartNeeds | undefined {
  const { ruleset, job, jobContext } = quotedJob;
  if (source?.problems) return undefined;
  const quote = quotedJob.quote.ok ? quotedJob.quote : ruleset.quote({ ...job, overrule: true }, jobContext.settings);
  return quote.ok ? { ...jobInput, job, quote, recipe: recipeFor(jobInput, source) } : undefined;
}

/** What keeps this start from going ahead, however much the lead had. */
export function standingObstacles(
  env: Env,
  lead: string,
  jobInput: JobInput,
  source: SourceItem | undefined,
  { ruleset }: QuotedJob,
): Text[] {
  return [
    ...cannotWork(env, lead),
    ...inCombat(env, [lead]),
    ...rulesetObstacles(env, jobInput, source, ruleset),
    ...itemObstacles(env, lead, jobInput, source),
  ];
}

/** All that keeps this start from going ahead, beyond what the quote says. The GM may overrule it. */
export function obstaclesTo(
  env: Env,
  lead: string,
  jobInput: JobInput,
  source: SourceItem | undefined,
  quotedJob: QuotedJob,
): Text[] {
  const startNeeds = startNeedsFor(jobInput, source, quotedJob);
  return [
    ...standingObstacles(env, lead, jobInput, source, quotedJob),
    ...(startNeeds ? wants(env, lead, startNeeds) : []),
  ];
}
