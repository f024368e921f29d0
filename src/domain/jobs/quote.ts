import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { actorOf, mustBeItself, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { JobInput } from "../../model/records/job-input";
import type { JobField } from "../../rules/contract/field";
import type { Job, Quote, Refusal, Ruleset } from "../../rules/contract/ruleset";
import { replacedBill, valuesFor } from "../blueprints/values";
import { coinOf } from "../inventory/coin";
import { cannotWork } from "../inventory/stash";
import { isGathered, isWrittenOut } from "../items/blueprint-for";
import { conditionOf } from "../items/condition";
import { hitPointRuleset } from "../items/hit-points";
import { documentsFor, tooManyDocuments } from "../items/limit";
import { faceOf } from "../items/marks";
import { checkFirst } from "../items/owed";
import { givenProblems } from "../settings/job-fields";
import { mustBeOffered } from "../settings/offered";
import { optionsOf, rulesetOf, settingsOf } from "../settings/options";
import { mustKnowOf } from "../users/known-actors";
import { composed } from "./compose";
import { subjectOf } from "./facts";
import { jobOf, type JobContext } from "./job";
import { mustBeKnown, productItem, recipeFor, suppliedBase, type SourceItem } from "./source-item";

/** A job, worked out and quoted. The dialog, the catalogue and the start command all see the same one. */
export interface QuotedJob {
  ruleset: Ruleset;
  jobContext: JobContext;
  job: Job;
  quote: Quote | Refusal;
}

export function usualRuleset(env: Env, source: SourceItem | undefined): string {
  return source?.blueprint?.ruleset || optionsOf(env).ruleset;
}

/** A blueprint's price is for one item, and a job's for all that one order yields. */
function blueprintValues(ruleset: Ruleset, source: SourceItem | undefined, making: boolean): Values {
  const values: Values = {
    ...(making && replacedBill(source?.blueprint, ruleset)),
    ...valuesFor(source?.blueprint, ruleset, making),
  };

  const each = source?.blueprint?.yield ?? 1;
  const price = values.price ?? source?.facts.price;
  const isPriced =
    typeof price === "number" && making && each > 1 && ruleset.fields().some(({ name }) => name === "price");
  return isPriced ? { ...values, price: Number((price * each).toFixed(8)) } : values;
}

function crewProblems(env: Env, ruleset: Ruleset, lead: string, crew: JobContext["crew"], job: Job): Text[] {
  const roles = ruleset.roles(job).map(({ id }) => id);
  return crew.flatMap(({ uuid, role }, index) => {
    const { name } = actorOf(env, uuid);
    if (uuid === lead || crew.findIndex((other) => other.uuid === uuid) < index)
      return text("workshop.twiceInCrew", { name });
    if (cannotWork(env, uuid).length) return cannotWork(env, uuid);
    return roles.includes(role) ? [] : text("workshop.noSuchRole", { name });
  });
}

/** Works the job out and quotes it. A member with no role takes the usual one. */
export function quoteJob(env: Env, ruleset: Ruleset, lead: string, asked: JobContext, overrule: boolean): QuotedJob {
  const wrong = givenProblems(ruleset, asked.given);
  const sound = Object.entries(asked.given).filter(
    ([name, value]) => !wrong.length || !givenProblems(ruleset, { [name]: value }).length,
  );
  const jobContext = { ...asked, given: Object.fromEntries(sound) };
  if (jobContext.crew.some(({ role }) => !role)) {
    const usual = ruleset.roles(jobOf(env, ruleset, lead, jobContext))[0]?.id ?? "";
    jobContext.crew = jobContext.crew.map(({ uuid, role }) => ({ uuid, role: role || usual }));
  }
  const job = { ...jobOf(env, ruleset, lead, jobContext), ...(overrule ? { overrule } : {}) };
  const quote = ruleset.quote(job, jobContext.settings);
  const problems = [...wrong, ...crewProblems(env, ruleset, lead, jobContext.crew, job)];
  if (!problems.length) return { ruleset, jobContext, job, quote };
  return { ruleset, jobContext, job, quote: { ok: false, reasons: [...problems, ...(quote.ok ? [] : quote.reasons)] } };
}

/** Why the carried items that are worked on cannot be: there are too few, or a check is owed first. */
function unworkable(env: Env, jobInput: JobInput, source: SourceItem, quote: Quote | Refusal): Text[] {
  const worked = jobInput.task === "craft" ? [suppliedBase(source), source.made?.enchanting?.from] : [source.item];
  const wanted = quote.ok ? quote.quantity * recipeFor(jobInput, source).yield : 0;
  return worked.flatMap((item) => {
    if (!item) return [];
    const count = env.system.facts(item)?.quantity ?? 0;
    return checkFirst(env, item) ?? (wanted > count ? text("workshop.tooFew", { name: item.source.name, count }) : []);
  });
}

function tooManyMade(env: Env, jobInput: JobInput, source: SourceItem, quote: Quote | Refusal): Text[] {
  if (jobInput.task !== "craft" || !quote.ok || suppliedBase(source)) return [];
  const { yield: each, outputs = [] } = recipeFor(jobInput, source);
  const made = [
    { parts: [productItem(source), ...(source.contents ?? [])], count: each },
    ...outputs.map(({ uuid, count }) => ({ parts: [env.world.peek(uuid) ?? []].flat(), count })),
  ];
  return tooManyDocuments(
    made.reduce((sum, { parts, count }) => sum + documentsFor(env, parts, count * quote.quantity), 0),
  );
}

/** Herbs, ores and monster parts are made only by a blueprint that says how. */
function onlyFound(env: Env, user: UserData, { task, overrule }: JobInput, { item, blueprint }: SourceItem): Text[] {
  const isBarred =
    task === "craft" && !(overrule && user.isGM) && isGathered(env, item) && !isWrittenOut(env, blueprint);
  return isBarred ? [text("gather.onlyFound", { name: faceOf(env, item).name })] : [];
}

/** The fields that aim at a better or a worse product. */
export function qualityFields({ ruleset, job }: QuotedJob): JobField[] {
  return ruleset.fields(job).filter(({ setsQuality }) => setsQuality);
}

/** An item that is enchanted in place keeps its quality, so aiming lower must not make the work cheaper. */
function atUsualQuality(env: Env, lead: string, asked: QuotedJob): QuotedJob {
  const { ruleset, jobContext, job } = asked;
  const ignored = qualityFields(asked).map(({ name }) => name);
  const given = Object.fromEntries(Object.entries(jobContext.given).filter(([name]) => !ignored.includes(name)));
  return quoteJob(env, ruleset, lead, { ...jobContext, given }, job.overrule === true);
}

/** A ruleset takes a set cost as the whole bill, but a blueprint's is for one order, as its ingredients are. */
function forEachOrder(env: Env, lead: string, quotedJob: QuotedJob): QuotedJob {
  const { ruleset, jobContext, job, quote } = quotedJob;
  const cost = Number(jobContext.given.fixedMaterials);
  if (!cost || !quote.ok || quote.quantity === 1) return quotedJob;
  const given = { ...jobContext.given, fixedMaterials: Number((cost * quote.quantity).toFixed(8)) };
  return quoteJob(env, ruleset, lead, { ...jobContext, given }, job.overrule === true);
}

/** The bill is asked for in coins this many times smaller. */
const MAGNIFIED = 1000;

/** The materials before they are rounded up to a whole coin. */
export function exactMaterials({ ruleset, job, jobContext, quote }: QuotedJob & { quote: Quote }): number {
  const fine = ruleset.quote({ ...job, coin: jobContext.coin / MAGNIFIED }, jobContext.settings);
  return (fine.ok ? fine : quote).materials;
}

export function quoteInput(
  env: Env,
  user: UserData,
  lead: string,
  jobInput: JobInput,
  loaded: SourceItem | undefined,
): QuotedJob {
  const making = jobInput.task === "craft";
  const source = loaded && composed(env, user, lead, jobInput, loaded);
  mustBeItself(env, lead);
  for (const { uuid } of jobInput.crew) mustKnowOf(env, user, uuid);
  if (source) mustBeKnown(env, user, lead, source, making);
  if (!making && !source?.item.actor) refuse("workshop.notOwned");
  if (!making && source?.made) refuse("workshop.notAThing", { name: source.item.source.name });
  const bySystem =
    jobInput.task === "repair" && source ? hitPointRuleset(env, source.item, jobInput.ruleset) : undefined;
  const condition = !making && source && !bySystem ? conditionOf(env, source.item) : undefined;
  const ruleset = bySystem ?? condition?.ruleset ?? rulesetOf(jobInput.ruleset || usualRuleset(env, source));
  mustBeOffered(env.system, ruleset);
  if (!ruleset.tasks.includes(jobInput.task)) refuse("workshop.noSuchTask", { ruleset: ruleset.name });
  if (ruleset.needsItem && !source) refuse("workshop.needsItem", { ruleset: ruleset.name });

  const given = { ...blueprintValues(ruleset, source, making), ...jobInput.given };
  const jobContext: JobContext = {
    task: jobInput.task,
    coin: coinOf(env),
    settings: settingsOf(env, ruleset),
    item: source && productItem(source),
    subject: source ? subjectOf(env, ruleset, source) : null,
    recipe: recipeFor(jobInput, source),
    condition: condition?.values,
    crew: jobInput.crew,
    given,
  };
  const quoted = quoteJob(env, ruleset, lead, jobContext, jobInput.overrule && user.isGM);
  const asked = "fixedMaterials" in jobInput.given ? quoted : forEachOrder(env, lead, quoted);
  const quotedJob = suppliedBase(source) ? atUsualQuality(env, lead, asked) : asked;
  const { quote } = quotedJob;
  const unreadable = source?.facts.priceProblem;
  if (!quote.ok && unreadable && !given.price) quote.reasons.unshift(unreadable);
  const reasons = source
    ? (source.problems ?? [
        ...onlyFound(env, user, jobInput, source),
        ...unworkable(env, jobInput, source, quote),
        ...tooManyMade(env, jobInput, source, quote),
      ])
    : [];
  return reasons.length ? { ...quotedJob, quote: { ok: false, reasons } } : quotedJob;
}
