import type { Values } from "../../core/json";
import { quoteInput } from "../../domain/jobs/quote";
import { craftableFrom, isSpell } from "../../domain/jobs/scroll";
import { settingsOf } from "../../domain/settings/options";
import { observedActor } from "../../domain/users/known-actors";
import type { ItemFacts } from "../../model/ports/adapter";
import type { Env } from "../../model/ports/env";
import type { ItemData, UserData } from "../../model/ports/world";
import { JobInput } from "../../model/records/job-input";
import type { Job } from "../../rules/contract/ruleset";
import { findRuleset } from "../../rules/registry";

/** The world's own house values, so that the API agrees with the dialog. */
export function settingsFor(env: Env, job: Job): Values | undefined {
  const ruleset = findRuleset(job?.ruleset);
  return ruleset && settingsOf(env, ruleset);
}

export function jobFromInput(env: Env, user: UserData, actor: string, input: JobInput, item?: ItemData): Job {
  // What is no thing, such as a fist, has no price, so its job is refused when it is quoted.
  const priceless = item && { item, key: item.uuid, facts: { price: null } as ItemFacts };
  const source = item && (env.system.facts(item) ?? isSpell(env, item)) ? craftableFrom(env, item) : priceless;
  return quoteInput(env, user, observedActor(env, user, actor).uuid, input, source).job;
}
