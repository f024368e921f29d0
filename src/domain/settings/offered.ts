import { refuse } from "../../core/refusal";
import type { SystemAdapter } from "../../model/ports/adapter";
import type { Ruleset } from "../../rules/contract/ruleset";
import { rulesets } from "../../rules/registry";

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
