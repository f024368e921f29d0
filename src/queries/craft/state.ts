import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import type { Text } from "../../core/text";
import { isHidden } from "../../domain/items/blueprint-for";
import { shownName } from "../../domain/items/plain";
import { chainOf, type Chain } from "../../domain/jobs/chain";
import { enchantmentNamed, enchantmentsOf } from "../../domain/jobs/enchanting";
import { batchField } from "../../domain/jobs/figures";
import { loadIngredients, loadProduct, loadSourceItem } from "../../domain/jobs/load";
import { startCost, type StartCost, type StartNeeds } from "../../domain/jobs/needs";
import { startNeedsFor } from "../../domain/jobs/obstacles";
import { quoteInput, type QuotedJob } from "../../domain/jobs/quote";
import { isSpell } from "../../domain/jobs/scroll";
import type { SourceItem } from "../../domain/jobs/source-item";
import { loadWares } from "../../domain/places/wares";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { JobInput } from "../../model/records/job-input";
import { workersAmong } from "../actors";
import { readEdits, type Option, type Typed } from "../kit/form";
import { previewStart, type StartPreview } from "./start-preview";

/** The form may lie in a window that has controls of its own. */
export const CRAFT_PREFIX = "craft.";
export const JOB_PREFIX = `${CRAFT_PREFIX}job.`;

/** What has been chosen and typed so far. */
export interface CraftChoices {
  jobInput: JobInput;
  typed: Typed;
  /** The user's characters, the likeliest lead first. */
  own: Option[];
  /** The actors that the user knows of. */
  known: Option[];
  isOnShoppingList: boolean;
}

/** The job as the form has it. */
export interface CraftState extends CraftChoices {
  env: Env;
  user: UserData;
  lead: string;
  /** Those of the user's characters who could lead it. */
  leads: Option[];
  source?: SourceItem;
  quotedJob: QuotedJob;
  /** Absent when the job cannot be quoted even with the GM's overrule. */
  startNeeds?: StartNeeds;
  cost?: StartCost;
  /** Given when a missing ingredient could itself be made. */
  chain?: Chain;
  preview: StartPreview;
  /** What is wrong with what was typed. */
  typos: Text[];
  /** The same job with some fields changed. */
  vary(given: Values): QuotedJob;
}

/** The dialog never makes a bare template, so it opens on the first enchantment. A rune may be made loose. */
function withFirstEnchantment(env: Env, jobInput: JobInput, source: SourceItem | undefined): JobInput {
  const [first] = source && jobInput.task === "craft" && !jobInput.enchantment ? enchantmentsOf(env, source.item) : [];
  return first && first.goesOn !== "carried" ? { ...jobInput, enchantment: first.name } : jobInput;
}

/** A rune that the lead carries loose is used before a new one is made. */
function withLooseRune(env: Env, lead: string, jobInput: JobInput, source: SourceItem | undefined): JobInput {
  if (!source || !jobInput.onto || jobInput.from !== undefined) return jobInput;
  const enchantment = enchantmentNamed(enchantmentsOf(env, source.item), jobInput.enchantment);
  const loose = actorOf(env, lead).items.find((item) => enchantment?.removal?.(item)?.usesUp);
  return { ...jobInput, from: loose?.uuid };
}

/** Ammunition starts at the number that it is sold in. */
function usualBatch(source: SourceItem | undefined, jobInput: JobInput, quotedJob: QuotedJob): Values {
  if (!source?.facts.consumable || jobInput.task !== "craft" || source.made || (source.blueprint?.yield ?? 1) > 1)
    return {};
  const { name = "" } = (source.facts.bundle && batchField(quotedJob)) ?? {};
  return quotedJob.job[name] === 1 ? { [name]: source.facts.bundle?.size ?? 1 } : {};
}

export async function craftStateFor(env: Env, user: UserData, choices: CraftChoices): Promise<CraftState> {
  const { typed } = choices;
  const loaded = await loadSourceItem(env, user, choices.jobInput.item);
  const chosen = withFirstEnchantment(env, choices.jobInput, loaded);
  const workers = workersAmong(env, choices.own);
  const mayLead = (uuid: string): boolean =>
    !loaded || chosen.task !== "craft" || !isHidden(env, user, uuid, loaded.item);
  const leads = workers.filter(({ value }) => mayLead(value));
  const lead = (leads[0] ?? workers[0])?.value ?? refuse("craft.noCharacter");
  const jobInput = withLooseRune(env, lead, chosen, loaded);
  const source = await loadProduct(env, user, lead, jobInput);
  await Promise.all([loadIngredients(env, lead, source?.blueprint), loadWares(env)]);

  // A start then names the blueprint that was shown, whatever the lead learns meanwhile.
  const blueprint =
    jobInput.task === "craft" && source?.blueprint && !source.problems ? source.key : jobInput.blueprint;
  const base = {
    ...jobInput,
    blueprint,
    crew: jobInput.crew.filter(({ uuid }) => uuid !== lead && env.world.actor(uuid)),
  };
  const plain = quoteInput(env, user, lead, { ...base, given: {} }, source);
  const fields = plain.ruleset.fields();
  const asked = Object.entries(jobInput.given).filter(([name]) => fields.some((field) => field.name === name));
  const edits = readEdits(env, fields, { typed, prefix: JOB_PREFIX });
  const given = { ...usualBatch(source, jobInput, plain), ...Object.fromEntries(asked), ...edits.values };
  const vary = (more: Values): QuotedJob =>
    quoteInput(env, user, lead, { ...base, given: { ...given, ...more } }, source);
  const quotedJob = vary({});
  const startNeeds = startNeedsFor(base, source, quotedJob);
  const craftState = {
    ...choices,
    env,
    user,
    lead,
    leads,
    jobInput: { ...base, given, crew: quotedJob.jobContext.crew },
    source,
    quotedJob,
    startNeeds,
    cost: startNeeds && startCost(env, lead, startNeeds),
    typos: edits.problems,
    vary,
  };
  return {
    ...craftState,
    chain: await chainOf(env, user, lead, craftState),
    preview: await previewStart(env, user, lead, craftState.jobInput),
  };
}

/** The shopping list would otherwise show a scroll as its spell, and an enchanted item as its template. */
export function listEntryOf({ env, jobInput, source }: CraftState): JobInput {
  return { ...jobInput, name: jobInput.name || (source?.made ? shownName(env, source.made.product) : "") };
}

/** What an item that is picked or dropped in the dialog stands for. */
export function choiceOf(env: Env, uuid: string): { spell: string } | { onto: string } {
  const item = env.world.peek(uuid);
  return item && isSpell(env, item) ? { spell: uuid } : { onto: uuid };
}
