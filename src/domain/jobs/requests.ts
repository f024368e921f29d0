import { same, type Values } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ActorData, UserData } from "../../model/ports/world";
import { crafterRecord } from "../../model/records/crafter";
import type { JobInput } from "../../model/records/job-input";
import type { JobField } from "../../rules/contract/field";
import type { Job, Ruleset } from "../../rules/contract/ruleset";
import { rulesets } from "../../rules/registry";
import { renamedRequest } from "../blueprints/allotment";
import { withUnconfirmedNumbers } from "../crafters/confirmation";
import { isWrittenRecipe } from "../items/blueprint-for";
import { outvaluesContainer, worthOfAll } from "../items/contents";
import { whyUnverified } from "../items/verification";
import { isGranted } from "../settings/grants";
import { changedFigures, shownValue } from "../settings/job-fields";
import { approvalOf, optionsOf } from "../settings/options";
import { allowanceRequests } from "./allowance";
import { renamedIn } from "./needs";
import { startNeedsFor } from "./obstacles";
import { quoteInput, usualRuleset, type QuotedJob } from "./quote";
import { reliedOn, type SourceItem } from "./source-item";

/** Why the GM must agree to this item, whatever the player chose. "Always allow" waives these, and nothing else. */
export function itemRequests(env: Env, { key, facts, blueprint, contents = [] }: SourceItem): Text[] {
  const { policy, askMagic, askTrade } = optionsOf(env);

  if (policy !== "priced" || isWrittenRecipe(env, blueprint) || isGranted(env, "allowed", key)) return [];
  const inside = contents.flatMap((item) => env.system.facts(item) ?? []);
  const all = [facts, ...inside];
  return [
    ...(askMagic && all.some(({ magic, consumable, rarity }) => magic && !(consumable && rarity === "common"))
      ? [text("request.magic")]
      : []),
    ...(askTrade && all.some(({ tradeGood }) => tradeGood) ? [text("request.trade")] : []),
    ...(outvaluesContainer(env, facts, contents)
      ? [text("request.contents", { worth: { money: worthOfAll(env, contents) } })]
      : []),
  ];
}

/** The fields given that are not a player's to choose, and the job as it would be without them. */
function byHand(
  env: Env,
  user: UserData,
  lead: string,
  jobInput: JobInput,
  source: SourceItem | undefined,
  ruleset: Ruleset,
): { fields: JobField[]; plain: Job } {
  const fields = ruleset.fields().filter(({ name, from }) => from !== "choice" && name in jobInput.given);
  const chosen = Object.entries(jobInput.given).filter(([name]) => !fields.some((field) => field.name === name));
  return { fields, plain: quoteInput(env, user, lead, { ...jobInput, given: Object.fromEntries(chosen) }, source).job };
}

/** A figure typed as it already is, such as the number of helpers, must go on following the world. */
export function withoutUnchangedFields(
  env: Env,
  user: UserData,
  lead: string,
  jobInput: JobInput,
  source: SourceItem | undefined,
): Values {
  const { fields, plain } = byHand(
    env,
    user,
    lead,
    jobInput,
    source,
    quoteInput(env, user, lead, jobInput, source).ruleset,
  );
  const echoes = fields.filter(({ name }) => same(jobInput.given[name], plain[name])).map(({ name }) => name);
  if (!echoes.length) return jobInput.given;
  const given = Object.fromEntries(Object.entries(jobInput.given).filter(([name]) => !echoes.includes(name)));
  // With other figures changed, one that looked like an echo may be holding its value in place.
  const jobWith = (values: Values): Job => quoteInput(env, user, lead, { ...jobInput, given: values }, source).job;
  return same(jobWith(given), jobWith(jobInput.given)) ? given : jobInput.given;
}

/** The figures that were set to other than what the world says. */
export function changedByHand(
  env: Env,
  user: UserData,
  lead: string,
  jobInput: JobInput,
  source: SourceItem | undefined,
  { ruleset, job }: QuotedJob,
): Text[] {
  const { fields, plain } = byHand(env, user, lead, jobInput, source, ruleset);
  // With no item, its ratings are the proposal itself and differ from nothing.
  return changedFigures(
    fields.filter(({ from }) => source || from !== "item"),
    job,
    plain,
  );
}

function numbersRequest(actor: ActorData): Text {
  const { profiles, skills } = crafterRecord.read(actor);
  const typed = rulesets().flatMap(({ id, profile }) =>
    profile.flatMap((field) => {
      const value = profiles[id]?.[field.name];
      return value === undefined
        ? []
        : text("approval.rating", { field: field.label, value: shownValue(field, value) });
    }),
  );
  const named = skills.map(({ name, target }) => text("approval.rating", { field: name, value: target }));
  return text("request.crafter", { name: actor.name, numbers: { list: [...named, ...typed] } });
}

/** Why the GM must agree to the thing itself, whoever makes it. */
export function productRequests(
  env: Env,
  lead: string,
  jobInput: JobInput,
  source: SourceItem | undefined,
  { ruleset, quote }: QuotedJob,
): Text[] {
  return [
    ...(approvalOf(env, ruleset) === "never" ? [] : [text("request.always", { ruleset: ruleset.name })]),
    ...(source && jobInput.task === "craft" ? itemRequests(env, source) : []),
    ...(quote.ok ? [...quote.requests, ...allowanceRequests(env, lead, ruleset.id, quote)] : []),
    ...(source ? reliedOn(source).flatMap((item) => whyUnverified(env, item)) : []),
  ];
}

export function crewRequests(env: Env, lead: string, { jobContext }: QuotedJob): Text[] {
  return withUnconfirmedNumbers(env, [lead, ...jobContext.crew.map(({ uuid }) => uuid)]).map(numbersRequest);
}

/** Why a player's start must wait for the GM. */
export function requestsFor(
  env: Env,
  user: UserData,
  lead: string,
  jobInput: JobInput,
  source: SourceItem | undefined,
  quotedJob: QuotedJob,
): Text[] {
  if (user.isGM) return [];
  const { ruleset } = quotedJob;
  const making = jobInput.task === "craft";
  const foreign =
    making && source && ruleset.id !== usualRuleset(env, source) && optionsOf(env).otherRulesets === "ask";
  return [
    ...productRequests(env, lead, jobInput, source, quotedJob),
    ...renamedIn(env, lead, startNeedsFor(jobInput, source, quotedJob)).map((item) => renamedRequest(env, item)),
    ...(foreign ? [text("request.ruleset", { ruleset: ruleset.name })] : []),
    ...changedByHand(env, user, lead, jobInput, source, quotedJob),
    ...crewRequests(env, lead, quotedJob),
  ];
}
