import type { Values } from "../../core/json";
import { fromCoins, toCoins } from "../../core/numbers";
import { text } from "../../core/text";
import type { JobField, SettingField } from "../contract/field";
import type { Recipe } from "../contract/recipe";
import type { Job, Quote, Refusal, Situation } from "../contract/ruleset";
import { COMMON_SETTINGS, jobFrom, like, QuoteBuilder, remembered, type CommonSettings } from "../kit/common";
import {
  CHECK_FIELDS,
  CHECK_SETTINGS,
  difficultyOf,
  ROLLER,
  rollerOf,
  skillCheck,
  UNSKILLED,
  type CheckFields,
  type CheckSettings,
} from "../kit/skill-check";
import { HINT, integer, jobFieldsOf, money, select, type ValuesOf } from "../kit/table";

const keyOf = (name: string): string => `recipe.field.${name}`;

/** The share of the ingredients and of the cost that a failure gives back. */
export const COMES_BACK = { all: 1, half: 0.5, none: 0 };
const SHARES = ["all", "half", "none"] as const;

const CHOICES = { quantity: integer(1, 1, 1000) };
const WRITTEN = { cost: money(0, HINT), minutes: integer(0, 0, 10_000_000, { hint: true, unit: "minutes" }) };
const ON_FAILURE = { comesBack: select(SHARES, (share) => text(`recipe.comesBack.${share}`), "half", HINT) };

export const FIELDS: JobField[] = [
  ...jobFieldsOf({ choice: CHOICES, item: WRITTEN }, keyOf),
  ...CHECK_FIELDS,
  ...jobFieldsOf({ item: ON_FAILURE }, keyOf),
];

export const SETTINGS: SettingField[] = [...COMMON_SETTINGS, ...CHECK_SETTINGS];

type Fields = ValuesOf<typeof CHOICES & typeof WRITTEN & typeof ON_FAILURE> & CheckFields;
type Settings = CommonSettings & CheckSettings;

/** What a job keeps of its blueprint. A bare job counts as one with a blueprint and no ingredients. */
const NO_INGREDIENTS = { exists: true, ingredients: 0 };

/** The outputs that are drawn in the product's place. `draws` is for one order. */
const TABLE = { draws: 1, rows: [{ output: 0, count: 1, weight: 1 }] };

function tableOf({ outputs, yield: draws }: Recipe): typeof TABLE {
  return {
    draws,
    rows: outputs.flatMap(({ role, count, weight = 1 }, output) => (role === "drawn" ? { output, count, weight } : [])),
  };
}

export function jobFor(situation: Situation): Job {
  const { recipe, crew } = situation;
  const { price, ...job } = jobFrom("recipe", FIELDS, situation, {});
  return {
    ...job,
    ruleset: "recipe",
    team: crew.slice(0, 1).flatMap(({ talents }) => talents.slice(0, 1).map(rollerOf)),
    recipe: { exists: recipe !== undefined, ingredients: recipe?.ingredients.length ?? 0 },
    ...(recipe?.outputs.some(({ role }) => role === "drawn") && { table: tableOf(recipe) }),
  };
}

function work(source: Job, given: Values) {
  const settings = given as Settings;
  const draft = new QuoteBuilder<Fields>(source, FIELDS, ["craft"], false);
  const { job } = draft;
  const { exists, ingredients } = draft.extra("recipe", like(NO_INGREDIENTS)) ?? NO_INGREDIENTS;
  const [roller = UNSKILLED] = draft.extra("team", like([ROLLER])) ?? [];
  if (!exists) draft.refuse("recipe.needsBlueprint");
  if (exists && !ingredients && !job.cost) draft.requests.push(text("recipe.fromNothing"));

  const count = job.quantity;
  const each = draft.cost(job.cost);
  const bill = toCoins(job.cost, job.coin) * count;
  if (!Number.isSafeInteger(bill)) draft.refuse("rules.tooDear");
  draft.say("materials", 1, job.cost ? "recipe.line.cost" : "recipe.line.free", { each });
  draft.say("duration", 1, job.minutes ? "recipe.line.time" : "recipe.line.noTime", { each: { minutes: job.minutes } });
  if (count > 1) draft.say("materials", 2, "recipe.line.repeated", { count });
  if (count > 1) draft.say("duration", 2, "recipe.line.repeated", { count });

  const check = skillCheck(job, roller, settings);
  draft.lines.push(...(check?.lines ?? []));
  draft.say("checks", 3, check ? "recipe.line.check" : "recipe.line.noCheck");
  if (check) draft.say("other", 5, `recipe.line.comesBack.${job.comesBack}`);
  const { draws = 0, rows = [] } = draft.extra("table", like(TABLE)) ?? {};
  if (draws) draft.say("other", undefined, "recipe.line.drawn");
  return { draft, job, settings, check, bill, draws: draws * count, rows, minutes: job.minutes * count };
}

export const calculate = remembered(work);
export type Calculation = ReturnType<typeof work>;

export function quote(source: Job, settings: Values): Quote | Refusal {
  const { draft, job, check, bill, minutes } = work(source, settings);
  return draft.quote({
    materials: fromCoins(bill, job.coin),
    needs: "coins",
    fees: 0,
    duration: { value: minutes, unit: "minutes" },
    checks: check ? 1 : 0,
    ...difficultyOf(check),
    quantity: job.quantity,
  });
}
