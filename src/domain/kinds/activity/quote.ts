import * as v from "valibot";
import type { Json, Values } from "../../../core/json";
import { refuse, Refused } from "../../../core/refusal";
import { Short } from "../../../core/schemas";
import { text, type Text } from "../../../core/text";
import { actorOf, mustBeItself, type Env } from "../../../model/ports/env";
import { ActivityChoice } from "../../../model/records/activity";
import type { ActivityOption, ActivityTerms } from "../../../rules/contract/activity";
import type { Ruleset } from "../../../rules/contract/ruleset";
import { readFields } from "../../../rules/contract/values";
import { placeRuleset, recipeRuleset } from "../../../rules/registry";
import { activityFaults, isOfferedHere, knownActivity, type Activity } from "../../activities/activities";
import { coinOf } from "../../inventory/coin";
import { cannotWork } from "../../inventory/stash";
import type { JobContext } from "../../jobs/job";
import { quoteJob, type QuotedJob } from "../../jobs/quote";
import { gameRuleset } from "../../settings/offered";
import { rulesetOf, settingsOf } from "../../settings/options";
import { clipped } from "../../typing/fields";
import { loosely } from "../../typing/loosely";
import type { Viewer } from "../../users/secret";
import { planOf } from "./results";

/** What someone asks to do with their days. */
export const ActivityInput = v.object({
  ...ActivityChoice.entries,
  /** Its ruleset says what is wrong with them. */
  days: v.optional(v.unknown(), null),
  question: v.optional(v.pipe(Short, v.trim()), ""),
});
export type ActivityInput = v.InferOutput<typeof ActivityInput>;

/** For an activity whose length is open, until someone says. */
export const USUAL_DAYS = 7;

/** An activity, worked out for one character. The Downtime tab and the command see the same one. */
export interface ActivityQuote {
  activity: Activity;
  option?: ActivityOption;
  terms: ActivityTerms;
  quotedJob: QuotedJob;
  rows: Awaited<ReturnType<typeof planOf>>["rows"];
  /** The GM may overrule these. */
  obstacles: Text[];
  /** Why a player needs approval. */
  requests: Text[];
}

export function optionsFor(env: Env, lead: string, activity: Activity): ActivityOption[] | undefined {
  const actor = actorOf(env, lead);
  const { system } = env;
  return activity.options?.({ talents: system.talents?.(actor) ?? [], unlearned: system.unlearned?.(actor) ?? [] });
}

function chosenOption(env: Env, lead: string, activity: Activity, typed?: string): ActivityOption | undefined {
  const options = optionsFor(env, lead, activity);
  const names = { name: actorOf(env, lead).name, activity: activity.name };
  if (typed === undefined) return options && (options[0] ?? refuse("activity.noOptions", names));
  const isCalled = (name: string | null | undefined): boolean => loosely(name ?? "") === loosely(typed);
  const found = options?.find(({ id, label }) => isCalled(id) || isCalled(label));
  if (found || (!options && isCalled(activity.skill))) return found;
  const list = options?.map(({ label }) => label) ?? [];
  return refuse(list.length ? "activity.noSuchOption" : "activity.hasNoOptions", {
    ...names,
    typed,
    options: { list },
  });
}

/** Its check is rolled as the rules for plain recipes have it, unless its game has rules for it. */
function rulesOf(env: Env, { rules }: Activity): { ruleset: Ruleset; settings: Values } {
  const ruleset = rules ? rulesetOf(rules) : placeRuleset("activity");
  const parent = rules ? gameRuleset(env) : recipeRuleset();
  return { ruleset, settings: readFields(ruleset.settings, parent ? settingsOf(env, parent) : {}).values };
}

function givenFor(ruleset: Ruleset, { name }: Activity, terms: ActivityTerms, input: ActivityInput): Values {
  if (terms.days !== null && (input.days ?? terms.days) !== terms.days)
    refuse("activity.fixedDays", { name, count: terms.days });
  const fields = ruleset.fields();
  const isChoice = (key: string): boolean => fields.some((field) => field.name === key && field.from === "choice");
  const other = Object.keys(input.given).find((key) => !isChoice(key));
  if (other) refuse("activity.noSuchChoice", { name, typed: clipped(other) });
  const { skill, dc } = terms;
  return {
    ...input.given,
    days: terms.days ?? (input.days as Json) ?? USUAL_DAYS,
    ...(skill && { skill }),
    ...(dc && { dc }),
  };
}

export function elsewhere(env: Env, activity: Activity): Text[] {
  return isOfferedHere(env, activity) ? [] : [text("activity.elsewhere", { name: activity.name })];
}

export async function quoteActivity(
  env: Env,
  user: Viewer,
  lead: string,
  input: ActivityInput,
): Promise<ActivityQuote> {
  mustBeItself(env, lead);
  const activity = knownActivity(env, user, input.activity);
  const option = chosenOption(env, lead, activity, input.option);
  const terms = { ...activity, ...option };
  const faults = [...cannotWork(env, lead), ...activityFaults(env, terms)];
  if (faults.length) throw new Refused(faults);

  const { ruleset, settings } = rulesOf(env, activity);
  const { plan, rows } = await planOf(env, terms);
  const given = givenFor(ruleset, activity, terms, input);
  const jobContext: JobContext = {
    task: "activity",
    coin: coinOf(env),
    settings,
    subject: null,
    activity: plan,
    crew: [],
    given,
  };
  const quotedJob = quoteJob(env, ruleset, lead, jobContext, false);
  const requests = [
    ...(input.question ? [text("activity.question", { question: input.question })] : []),
    ...(terms.approval ? [text("activity.needsApproval", { name: activityTitle(env, activity, option) })] : []),
    ...(quotedJob.quote.ok ? quotedJob.quote.requests : []),
  ];
  return { activity, option, terms, quotedJob, rows, obstacles: elsewhere(env, activity), requests };
}

export function activityTitle({ world }: Env, { name }: Activity, option: ActivityOption | undefined): string {
  return option ? world.say(text("activity.withOption", { name, option: option.label })) : name;
}
