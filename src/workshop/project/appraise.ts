import { same } from "../../ledger/paths";
import type { Field } from "../../rules/field";
import type { Job, Quote, Refusal, Ruleset } from "../../rules/ruleset";
import { refuse, text, type Json, type Text, type Value, type Values } from "../../rules/text";
import { readFields } from "../../rules/values";
import { isVouchedFor } from "../crafter/crafter";
import { actorOf, type Env } from "../env";
import { coinOf } from "../goods/coin";
import { isGranted } from "../grants";
import { conditionOf } from "../items/condition";
import { approvalOf, optionsOf, rulesetOf, settingsOf } from "../options";
import type { UserData } from "../world";
import { jobOf, withTargets, type Basis } from "./job";
import { copyRequests, itemRequests, mustBeKnown, type Source } from "./source";
import type { Spec } from "./spec";

/** A job, worked out and quoted. The dialog, the catalogue and the start command all see the same one. */
export interface Appraisal {
  ruleset: Ruleset;
  basis: Basis;
  job: Job;
  quote: Quote | Refusal;
}

function usualRuleset(env: Env, source: Source | undefined): string {
  return source?.blueprint?.ruleset || optionsOf(env).ruleset;
}

/** What is wrong with some job fields, as given. */
export function givenProblems(ruleset: Ruleset, given: Values): Text[] {
  const fields = ruleset.fields();
  const unknown = Object.keys(given).filter((name) => !fields.some((field) => field.name === name));
  const { problems } = readFields(
    fields,
    withTargets(ruleset, given, () => 0),
  );
  return [...unknown.map((name) => text("workshop.noSuchField", { name, ruleset: ruleset.name })), ...problems];
}

/** The blueprint's values for the fields that this ruleset has. Its price is for one item, however many come at once. */
function blueprintValues(ruleset: Ruleset, source: Source | undefined, making: boolean): Values {
  const { fields = {}, yield: each = 1 } = source?.blueprint ?? {};
  const known = ruleset.fields().filter(({ name, from }) => name in fields && (making || from !== "choice"));
  const values = Object.fromEntries(known.map(({ name }) => [name, fields[name] ?? null]));
  const price = values.price ?? source?.facts.price;
  return making && each > 1 && typeof price === "number"
    ? { ...values, price: Number((price * each).toFixed(8)) }
    : values;
}

function crewProblems(env: Env, ruleset: Ruleset, lead: string, crew: Basis["crew"], job: Job): Text[] {
  const roles = ruleset.roles(job).map(({ id }) => id);
  return crew.flatMap(({ uuid, role }, index) => {
    const { name } = actorOf(env, uuid);
    if (uuid === lead || crew.findIndex((other) => other.uuid === uuid) < index)
      return text("workshop.twiceInCrew", { name });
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

export function appraise(env: Env, user: UserData, lead: string, spec: Spec, source: Source | undefined): Appraisal {
  const making = spec.task === "craft";
  if (source) mustBeKnown(env, user, lead, source, making);
  if (!making && !source?.item.actor) refuse("workshop.notOwned");
  const condition = !making && source ? conditionOf(env, source.item) : undefined;
  const ruleset = condition?.ruleset ?? rulesetOf(spec.ruleset || usualRuleset(env, source));
  if (!ruleset.tasks.includes(spec.task)) refuse("workshop.noSuchTask", { ruleset: ruleset.name });
  if (ruleset.needsItem && !source) refuse("workshop.needsItem", { ruleset: ruleset.name });

  const given = { ...blueprintValues(ruleset, source, making), ...spec.given };
  const {
    price = null,
    rarity = "common",
    category = "gear",
    consumable = false,
    heavy,
    size,
    ml,
  } = source?.facts ?? {};
  const basis: Basis = {
    task: spec.task,
    coin: coinOf(env),
    settings: settingsOf(env, ruleset),
    item: source?.item,
    subject: source ? { price, rarity, category, consumable, heavy, size, ml } : null,
    condition: condition?.values,
    crew: spec.crew,
    given,
  };
  const appraisal = quoteBasis(env, ruleset, lead, basis, spec.overrule && user.isGM);
  const { quote } = appraisal;
  const unreadable = source?.facts.priceProblem;
  if (!quote.ok && unreadable && !given.price) quote.reasons.unshift(unreadable);
  if (quote.ok && !making && source && quote.quantity > source.facts.quantity) {
    appraisal.quote = {
      ok: false,
      reasons: [text("workshop.tooFew", { name: source.item.source.name, count: source.facts.quantity })],
    };
  }
  return appraisal;
}

export function shownValue({ type, options }: Field, value: Json | undefined): Value {
  if (value === null || value === undefined) return text("workshop.blank");
  if (typeof value === "boolean") return text(value ? "workshop.yes" : "workshop.no");
  if (typeof value === "number") return type === "money" ? { money: value } : value;
  if (typeof value === "string") return options?.find((option) => option.value === value)?.label ?? value;
  const part = (entry: Json): string =>
    entry && typeof entry === "object"
      ? Object.values(entry)
          .filter((word) => typeof word !== "boolean")
          .join(" ")
      : String(entry);
  return { list: Object.values(value).map(part) };
}

export function changedFigures(fields: Field[], job: Job, before: Job): Text[] {
  return fields
    .filter(({ name }) => !same(job[name], before[name]))
    .map((field) => {
      const [from, to] = [shownValue(field, before[field.name]), shownValue(field, job[field.name])];
      return text("request.changed", { field: field.label, from, to });
    });
}

/** The figures that are not a player's to choose, and that were set to other than what the world says. */
export function changedByHand(
  env: Env,
  user: UserData,
  lead: string,
  spec: Spec,
  source: Source | undefined,
  { ruleset, job }: Appraisal,
): Text[] {
  const choices = new Set(ruleset.fields().flatMap(({ name, from }) => (from === "choice" ? name : [])));
  const chosen = Object.entries(spec.given).filter(([name]) => choices.has(name));
  if (chosen.length === Object.keys(spec.given).length) return [];
  const plain = appraise(env, user, lead, { ...spec, given: Object.fromEntries(chosen) }, source).job;
  return changedFigures(
    ruleset.fields().filter(({ name }) => name in spec.given && !choices.has(name)),
    job,
    plain,
  );
}

/** Why a player's start must wait for the GM. */
export function requestsFor(
  env: Env,
  user: UserData,
  lead: string,
  spec: Spec,
  source: Source | undefined,
  appraisal: Appraisal,
): Text[] {
  if (user.isGM) return [];
  const { ruleset, quote, basis } = appraisal;
  const making = spec.task === "craft";
  const allowed = source && isGranted(env, "allowed", source.key);
  const foreign =
    making && source && ruleset.id !== usualRuleset(env, source) && optionsOf(env).otherRulesets === "ask";
  const unseen = [lead, ...basis.crew.map(({ uuid }) => uuid)]
    .map((uuid) => actorOf(env, uuid))
    .filter((actor) => !isVouchedFor(env, actor));
  return [
    ...(approvalOf(env, ruleset) === "never" ? [] : [text("request.always", { ruleset: ruleset.name })]),
    ...(allowed ? [] : [...(source && making ? itemRequests(env, source) : []), ...(quote.ok ? quote.requests : [])]),
    ...(source ? copyRequests(source, making).filter(({ key }) => !allowed || key !== "request.noSource") : []),
    ...(foreign ? [text("request.ruleset", { ruleset: ruleset.name })] : []),
    ...changedByHand(env, user, lead, spec, source, appraisal),
    ...unseen.map(({ name }) => text("request.crafter", { name })),
  ];
}

export function rulesetObstacles(env: Env, spec: Spec, source: Source | undefined, { id, name }: Ruleset): Text[] {
  const barred =
    spec.task === "craft" && source && id !== usualRuleset(env, source) && optionsOf(env).otherRulesets === "no";
  return barred ? [text("workshop.rulesetBarred", { ruleset: name })] : [];
}
