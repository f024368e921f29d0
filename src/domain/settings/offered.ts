import { refuse } from "../../core/refusal";
import type { SystemAdapter } from "../../model/ports/adapter";
import type { Env } from "../../model/ports/env";
import type { Ruleset } from "../../rules/contract/ruleset";
import { ownRuleset, rulesets } from "../../rules/registry";

export function isOffered({ namedFacts = {} }: SystemAdapter, { needsFacts = {}, ofPlace }: Ruleset): boolean {
  const gives = (kind: "item" | "worker"): boolean =>
    (needsFacts[kind] ?? []).every((name) => Object.hasOwn(namedFacts[kind] ?? {}, name));
  return !ofPlace && gives("item") && gives("worker");
}

/** The rulesets that can be chosen in this game system. */
export function offeredRulesets(system: SystemAdapter): Ruleset[] {
  return rulesets().filter((ruleset) => isOffered(system, ruleset));
}

export function mustBeOffered(system: SystemAdapter, ruleset: Ruleset): void {
  if (!isOffered(system, ruleset)) refuse("workshop.rulesetNotOffered", { ruleset: ruleset.name });
}

/** The rules of the game that the world's system plays. */
export function gameRuleset({ system }: Pick<Env, "system">): Ruleset | undefined {
  return ownRuleset(system.sharesRulesWith ?? system.id);
}
