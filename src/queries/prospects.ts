import { Refused } from "../core/refusal";
import { text, type Value } from "../core/text";
import { allotRecipe, hasAll, isMet, type Allotment } from "../domain/blueprints/allotment";
import { inventoryOf } from "../domain/blueprints/inventory";
import { wealthOf } from "../domain/inventory/purse";
import { holdingsOf, worthServing } from "../domain/inventory/stacks";
import { costOf, holdersOf } from "../domain/inventory/supply";
import { enchantmentsOf } from "../domain/jobs/enchanting";
import { missingEquipment } from "../domain/jobs/figures";
import { materialsUsed, needOf } from "../domain/jobs/needs";
import { quoteInput, type QuotedJob } from "../domain/jobs/quote";
import { requestsFor } from "../domain/jobs/requests";
import { recipeFor, type SourceItem } from "../domain/jobs/source-item";
import { basketFor } from "../domain/places/buying";
import { loadWares, marketAt } from "../domain/places/wares";
import { placeHere } from "../domain/settings/places";
import type { Env } from "../model/ports/env";
import type { UserData } from "../model/ports/world";
import { DEFAULT_JOB_INPUT } from "../model/records/job-input";
import type { Job, Quote } from "../rules/contract/ruleset";

/**
 * How near an actor is to making something, with the usual choices and out of combat.
 * - `ready`: all is at hand.
 * - `buy`: the purse covers what is not, and it is on sale here.
 * - `missing`: an ingredient or a tool is lacking, and not on sale here.
 * - `dear`, `unsold`: materials are lacking, and the purse or the market is short of them.
 * - `choose`: it has no figures until its enchantment or its spell is chosen.
 * - `barred`: the rules refuse it.
 */
export type Reach = "ready" | "buy" | "missing" | "dear" | "unsold" | "choose" | "barred";

export interface Prospect {
  reach: Reach;
  quoted?: QuotedJob & { quote: Quote };
  /** How many of its ingredients and tools are lacking. Like the next, it is too slow to ask of a whole catalogue. */
  countMissing(): number;
  needsApproval(): boolean;
  /** What stands in the way, where that can be named. */
  lacks(): Value | undefined;
}

const BARRED: Prospect = { reach: "barred", countMissing: () => 0, needsApproval: () => false, lacks: () => undefined };
const UNCHOSEN: Prospect = { ...BARRED, reach: "choose" };

function once<T>(workOut: () => T): () => T {
  let known: T | undefined;
  return () => {
    known ??= workOut();
    return known;
  };
}

/** A blank scroll, or a template. A rune needs no choice, as it can be made loose. */
function awaitsChoice(env: Env, { item, facts }: SourceItem): boolean {
  if (env.system.products?.scribing?.isBlank(item)) return true;
  // A compendium's index holds no enchantments. There a template shows by having neither price nor rarity.
  if (!item.prepared) return facts.magic && facts.price === null && facts.rarity === "common";
  return enchantmentsOf(env, item).some(({ goesOn }) => goesOn !== "carried");
}

export function isWithinReach({ reach }: Prospect): boolean {
  return reach === "ready" || reach === "buy";
}

/** Looks over the actor's goods once, and gives a quick test for any number of entries. */
export function prospector(env: Env, user: UserData, actor: string): (entry: SourceItem) => Prospect {
  const holders = holdersOf(env, actor, true);
  const holdings = holders.flatMap((holder) => holdingsOf(env, holder));
  const inventory = inventoryOf(env, holders);
  const wealth = wealthOf(env, actor);

  const market = once(() => marketAt(env, placeHere(env), actor));

  function reachOfBill(job: Job, quote: Quote, rows: Allotment[]): Reach {
    const { unmet, purchases, cost: forWares } = basketFor(env, rows, market);
    if (unmet.length) return "missing";
    const { material, coins } = needOf(env, { job, quote, fromStash: true });
    const lacking = material
      ? coins - worthServing(holdings, material) + worthServing(materialsUsed(env, rows), material)
      : 0;
    const cost = material && lacking > 0 ? costOf(env, material, lacking) : 0;
    if (typeof cost !== "number") return "unsold";
    if (forWares + cost + (material ? 0 : coins) > wealth) return "dear";
    return lacking > 0 || purchases.length ? "buy" : "ready";
  }

  function prospectOf(entry: SourceItem): Prospect {
    const asked = quoteInput(env, user, actor, DEFAULT_JOB_INPUT, entry);
    const lacking = asked.quote.ok ? [] : missingEquipment(asked);
    const given = Object.fromEntries(lacking.map(({ waivedBy }) => [waivedBy, true]));
    const quotedJob = lacking.length ? quoteInput(env, user, actor, { ...DEFAULT_JOB_INPUT, given }, entry) : asked;
    const { job, quote } = quotedJob;
    if (!quote.ok) return awaitsChoice(env, entry) ? UNCHOSEN : { ...BARRED, lacks: () => quote.reasons[0] };
    const recipe = recipeFor(DEFAULT_JOB_INPUT, entry);
    const rows = (): Allotment[] => allotRecipe(inventory, recipe, quote.quantity);
    const mayBeStocked = market().wares.size > 0 || hasAll(inventory, recipe, quote.quantity);
    const missing = once(() => [...lacking, ...rows().filter((row) => !isMet(row))].map(({ name }) => name));
    return {
      lacks: () => (missing().length ? text("catalogue.needs", { list: { list: missing() } }) : undefined),
      reach: mayBeStocked && !lacking.length ? reachOfBill(job, quote, rows()) : "missing",
      quoted: { ...quotedJob, quote },
      countMissing: once(() => lacking.length + basketFor(env, rows(), market).unmet.length),
      needsApproval: once(() => requestsFor(env, user, actor, DEFAULT_JOB_INPUT, entry, quotedJob).length > 0),
    };
  }

  return (entry) => {
    try {
      return prospectOf(entry);
    } catch (error) {
      if (error instanceof Refused) return BARRED;
      throw error;
    }
  };
}

/** What merchants sell counts too, so their wares are loaded first. */
export async function loadProspector(
  env: Env,
  user: UserData,
  actor: string,
): Promise<(entry: SourceItem) => Prospect> {
  await loadWares(env);
  return prospector(env, user, actor);
}
