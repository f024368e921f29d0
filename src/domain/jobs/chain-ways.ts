import { largestBelow, range } from "../../core/numbers";
import { refuse, Refused } from "../../core/refusal";
import type { Env } from "../../model/ports/env";
import type { ItemData, UserData } from "../../model/ports/world";
import type { Ingredient, Option } from "../../model/records/blueprint";
import { entryIn } from "../../model/records/blueprint-key";
import { DEFAULT_JOB_INPUT, type JobInput } from "../../model/records/job-input";
import { blueprintAt, blueprintKeys, isWrittenOut } from "../items/blueprint-for";
import { waysToMake } from "./blueprint-choice";
import { batchField, type StartableJob } from "./figures";
import { quoteInput } from "./quote";
import type { SourceItem } from "./source-item";

// Which ingredients a chain makes, and how. All else is raw: it is bought, found or lacking.

export const MOST_STEPS = 20;

/** One project of a chain. */
export interface ChainStep {
  jobInput: JobInput;
  source: SourceItem;
  quoted: StartableJob;
}

async function entriesFor(env: Env, option: Option): Promise<ItemData[]> {
  const isTagged = (key: string): boolean =>
    "tag" in option && blueprintAt(env, key)?.tags.includes(option.tag) === true;
  const uuids = "uuid" in option ? [option.uuid] : blueprintKeys(env).filter(isTagged).map(entryIn);
  const entries = await Promise.all([...new Set(uuids)].map((uuid) => env.world.item(uuid)));
  return entries.flatMap((entry) => (entry && !entry.actor ? entry : []));
}

/** The rules would let a herb or an ore be made from its price, but nobody who lists one means that. */
function isManufactured(env: Env, { blueprint, facts }: SourceItem): boolean {
  return isWrittenOut(env, blueprint) || facts.category === "weapon" || facts.category === "armor";
}

/** The ways in which the lead could make something that meets the need. */
export async function waysToMeet(env: Env, user: UserData, lead: string, { any }: Ingredient): Promise<SourceItem[]> {
  const entries = await Promise.all(any.map((option) => entriesFor(env, option)));
  const ways = entries.flat().flatMap((entry) => waysToMake(env, user, lead, entry));
  return ways.filter((way) => isManufactured(env, way));
}

/**
 * The projects that make at least `count` with the usual choices, in batches as large as the rules allow. Refuses
 * what the rules do, and what takes more than `most` projects.
 */
export function stepsToMake(
  env: Env,
  user: UserData,
  lead: string,
  source: SourceItem,
  count: number,
  most: number,
): ChainStep[] {
  const plain = {
    ...DEFAULT_JOB_INPUT,
    item: source.item.uuid,
    blueprint: source.blueprint && source.key,
    buyMissing: true,
  };
  const single = quoteInput(env, user, lead, plain, source);
  if (!single.quote.ok) throw new Refused(single.quote.reasons);
  const one: ChainStep = { jobInput: plain, source, quoted: { ...single, quote: single.quote } };
  const orders = Math.ceil(count / (single.quote.quantity * (source.blueprint?.yield ?? 1)));
  const field = orders > 1 ? batchField(single)?.name : undefined;

  function batchOf(size: number): ChainStep | undefined {
    if (!field || size < 2) return size === 1 ? one : undefined;
    const jobInput = { ...plain, given: { [field]: size * Number(single.job[field]) } };
    const { quote, ...quotedJob } = quoteInput(env, user, lead, jobInput, source);
    return quote.ok ? { jobInput, source, quoted: { ...quotedJob, quote } } : undefined;
  }

  const whole = batchOf(orders);
  const size = whole ? orders : largestBelow(orders, (tried) => batchOf(tried) !== undefined);
  const batches = Math.ceil(orders / size);
  if (batches > most) refuse("chain.tooLong", { limit: MOST_STEPS });
  return whole ? [whole] : range(batches).map((done) => batchOf(Math.min(size, orders - done * size)) ?? one);
}
