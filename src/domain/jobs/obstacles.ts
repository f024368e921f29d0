import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Spec } from "../../model/records/spec";
import type { Ruleset } from "../../rules/contract/ruleset";
import { cannotWork } from "../inventory/stash";
import { faceOf } from "../items/marks";
import { workOn } from "../items/work-on";
import { optionsOf } from "../settings/options";
import { usualRuleset, type Appraisal } from "./appraise";
import { inCombat, wants, type Demand } from "./needs";
import { policyObstacles } from "./policy";
import { recipeFor, suppliedBase, type Original } from "./source";

function rulesetObstacles(env: Env, spec: Spec, source: Original | undefined, { id, name }: Ruleset): Text[] {
  const barred =
    spec.task === "craft" && source && id !== usualRuleset(env, source) && optionsOf(env).otherRulesets === "no";
  return barred ? [text("workshop.rulesetBarred", { ruleset: name })] : [];
}

/** Two projects on one item would each deliver a condition worked out from the same start. */
function alreadyInHand(env: Env, item: ItemData): Text[] {
  const inHand = workOn(env, item);
  return inHand.length >= (env.system.facts(item)?.quantity ?? 1) && inHand.length
    ? [text("workshop.inHand", { name: faceOf(env, item).name })]
    : [];
}

export function itemObstacles(env: Env, lead: string, spec: Spec, source: Original | undefined): Text[] {
  if (!source) return [];
  if (spec.task !== "craft") return alreadyInHand(env, source.item);
  const base = suppliedBase(source);
  return [...policyObstacles(env, lead, source), ...(base ? alreadyInHand(env, base) : [])];
}

/** Materials are listed even when the ruleset refuses for a reason that could be waived. */
export function demandFor(spec: Spec, source: Original | undefined, appraisal: Appraisal): Demand | undefined {
  const { ruleset, job, basis } = appraisal;
  if (source?.problems) return undefined;
  const quote = appraisal.quote.ok ? appraisal.quote : ruleset.quote({ ...job, overrule: true }, basis.settings);
  return quote.ok ? { ...spec, job, quote, recipe: recipeFor(spec, source) } : undefined;
}

/** What keeps this start from going ahead, however much the lead had. */
export function standingObstacles(
  env: Env,
  lead: string,
  spec: Spec,
  source: Original | undefined,
  { ruleset }: Appraisal,
): Text[] {
  return [
    ...cannotWork(env, lead),
    ...inCombat(env, [lead]),
    ...rulesetObstacles(env, spec, source, ruleset),
    ...itemObstacles(env, lead, spec, source),
  ];
}

/** All that keeps this start from going ahead, beyond what the quote says. The GM may overrule it. */
export function obstaclesTo(
  env: Env,
  lead: string,
  spec: Spec,
  source: Original | undefined,
  appraisal: Appraisal,
): Text[] {
  const demand = demandFor(spec, source, appraisal);
  return [...standingObstacles(env, lead, spec, source, appraisal), ...(demand ? wants(env, lead, demand) : [])];
}
