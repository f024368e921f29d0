import { isRecord, type Values } from "../../core/json";
import type { Env } from "../../model/ports/env";
import { entryAt, keysOf, sectionOf } from "./entries";
import { optionsOf } from "./options";

// A blueprint of version 1 does not say which ruleset its fields are for. They stay with the one that the world had.

export function firstRuleset(env: Env): string {
  const { firstRuleset: kept } = sectionOf(env.world, "options", "world");
  return typeof kept === "string" ? kept : optionsOf(env).ruleset;
}

/** What the world's options must keep when its ruleset is chosen anew. */
export function firstRulesetToKeep(env: Env): Values {
  const stored = keysOf(env.world, "blueprints").map((key) => entryAt(env.world, "blueprints", key));
  const hasOld = stored.some((blueprint) => isRecord(blueprint) && !("v" in blueprint) && !blueprint.ruleset);
  return hasOld ? { firstRuleset: firstRuleset(env) } : {};
}
