import { ashenAge } from "./ashen-age";
import { assembly } from "./assembly";
import { futurePath } from "./futurepath";
import type { Job, Refusal, Ruleset } from "./ruleset";
import { text, type Values } from "./text";
import { isRecord, readFields } from "./values";

const registered = new Map<string, Ruleset>();

export function registerRuleset<State>(ruleset: Ruleset<State>): void {
  if (registered.has(ruleset.id)) throw new Error(`A ruleset with the id "${ruleset.id}" is already registered.`);
  // State is opaque outside its ruleset, which only ever gets back what it gave.
  registered.set(ruleset.id, ruleset as unknown as Ruleset);
}

export function rulesets(): Ruleset[] {
  return [...registered.values()];
}

export function findRuleset(id: string): Ruleset | undefined {
  return registered.get(id);
}

/** An override that is not valid gives way to the default. */
export function settingsFor(ruleset: Pick<Ruleset, "settings">, overrides: Values = {}): Values {
  return { ...overrides, ...readFields(ruleset.settings, overrides).values };
}

/** The ruleset and the full settings for a job that may be anything at all. */
export function rulesFor(job: Job, overrides?: Values): { ok: true; ruleset: Ruleset; settings: Values } | Refusal {
  const ruleset = isRecord(job) && findRuleset(job.ruleset);
  if (!ruleset)
    return { ok: false, reasons: [text("rules.unknownRuleset", { ids: { list: [...registered.keys()] } })] };
  const { values, problems } = readFields(ruleset.settings, overrides ?? {});
  return problems.length ? { ok: false, reasons: problems } : { ok: true, ruleset, settings: values };
}

registerRuleset(ashenAge);
registerRuleset(futurePath);
registerRuleset(assembly);
