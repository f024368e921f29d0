import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { actorOf, mustBeItself, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { Spec } from "../../model/records/spec";
import type { Job, Quote, Refusal, Ruleset } from "../../rules/contract/ruleset";
import { replacedBill, valuesFor } from "../blueprints/values";
import { coinOf } from "../inventory/coin";
import { cannotWork } from "../inventory/stash";
import { conditionOf } from "../items/condition";
import { hitPointRuleset } from "../items/hit-points";
import { documentsFor, tooManyDocuments } from "../items/limit";
import { checkFirst } from "../items/owed";
import { givenProblems } from "../settings/job-fields";
import { mustBeOffered } from "../settings/offered";
import { optionsOf, rulesetOf, settingsOf } from "../settings/options";
import { mustKnowOf } from "../users/known-actors";
import { composed } from "./compose";
import { subjectOf } from "./facts";
import { jobOf, type Basis } from "./job";
import { mustBeKnown, productItem, recipeFor, suppliedBase, type Original } from "./source";

/** A job, worked out and quoted. The dialog, the catalogue and the start command all see the same one. */
export interface Appraisal {
  ruleset: Ruleset;
  basis: Basis;
  job: Job;
  quote: Quote | Refusal;
}

export function usualRuleset(env: Env, source: Original | undefined): string {
  return source?.blueprint?.ruleset || optionsOf(env).ruleset;
}

/** A blueprint's price is for one item, and a job's for all that one order yields. */
function blueprintValues(ruleset: Ruleset, source: Original | undefined, making: boolean): Values {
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

function crewProblems(env: Env, ruleset: Ruleset, lead: string, crew: Basis["crew"], job: Job): Text[] {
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
export function quoteBasis(env: Env, ruleset: Ruleset, lead: string, asked: Basis, overrule: boolean): Appraisal {
  const wrong = givenProblems(ruleset, asked.given);
  const sound = Object.entries(asked.given).filter(
    ([name, value]) => !wrong.length || !givenProblems(ruleset, { [name]: value }).length,
  );
  const basis = { ...asked, given: Object.fromEntries(sound) };
  if (basis.crew.some(({ role }) => !role)) {
    const usual = ruleset.roles(jobOf(env, ruleset, lead, basis))[0]?.id ?? "";
    basis.crew = basis.crew.map(({ uuid, role }) => ({ uuid, role: role || usual }));
  }
  const job = { ...jobOf(env, ruleset, lead, basis), ...(overrule ? { overrule } : {}) };
  const quote = ruleset.quote(job, basis.settings);
  const problems = [...wrong, ...crewProblems(env, ruleset, lead, basis.crew, job)];
  if (!problems.length) return { ruleset, basis, job, quote };
  return { ruleset, basis, job, quote: { ok: false, reasons: [...problems, ...(quote.ok ? [] : quote.reasons)] } };
}

/** Why the carried items that are worked on cannot be: there are too few, or a check is owed first. */
function unworkable(env: Env, spec: Spec, source: Original, quote: Quote | Refusal): Text[] {
  const worked = spec.task === "craft" ? [suppliedBase(source), source.made?.enchanting?.from] : [source.item];
  const wanted = quote.ok ? quote.quantity * recipeFor(spec, source).yield : 0;
  return worked.flatMap((item) => {
    if (!item) return [];
    const count = env.system.facts(item)?.quantity ?? 0;
    return checkFirst(env, item) ?? (wanted > count ? text("workshop.tooFew", { name: item.source.name, count }) : []);
  });
}

function tooManyMade(env: Env, spec: Spec, source: Original, quote: Quote | Refusal): Text[] {
  if (spec.task !== "craft" || !quote.ok || suppliedBase(source)) return [];
  const { yield: each, outputs = [] } = recipeFor(spec, source);
  const made = [
    { parts: [productItem(source), ...(source.contents ?? [])], count: each },
    ...outputs.map(({ uuid, count }) => ({ parts: [env.world.peek(uuid) ?? []].flat(), count })),
  ];
  return tooManyDocuments(
    made.reduce((sum, { parts, count }) => sum + documentsFor(env, parts, count * quote.quantity), 0),
  );
}

/** The options that buy a better or a worse product, which show by the materials that they take. */
export function qualityFields({ ruleset, job, basis }: Appraisal): string[] {
  const billAt = (name: string, value: string): number[] => {
    const quote = ruleset.quote({ ...job, [name]: value, overrule: true }, basis.settings);
    return quote.ok ? [quote.materials] : [];
  };
  return ruleset.fields(job).flatMap(({ name, from, options = [] }) => {
    const bills = from === "choice" ? options.flatMap(({ value }) => billAt(name, value)) : [];
    return new Set(bills).size > 1 ? name : [];
  });
}

/** An item that is enchanted in place keeps its quality, so aiming lower must not make the work cheaper. */
function atUsualQuality(env: Env, lead: string, asked: Appraisal): Appraisal {
  const { ruleset, basis, job } = asked;
  const ignored = qualityFields(asked);
  const given = Object.fromEntries(Object.entries(basis.given).filter(([name]) => !ignored.includes(name)));
  return quoteBasis(env, ruleset, lead, { ...basis, given }, job.overrule === true);
}

/** A ruleset takes a set cost as the whole bill, but a blueprint's is for one order, as its ingredients are. */
function forEachOrder(env: Env, lead: string, appraisal: Appraisal): Appraisal {
  const { ruleset, basis, job, quote } = appraisal;
  const cost = Number(basis.given.fixedMaterials);
  if (!cost || !quote.ok || quote.quantity === 1) return appraisal;
  const given = { ...basis.given, fixedMaterials: Number((cost * quote.quantity).toFixed(8)) };
  return quoteBasis(env, ruleset, lead, { ...basis, given }, job.overrule === true);
}

/** The bill is asked for in coins this many times smaller. */
const MAGNIFIED = 1000;

/** The materials before they are rounded up to a whole coin. */
export function exactMaterials({ ruleset, job, basis, quote }: Appraisal & { quote: Quote }): number {
  const fine = ruleset.quote({ ...job, coin: basis.coin / MAGNIFIED }, basis.settings);
  return (fine.ok ? fine : quote).materials;
}

export function appraise(env: Env, user: UserData, lead: string, spec: Spec, loaded: Original | undefined): Appraisal {
  const making = spec.task === "craft";
  const source = loaded && composed(env, user, lead, spec, loaded);
  mustBeItself(env, lead);
  for (const { uuid } of spec.crew) mustKnowOf(env, user, uuid);
  if (source) mustBeKnown(env, user, lead, source, making);
  if (!making && !source?.item.actor) refuse("workshop.notOwned");
  if (!making && source?.made) refuse("workshop.notAThing", { name: source.item.source.name });
  const bySystem = spec.task === "repair" && source ? hitPointRuleset(env, source.item, spec.ruleset) : undefined;
  const condition = !making && source && !bySystem ? conditionOf(env, source.item) : undefined;
  const ruleset = bySystem ?? condition?.ruleset ?? rulesetOf(spec.ruleset || usualRuleset(env, source));
  mustBeOffered(env.system, ruleset);
  if (!ruleset.tasks.includes(spec.task)) refuse("workshop.noSuchTask", { ruleset: ruleset.name });
  if (ruleset.needsItem && !source) refuse("workshop.needsItem", { ruleset: ruleset.name });

  const given = { ...blueprintValues(ruleset, source, making), ...spec.given };
  const basis: Basis = {
    task: spec.task,
    coin: coinOf(env),
    settings: settingsOf(env, ruleset),
    item: source && productItem(source),
    subject: source ? subjectOf(env, ruleset, source) : null,
    recipe: recipeFor(spec, source),
    condition: condition?.values,
    crew: spec.crew,
    given,
  };
  const quoted = quoteBasis(env, ruleset, lead, basis, spec.overrule && user.isGM);
  const asked = "fixedMaterials" in spec.given ? quoted : forEachOrder(env, lead, quoted);
  const appraisal = suppliedBase(source) ? atUsualQuality(env, lead, asked) : asked;
  const { quote } = appraisal;
  const unreadable = source?.facts.priceProblem;
  if (!quote.ok && unreadable && !given.price) quote.reasons.unshift(unreadable);
  const reasons = source
    ? (source.problems ?? [...unworkable(env, spec, source, quote), ...tooManyMade(env, spec, source, quote)])
    : [];
  return reasons.length ? { ...appraisal, quote: { ok: false, reasons } } : appraisal;
}
