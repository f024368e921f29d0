import type { Values } from "../../core/json";
import { fromCoins, roundDown, roundUp, toCoins } from "../../core/numbers";
import { text, type Text, type Value } from "../../core/text";
import type { JobField } from "../contract/field";
import type { Effect, Ending, Job, Line, Quote, Refusal, Situation, Task } from "../contract/ruleset";
import { isLike, readFields } from "../contract/values";
import { fieldsOf, flag, HINT, integer, money, row, select, type ValuesOf } from "./table";

const keyOf = (name: string) => `rules.field.${name}`;

const SETTINGS = { cancelShare: integer(50, 0, 100, HINT) };
const PRICE = { price: money(null, HINT) };
const FRAME = { coin: row("number", 0.01, { min: 1e-6, max: 1e6 }), overrule: flag() };
const FIXED = { fixedDifficulty: integer(null, 1, 100, HINT), fixedMaterials: money(null, HINT) };
const FIXED_MINUTES = { fixedTime: integer(null, 1, 1e9, { hint: true, unit: "minutes" }) };

export const COMMON_SETTINGS = fieldsOf(SETTINGS, keyOf, { house: true });
export const PRICE_FIELDS = fieldsOf(PRICE, keyOf, { from: "item" });
/** The GM's own numbers, in place of those worked out. */
export const FIXED_FIELDS = fieldsOf(FIXED, keyOf, { from: "place", overrides: true });
export const FIXED_MINUTES_FIELDS = fieldsOf(FIXED_MINUTES, keyOf, { from: "place", overrides: true });

/** Sums of money, which mean the same under every ruleset that has them. A blueprint keeps each once. */
export const SHARED_FIELDS = [...PRICE_FIELDS, ...FIXED_FIELDS].filter(({ type }) => type === "money");

const FRAME_FIELDS = fieldsOf(FRAME, keyOf);

export type CommonSettings = ValuesOf<typeof SETTINGS>;
export type CommonJob = ValuesOf<typeof PRICE & typeof FRAME & typeof FIXED & typeof FIXED_MINUTES> & { task: Task };

/** A job being worked out: its checked values, and all that is said of it on the way. */
export class QuoteBuilder<Fields> {
  readonly job: Fields & CommonJob;
  readonly reasons: Text[];
  readonly lines: Line[] = [];
  readonly warnings: Text[] = [];
  readonly requests: Text[] = [];

  /** With `tasks`, the job is on an item, so it needs one of them, and a price if `isPriced`. */
  constructor(
    private readonly source: Job,
    fields: JobField[],
    tasks?: Task[],
    isPriced = tasks !== undefined,
  ) {
    const task = tasks ? fieldsOf({ task: select(tasks, (id) => text(`rules.task.${id}`), "craft") }, keyOf) : [];
    const { values, problems } = readFields([...FRAME_FIELDS, ...task, ...fields], source);
    this.job = values as Fields & CommonJob;
    this.reasons = problems;
    if (isPriced && [undefined, null, "", 0].some((blank) => blank === source.price)) this.refuse("rules.needsPrice");
  }

  /** Something that `jobFor` put into the job beside its fields. A bare job has none. */
  extra<T>(name: string, read: (stored: unknown) => T | undefined): T | undefined {
    const stored = this.source[name];
    if (stored === undefined) return undefined;
    const value = read(stored);
    if (value === undefined) this.refuse("rules.damaged", { name });
    return value;
  }

  say(figure: Line["figure"], rule: number | undefined, key: string, values?: Record<string, Value>): void {
    this.lines.push({ figure, ...(rule && { rule }), text: text(key, values) });
  }

  refuse(key: string, values?: Record<string, Value>): void {
    this.reasons.push(text(key, values));
  }

  /** An unmet requirement, which the GM may waive. */
  unmet(key: string, values?: Record<string, Value>): void {
    if (this.job.overrule)
      this.lines.push({ figure: "other", waived: true, text: text("rules.waived", { reason: text(key, values) }) });
    else this.refuse(key, values);
  }

  difficulty(workedOut: number): number {
    const value = this.job.fixedDifficulty;
    if (value !== null) this.say("difficulty", undefined, "rules.fixed", { value });
    return value ?? workedOut;
  }

  /** The working time in whole minutes. */
  time(workedOut: number): number {
    const { fixedTime } = this.job;
    if (fixedTime !== null) this.say("duration", undefined, "rules.fixed", { value: { minutes: fixedTime } });
    const minutes = fixedTime ?? Math.max(1, roundUp(workedOut));
    if (!Number.isSafeInteger(minutes)) this.refuse("rules.tooLong");
    return minutes;
  }

  /** The bill in whole coins. */
  bill(workedOut: number): number {
    const { fixedMaterials, coin } = this.job;
    if (fixedMaterials !== null) this.say("materials", undefined, "rules.fixed", { value: { money: fixedMaterials } });
    const coins = toCoins(fixedMaterials ?? workedOut, coin);
    if (!Number.isSafeInteger(coins)) this.refuse("rules.tooDear");
    return coins;
  }

  /** A cost as it will be charged, for a line. */
  cost(amount: number): { money: number } {
    return { money: fromCoins(toCoins(amount, this.job.coin), this.job.coin) };
  }

  quote(figures: Omit<Quote, "ok" | "lines" | "warnings" | "requests">): Quote | Refusal {
    const { reasons, lines, warnings, requests } = this;
    return reasons.length ? { ok: false, reasons } : { ok: true, ...figures, lines, warnings, requests };
  }
}

export function like<T>(sample: T): (stored: unknown) => T | undefined {
  return (stored) => (isLike(stored, sample) ? stored : undefined);
}

/** Works a job out once, not at each of a forecast's many steps. Jobs and settings are never changed in place. */
export function remembered<Calculation>(calculate: (job: Job, settings: Values) => Calculation): typeof calculate {
  const calculations = new WeakMap<Job, { settings: Values; calculation: Calculation }>();
  return (job, settings) => {
    const known = calculations.get(job);
    if (known?.settings === settings) return known.calculation;
    const calculation = calculate(job, settings);
    calculations.set(job, { settings, calculation });
    return calculation;
  };
}

/** Each field is as given, else as worked out, else its initial. */
export function jobFrom(ruleset: string, fields: JobField[], situation: Situation, workedOut: Partial<Values>): Job {
  const { task, coin, subject, given } = situation;
  const job: Job = { ruleset, task, coin, price: subject?.price ?? null };
  for (const { name, initial } of fields) job[name] = given[name] ?? workedOut[name] ?? job[name] ?? initial;
  return job;
}

/**
 * Ends a project: `back` of the `held` coins of materials are given back, and the rest are lost. A bill may
 * be nothing, so a failure that gives back a share says that share for the ingredients too.
 */
export function settle(status: Ending, held: number, back: number, ingredientsBack?: number): Effect[] {
  const effects: Effect[] = [];
  if (held > back) effects.push({ kind: "lose", coins: held - back });
  if (back) effects.push({ kind: "return", coins: back });
  return [...effects, { kind: "end", status, ...(ingredientsBack !== undefined && { ingredientsBack }) }];
}

/** The coins of materials that cancelling gives back. */
export function refund(state: { held: number; begun: boolean }, repair: boolean, settings: CommonSettings): number {
  return state.begun && !repair ? roundDown((state.held * settings.cancelShare) / 100) : state.held;
}

export function note(key: string, values?: Record<string, Value>, topic?: string): Effect {
  return { kind: "note", text: text(key, values), ...(topic && { topic }) };
}
