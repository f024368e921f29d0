import * as v from "valibot";
import { same, type Values } from "../../../core/json";
import { roundUp, toCoins } from "../../../core/numbers";
import { refuse, Refused } from "../../../core/refusal";
import { text, type Text } from "../../../core/text";
import { actorOf, type Env } from "../../../model/ports/env";
import type { ItemData, UserData } from "../../../model/ports/world";
import type { Artisan } from "../../../model/records/place";
import { Spec } from "../../../model/records/spec";
import type { JobField } from "../../../rules/contract/field";
import type { Ask, Input, Quote, Ruleset } from "../../../rules/contract/ruleset";
import { readFields } from "../../../rules/contract/values";
import { ownRuleset, placeRuleset } from "../../../rules/registry";
import { valuesFor } from "../../blueprints/values";
import { coinOf, money } from "../../inventory/coin";
import { lacksRecipe } from "../../items/blueprint-for";
import { needsRepair, repairsHitPoints } from "../../items/hit-points";
import { faceOf } from "../../items/marks";
import { appraise, qualityFields, quoteBasis, type Appraisal } from "../../jobs/appraise";
import { batchField, plannedMinutes, type Quoted } from "../../jobs/figures";
import { inCombat } from "../../jobs/needs";
import { itemObstacles } from "../../jobs/obstacles";
import { productRequests } from "../../jobs/requests";
import { mustBeKnown, originalFrom, suppliedBase, type Original } from "../../jobs/source";
import { isGranted } from "../../settings/grants";
import { offeredRulesets } from "../../settings/offered";
import { optionsOf } from "../../settings/options";
import { ANY_GM } from "../../users/users";

/** A ruleset whose work never ends must not hold up the passing of days. */
const MOST_STEPS = 10_000;

/** The job fields by which a blueprint sets a check of its own. */
const CHECK_FIELDS = ["fixedDifficulty", "dc", "dr", "skill", "skills"];

/** Where the rules ask for no materials, a repair costs this share of the item's price. */
const REPAIR_SHARE = 0.1;

/** What any artisan's price and time are worked out from. */
export interface Errand {
  /** The job as the world's ruleset has it, for someone who meets all its requirements. */
  usual: Quoted;
  /** In the main currency, before the markup. */
  cost: number;
  /** What the work itself takes, which no discount goes below. */
  least: number;
  days: number;
  obstacles: Text[];
  requests: Text[];
}

/** An artisan needs no recipe, so rules that go by the price say how long they take. */
function rulesetByPrice({ system }: Env): string {
  const offered = offeredRulesets(system).filter(({ needsBlueprint }) => !needsBlueprint);
  return (offered.find((ruleset) => ruleset === ownRuleset(system.id)) ?? offered[0])?.id ?? "";
}

/** Quality, pace and the like are the artisan's business. The customer says only how many. */
function usualJob(env: Env, lead: string, spec: Spec, source: Original): Quoted {
  const ruleset = spec.task === "craft" && lacksRecipe(env, source.blueprint) ? rulesetByPrice(env) : "";
  const plain = { ...spec, ruleset, crew: [], given: {}, overrule: true };
  const { name = "" } = batchField(appraise(env, ANY_GM, lead, plain, source)) ?? {};
  const count = spec.given[name];
  const usual = appraise(env, ANY_GM, lead, { ...plain, given: count === undefined ? {} : { [name]: count } }, source);
  if (!usual.quote.ok) throw new Refused(usual.quote.reasons);
  return { ...usual, quote: usual.quote };
}

function listPrice({ blueprint, facts }: Original): number {
  const each = Number(blueprint?.fields.price ?? facts.price);
  return each ? each * (blueprint?.yield ?? 1) : refuse("commission.noPrice");
}

/** What an artisan would get round, and the GM may have meant to be hard. */
function ownRequests(env: Env, { key, blueprint, facts }: Original, { ruleset, quote }: Quoted): Text[] {
  if (isGranted(env, "allowed", key)) return [];
  const isWaived = quote.lines.some(({ waived }) => waived);
  const written = valuesFor(blueprint, ruleset, true);
  return [
    ...(blueprint?.ingredients.length || blueprint?.tools.length ? [text("request.artisanSupplies")] : []),
    ...(CHECK_FIELDS.some((name) => name in written) ? [text("request.artisanCheck")] : []),
    ...(facts.rarity !== "common" && isWaived ? [text("request.artisanRare")] : []),
    ...(facts.magic && (optionsOf(env).askMagic || isWaived) ? [text("request.magic")] : []),
  ];
}

/** The customer's choices of a better or worse product, which the artisan would not follow. */
function unusualChoices({ task, given }: Spec, usual: Quoted): Text[] {
  const { ruleset, job, basis, quote } = usual;
  const chosen = ruleset
    .fields(job)
    .filter(({ name, from }) => from === "choice" && name in given && !same(given[name], job[name]));
  const changesProduct = ({ name }: JobField): boolean => {
    const other = ruleset.quote({ ...job, [name]: given[name] ?? null }, basis.settings);
    return qualityFields(usual).includes(name) || (other.ok && other.materials !== quote.materials);
  };
  return task === "craft"
    ? chosen.filter(changesProduct).map(({ label }) => text("commission.usualOnly", { field: label }))
    : [];
}

function repairPrice({ facts }: Original, { materials, fees, quantity }: Quote): number {
  return materials + fees || (facts.price ?? refuse("commission.noPrice")) * quantity * REPAIR_SHARE;
}

function mustBeAnErrand(env: Env, user: UserData, lead: string, spec: Spec, source: Original): void {
  const making = spec.task === "craft";
  mustBeKnown(env, user, lead, source, making);
  if (source.problems) throw new Refused(source.problems);
  const isPersonal = source.made && (!source.made.enchanting || suppliedBase(source) || source.made.enchanting.from);
  if (spec.task === "improve" || isPersonal) refuse("commission.notThis");
  if (making) return;
  if (source.item.actor !== lead) refuse("product.notLeads", { name: actorOf(env, lead).name });
  if (!needsRepair(env, source.item)) refuse("commission.nothingToRepair", { name: faceOf(env, source.item).name });
}

export function errandFor(env: Env, user: UserData, lead: string, spec: Spec, source: Original): Errand {
  mustBeAnErrand(env, user, lead, spec, source);
  const making = spec.task === "craft";
  const usual = usualJob(env, lead, spec, source);
  const { ruleset, job, basis, quote } = usual;
  const requests = [
    ...productRequests(env, lead, spec, source, usual),
    ...(making ? ownRequests(env, source, usual) : []),
  ];
  const least = making ? quote.materials + quote.fees : 0;
  return {
    usual,
    cost: making ? Math.max(least, listPrice(source) * quote.quantity) : repairPrice(source, quote),
    least,
    days: Math.max(1, roundUp(plannedMinutes(usual) / ruleset.dayMinutes(job, basis.settings))),
    obstacles: [...inCombat(env, [lead]), ...itemObstacles(env, lead, spec, source), ...unusualChoices(spec, usual)],
    requests: user.isGM
      ? []
      : requests.filter((one, index) => requests.findIndex((other) => same(one, other)) === index),
  };
}

/** In the main currency, a whole number of coins. */
export function feeFor(env: Env, { cost, least }: Errand, { markup }: Artisan): number {
  return money(env, toCoins(Math.max(least, (cost * (100 + markup)) / 100), coinOf(env))).money;
}

export function appraiseCommission(env: Env, lead: string, errand: Errand, artisan: Artisan): Appraisal {
  const { basis, quote } = errand.usual;
  const ruleset = placeRuleset("commission");
  const given = { fee: feeFor(env, errand, artisan), dueIn: errand.days, ordered: quote.quantity };
  const settings = readFields(ruleset.settings, basis.settings).values;
  return quoteBasis(env, ruleset, lead, { ...basis, settings, recipe: undefined, given }, false);
}

function plainAnswer(ask: Ask): Input {
  if (ask.kind === "choice") return { kind: "choice", ask, value: ask.usual };
  if (ask.kind !== "roll") return { kind: ask.kind, ask, minutes: ask.minutes };
  return { kind: "roll", ask, outcome: { id: ask.outcomes.find(({ tone }) => tone === "good")?.id ?? "" } };
}

/** The condition that a repair comes to when every check is a plain success. Hit Points are restored in full. */
export function repairedBy(
  env: Env,
  lead: string,
  item: ItemData,
  rulesetId: string,
): { ruleset: Ruleset; values: Values } {
  const spec = v.parse(Spec, { item: item.uuid, task: "repair", ruleset: rulesetId, overrule: true });
  const { ruleset, job, basis, quote } = appraise(env, ANY_GM, lead, spec, originalFrom(env, item));
  if (!quote.ok) throw new Refused(quote.reasons);
  if (repairsHitPoints(ruleset)) return { ruleset, values: { hitPointChange: Number.MAX_SAFE_INTEGER } };

  let state = ruleset.start(job, basis.settings);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const [ask] = ruleset.asks(state, job, basis.settings);
    if (!ask) break;
    const stepped = ruleset.step(state, plainAnswer(ask), job, basis.settings);
    const delivery = stepped.effects.find((effect) => effect.kind === "deliver");
    if (delivery) return { ruleset, values: delivery.condition };
    state = stepped.state;
  }
  return refuse("commission.notThis");
}
