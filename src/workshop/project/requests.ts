import { same } from "../../ledger/paths";
import type { Field } from "../../rules/field";
import type { Job } from "../../rules/ruleset";
import { text, type Json, type Text, type Value } from "../../rules/text";
import { actorOf, type Env } from "../env";
import { isVouchedFor } from "../granting";
import { isGranted } from "../grants";
import { approvalOf, optionsOf } from "../options";
import type { UserData } from "../world";
import { appraise, usualRuleset, type Appraisal } from "./appraise";
import type { Source } from "./source";
import type { Spec } from "./spec";

/** Why the GM must agree to this item, whatever the player chose. */
function itemRequests(env: Env, { facts }: Source): Text[] {
  const { policy, askMagic, askTrade } = optionsOf(env);
  if (policy !== "priced") return [];
  const humble = facts.consumable && facts.rarity === "common";
  return [
    ...(askMagic && facts.magic && !humble ? [text("request.magic")] : []),
    ...(askTrade && facts.tradeGood ? [text("request.trade")] : []),
  ];
}

/** A player can edit their own items, so those are believed only where they agree with their source. */
function copyRequests({ facts, original }: Source, making: boolean): Text[] {
  if (!original) return original === null && making ? [text("request.noSource")] : [];
  const figures = { own: { money: facts.price ?? 0 }, source: { money: original.price ?? 0 } };
  const alike =
    facts.rarity === original.rarity && facts.magic === original.magic && facts.tradeGood === original.tradeGood;
  return [
    ...(facts.price === original.price ? [] : [text("request.ownPrice", figures)]),
    ...(alike || !making ? [] : [text("request.ownRarity")]),
  ];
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
