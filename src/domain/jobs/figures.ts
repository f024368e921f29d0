import type { Values } from "../../core/json";
import type { JobField } from "../../rules/contract/field";
import type { Ask, MissingEquipment, Quote } from "../../rules/contract/ruleset";
import type { QuotedJob } from "./quote";

/** A job with the quote that it has, or would have if the GM overruled. */
export type StartableJob = Omit<QuotedJob, "quote"> & { quote: Quote };

export type PlannedJob = Omit<StartableJob, "jobContext"> & { jobContext: { settings: Values } };

/** The working minutes in one of the quote's units; undefined where the ruleset does not say. */
export function unitMinutes({ ruleset, job, jobContext: { settings }, quote }: PlannedJob): number | undefined {
  const fixed: Record<string, number> = { minutes: 1, hours: 60, days: ruleset.dayMinutes(job, settings) };
  return fixed[quote.duration.unit] ?? ruleset.progress(ruleset.start(job, settings), job, settings).units?.minutesEach;
}

export function plannedMinutes(quoted: PlannedJob): number {
  return quoted.quote.duration.value * (unitMinutes(quoted) ?? Infinity);
}

/** The field that says how many are made, whatever its ruleset calls it: the one that the quote's quantity follows. */
export function batchField({ ruleset, job, jobContext }: QuotedJob): JobField | undefined {
  const quantityAt = (name: string, value: number): number => {
    const quote = ruleset.quote({ ...job, [name]: value, overrule: true }, jobContext.settings);
    return quote.ok ? quote.quantity : NaN;
  };
  return ruleset
    .fields(job)
    .filter(({ from, type }) => from === "choice" && type === "integer")
    .find(({ name }) => quantityAt(name, 2) > quantityAt(name, 1));
}

/** What the work would ask first; nothing for a job that is refused. */
export function firstAsks({ ruleset, job, jobContext: { settings }, quote }: QuotedJob): Ask[] {
  return quote.ok ? ruleset.asks(ruleset.start(job, settings), job, settings) : [];
}

export function missingEquipment({ ruleset, job, jobContext }: QuotedJob): MissingEquipment[] {
  return ruleset.missingEquipment?.(job, jobContext.settings) ?? [];
}

/** Materials, now and later, and wages and fees. */
export function totalCost({ materials, laterMaterials = 0, fees }: Quote): number {
  return Number((materials + laterMaterials + fees).toFixed(8));
}
