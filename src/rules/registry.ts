import { isRecord, type Values } from "../core/json";
import { text } from "../core/text";
import { activity } from "./activity";
import { ashenAge } from "./ashen-age";
import { ashenAgeWear } from "./ashen-age/wear";
import { assembly } from "./assembly";
import { commission } from "./commission";
import type { Job, Refusal, Ruleset } from "./contract/ruleset";
import { readFields } from "./contract/values";
import type { WearRules } from "./contract/wear";
import { dnd2024 } from "./dnd-2024";
import { futurePath } from "./futurepath";
import { futurePathWear } from "./futurepath/wear";
import { gathering } from "./gathering";
import { earnIncome, pathfinder2e } from "./pathfinder-2e";
import { recipe } from "./recipe";

const registered = new Map<string, Ruleset>();
const registeredWear = new Map<string, WearRules>();

export function registerRuleset<State>(ruleset: Ruleset<State>): void {
  if (registered.has(ruleset.id)) throw new Error(`A ruleset with the id "${ruleset.id}" is already registered.`);
  if ("wear" in ruleset) throw new Error(`The ruleset "${ruleset.id}" has wear rules. Give them to registerWear.`);
  // State is opaque outside its ruleset, which only ever gets back what it gave.
  registered.set(ruleset.id, ruleset as unknown as Ruleset);
}

/** Those that things are crafted under. */
export function rulesets(): Ruleset[] {
  return [...registered.values()].filter(({ ofPlace }) => !ofPlace);
}

export function placeRuleset(kind: NonNullable<Ruleset["ofPlace"]>): Ruleset {
  return { gathering, commission, activity }[kind] as unknown as Ruleset;
}

export function findRuleset(id: string): Ruleset | undefined {
  return registered.get(id);
}

/** The rules of the game that a system plays. */
export function ownRuleset(systemId: string): Ruleset | undefined {
  return rulesets().find(({ system }) => system === systemId);
}

export function registerWear(rules: WearRules): void {
  if (registeredWear.has(rules.id)) throw new Error(`Wear rules with the id "${rules.id}" are already registered.`);
  registeredWear.set(rules.id, rules);
}

export function findWear(id: string): WearRules | undefined {
  return registeredWear.get(id);
}

/** An override that is not valid gives way to the default. */
export function settingsFor(ruleset: Pick<Ruleset, "settings">, overrides: Values = {}): Values {
  return { ...overrides, ...readFields(ruleset.settings, overrides).values };
}

/** The ruleset and the full settings for a job that may be anything at all. */
export function rulesFor(job: Job, overrides?: Values): { ok: true; ruleset: Ruleset; settings: Values } | Refusal {
  const ruleset = isRecord(job) && findRuleset(job.ruleset);
  if (!ruleset)
    return { ok: false, reasons: [text("rules.unknownRuleset", { ids: { list: rulesets().map(({ id }) => id) } })] };
  const { values, problems } = readFields(ruleset.settings, overrides ?? {});
  return problems.length ? { ok: false, reasons: problems } : { ok: true, ruleset, settings: values };
}

registerRuleset(ashenAge);
registerRuleset(futurePath);
registerRuleset(assembly);
registerRuleset(dnd2024);
registerRuleset(pathfinder2e);
registerRuleset(recipe);
registerRuleset(gathering);
registerRuleset(commission);
registerRuleset(activity);
registerRuleset(earnIncome);
registerWear(ashenAgeWear);
registerWear(futurePathWear);

/** The ruleset for plain recipes. */
export function recipeRuleset(): Ruleset | undefined {
  return rulesets().find(({ needsBlueprint }) => needsBlueprint);
}
