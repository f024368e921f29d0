import type { Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import type { Text } from "../../core/text";
import { cannotWork } from "../../domain/inventory/stash";
import { isHidden } from "../../domain/items/blueprint-for";
import { appraise, type Appraisal } from "../../domain/jobs/appraise";
import { chainOf, type Chain } from "../../domain/jobs/chain";
import { enchantmentsOf } from "../../domain/jobs/enchanting";
import { loadIngredients, loadOriginal, loadProduct } from "../../domain/jobs/load";
import type { Demand } from "../../domain/jobs/needs";
import { demandFor } from "../../domain/jobs/obstacles";
import type { Original } from "../../domain/jobs/source";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { Spec } from "../../model/records/spec";
import { readEdits, type Option, type Typed } from "../kit/form";
import { previewStart, type StartPreview } from "./start-preview";

/** The form may lie in a window that has controls of its own. */
export const CRAFT_PREFIX = "craft.";
export const JOB_PREFIX = `${CRAFT_PREFIX}job.`;

/** What has been chosen and typed so far. */
export interface CraftChoices {
  spec: Spec;
  typed: Typed;
  /** The user's characters, the likeliest lead first. */
  own: Option[];
  /** The actors that the user knows of. */
  known: Option[];
  isOnShoppingList: boolean;
}

/** The job as the form has it. */
export interface Sheet extends CraftChoices {
  env: Env;
  user: UserData;
  lead: string;
  /** Those of the user's characters who could lead it. */
  leads: Option[];
  source?: Original;
  appraisal: Appraisal;
  /** Absent when the job cannot be quoted even with the GM's overrule. */
  demand?: Demand;
  /** Given when a missing ingredient could itself be made. */
  chain?: Chain;
  preview: StartPreview;
  /** What is wrong with what was typed. */
  typos: Text[];
  /** The same job with some fields changed. */
  vary(given: Values): Appraisal;
}

/** The dialog never makes a bare template, so it opens on the first enchantment. A rune may be made loose. */
function withFirstEnchantment(env: Env, spec: Spec, source: Original | undefined): Spec {
  const [first] = source && spec.task === "craft" && !spec.enchantment ? enchantmentsOf(env, source.item) : [];
  return first && first.goesOn !== "carried" ? { ...spec, enchantment: first.name } : spec;
}

export async function sheetFor(env: Env, user: UserData, choices: CraftChoices): Promise<Sheet> {
  const { typed } = choices;
  const loaded = await loadOriginal(env, user, choices.spec.item);
  const spec = withFirstEnchantment(env, choices.spec, loaded);
  const workers = choices.own.filter(({ value }) => !cannotWork(env, value).length);
  const mayLead = (uuid: string): boolean =>
    !loaded || spec.task !== "craft" || !isHidden(env, user, uuid, loaded.item);
  const leads = workers.filter(({ value }) => mayLead(value));
  const lead = (leads[0] ?? workers[0])?.value ?? refuse("craft.noCharacter");
  const source = await loadProduct(env, user, lead, spec);
  await loadIngredients(env, lead, source?.blueprint);

  // A start then names the blueprint that was shown, whatever the lead learns meanwhile.
  const blueprint = spec.task === "craft" && source?.blueprint && !source.problems ? source.key : spec.blueprint;
  const base = { ...spec, blueprint, crew: spec.crew.filter(({ uuid }) => uuid !== lead && env.world.actor(uuid)) };
  const fields = appraise(env, user, lead, { ...base, given: {} }, source).ruleset.fields();
  const asked = Object.entries(spec.given).filter(([name]) => fields.some((field) => field.name === name));
  const edits = readEdits(env, fields, { typed, prefix: JOB_PREFIX });
  const given = { ...Object.fromEntries(asked), ...edits.values };
  const vary = (more: Values): Appraisal =>
    appraise(env, user, lead, { ...base, given: { ...given, ...more } }, source);
  const appraisal = vary({});
  const sheet = {
    ...choices,
    env,
    user,
    lead,
    leads,
    spec: { ...base, given, crew: appraisal.basis.crew },
    source,
    appraisal,
    demand: demandFor(base, source, appraisal),
    typos: edits.problems,
    vary,
  };
  return {
    ...sheet,
    chain: await chainOf(env, user, lead, sheet),
    preview: await previewStart(env, user, lead, sheet.spec),
  };
}
