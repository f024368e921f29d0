import * as v from "valibot";
import { same, type Values } from "../../../core/json";
import { roundUp, toCoins } from "../../../core/numbers";
import { refuse, Refused } from "../../../core/refusal";
import { text, type Text } from "../../../core/text";
import { actorOf, type Env } from "../../../model/ports/env";
import type { ItemData, UserData } from "../../../model/ports/world";
import { JobInput } from "../../../model/records/job-input";
import type { Artisan } from "../../../model/records/place";
import type { Ask, Input, Quote, Ruleset } from "../../../rules/contract/ruleset";
import { readFields } from "../../../rules/contract/values";
import { placeRuleset } from "../../../rules/registry";
import { valuesFor } from "../../blueprints/values";
import { coinOf, money } from "../../inventory/coin";
import { lacksRecipe } from "../../items/blueprint-for";
import { needsRepair, repairsHitPoints } from "../../items/hit-points";
import { faceOf } from "../../items/marks";
import { batchField, plannedMinutes, totalCost, type StartableJob } from "../../jobs/figures";
import { inCombat } from "../../jobs/needs";
import { itemObstacles } from "../../jobs/obstacles";
import { qualityFields, quoteInput, quoteJob, type QuotedJob } from "../../jobs/quote";
import { productRequests } from "../../jobs/requests";
import { mustBeKnown, sourceItemFrom, suppliedBase, type SourceItem } from "../../jobs/source-item";
import { isGranted } from "../../settings/grants";
import { gameRuleset, offeredRulesets } from "../../settings/offered";
import { optionsOf } from "../../settings/options";
import { ANY_GM } from "../../users/users";

/** A ruleset whose work never ends must not hold up the passing of days. */
const MOST_STEPS = 10_000;

/** The job fields by which a blueprint sets a check of its own. */
const CHECK_FIELDS = ["fixedDifficulty", "dc", "dr", "skill", "skills"];

/** Where the rules ask for no materials, a repair costs this share of the item's price. */
const REPAIR_SHARE = 0.1;

/** What any artisan's price and time are worked out from. */
export interface CommissionQuote {
  /** The job as the world's ruleset has it, for someone who meets all its requirements. */
  usual: StartableJob;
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
  const offered = offeredRulesets(system);
  const own = offered.find((ruleset) => ruleset === gameRuleset({ system }) && !ruleset.needsBlueprint);
  return (own ?? offered.find(({ isFallback }) => isFallback))?.id ?? "";
}

/** Quality, pace and the like are the artisan's business. The customer says only how many. */
function usualJob(env: Env, lead: string, jobInput: JobInput, source: SourceItem): StartableJob {
  const ruleset = jobInput.task === "craft" && lacksRecipe(env, source.blueprint) ? rulesetByPrice(env) : "";
  const plain = { ...jobInput, ruleset, crew: [], given: {}, overrule: true };
  const { name = "" } = batchField(quoteInput(env, ANY_GM, lead, plain, source)) ?? {};
  const count = jobInput.given[name];
  const usual = quoteInput(
    env,
    ANY_GM,
    lead,
    { ...plain, given: count === undefined ? {} : { [name]: count } },
    source,
  );
  if (!usual.quote.ok) throw new Refused(usual.quote.reasons);
  return { ...usual, quote: usual.quote };
}

function listPrice({ blueprint, facts }: SourceItem): number {
  const each = Number(blueprint?.fields.price ?? facts.price);
  return each ? each * (blueprint?.yield ?? 1) : refuse("commission.noPrice");
}

/** What an artisan would get round, and the GM may have meant to be hard. */
function ownRequests(env: Env, { key, blueprint, facts }: SourceItem, { ruleset, quote }: StartableJob): Text[] {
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
function unusualChoices({ task, given }: JobInput, usual: StartableJob): Text[] {
  const chosen = qualityFields(usual).filter(({ name }) => name in given && !same(given[name], usual.job[name]));
  return task === "craft" ? chosen.map(({ label }) => text("commission.usualOnly", { field: label })) : [];
}

function repairPrice({ facts }: SourceItem, { materials, fees, quantity }: Quote): number {
  return materials + fees || (facts.price ?? refuse("commission.noPrice")) * quantity * REPAIR_SHARE;
}

function mustBeArtisansWork(env: Env, user: UserData, lead: string, jobInput: JobInput, source: SourceItem): void {
  const making = jobInput.task === "craft";
  mustBeKnown(env, user, lead, source, making);
  if (source.problems) throw new Refused(source.problems);
  const isPersonal = source.made && (!source.made.enchanting || source.made.enchanting.from);
  if (jobInput.task === "improve" || isPersonal) refuse("commission.notThis");
  const left = making ? suppliedBase(source) : source.item;
  if (left && left.actor !== lead) refuse("commission.notTheirs", { name: actorOf(env, lead).name });
  if (making) return;
  if (!needsRepair(env, source.item)) refuse("commission.nothingToRepair", { name: faceOf(env, source.item).name });
}

export function quoteCommission(
  env: Env,
  user: UserData,
  lead: string,
  jobInput: JobInput,
  source: SourceItem,
): CommissionQuote {
  mustBeArtisansWork(env, user, lead, jobInput, source);
  const making = jobInput.task === "craft";
  const usual = usualJob(env, lead, jobInput, source);
  const { ruleset, job, jobContext, quote } = usual;
  const requests = [
    ...productRequests(env, lead, jobInput, source, usual),
    ...(making ? ownRequests(env, source, usual) : []),
    ...(suppliedBase(source) ? [text("request.artisanEnchants")] : []),
  ];
  const least = making ? totalCost(quote) : 0;
  return {
    usual,
    cost: making ? Math.max(least, listPrice(source) * quote.quantity) : repairPrice(source, quote),
    least,
    days: Math.max(1, roundUp(plannedMinutes(usual) / ruleset.dayMinutes(job, jobContext.settings))),
    obstacles: [
      ...inCombat(env, [lead]),
      ...itemObstacles(env, lead, jobInput, source),
      ...unusualChoices(jobInput, usual),
    ],
    requests: user.isGM
      ? []
      : requests.filter((one, index) => requests.findIndex((other) => same(one, other)) === index),
  };
}

/** In the main currency, a whole number of coins. */
export function feeFor(env: Env, { cost, least }: CommissionQuote, { markup }: Artisan): number {
  return money(env, toCoins(Math.max(least, (cost * (100 + markup)) / 100), coinOf(env))).money;
}

export function quoteForArtisan(env: Env, lead: string, commissionQuote: CommissionQuote, artisan: Artisan): QuotedJob {
  const { jobContext, quote } = commissionQuote.usual;
  const ruleset = placeRuleset("commission");
  const given = { fee: feeFor(env, commissionQuote, artisan), dueIn: commissionQuote.days, ordered: quote.quantity };
  const settings = readFields(ruleset.settings, jobContext.settings).values;
  return quoteJob(env, ruleset, lead, { ...jobContext, settings, recipe: undefined, given }, false);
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
  const jobInput = v.parse(JobInput, { item: item.uuid, task: "repair", ruleset: rulesetId, overrule: true });
  const { ruleset, job, jobContext, quote } = quoteInput(env, ANY_GM, lead, jobInput, sourceItemFrom(env, item));
  if (!quote.ok) throw new Refused(quote.reasons);
  if (repairsHitPoints(ruleset)) return { ruleset, values: { hitPointChange: Number.MAX_SAFE_INTEGER } };

  let state = ruleset.start(job, jobContext.settings);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const [ask] = ruleset.asks(state, job, jobContext.settings);
    if (!ask) break;
    const stepped = ruleset.step(state, plainAnswer(ask), job, jobContext.settings);
    const delivery = stepped.effects.find((effect) => effect.kind === "deliver");
    if (delivery) return { ruleset, values: delivery.condition };
    state = stepped.state;
  }
  return refuse("commission.notThis");
}
