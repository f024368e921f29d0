import { expect } from "vitest";
import {
  quote,
  type Ask,
  type Effect,
  type Input,
  type Job,
  type Quote,
  type RollAsk,
  type Situation,
  type Values,
  type Worker,
} from "../../src/rules";
import { findRuleset, settingsFor } from "../../src/rules/registry";

/** A project being played, with a record of all its effects. State crosses as JSON, as it does in a world. */
export class Table {
  readonly ruleset;
  readonly settings;
  readonly effects: Effect[] = [];
  state;

  constructor(
    public job: Job,
    overrides: Values = {},
  ) {
    this.ruleset = findRuleset(job.ruleset)!;
    this.settings = settingsFor(this.ruleset, overrides);
    quoted(job, overrides);
    this.state = this.ruleset.start(job, this.settings);
  }

  get asks(): Ask[] {
    return this.ruleset.asks(this.state, this.job, this.settings);
  }

  get ask(): Ask {
    return this.asks[0]!;
  }

  get progress() {
    return this.ruleset.progress(this.state, this.job, this.settings);
  }

  get status() {
    return this.of("end")[0]?.status;
  }

  get minutes(): number {
    return this.of("time").reduce((sum, { minutes }) => sum + minutes, 0);
  }

  get product() {
    return this.of("deliver")[0]?.condition;
  }

  of<Kind extends Effect["kind"]>(kind: Kind) {
    return this.effects.filter((effect): effect is Extract<Effect, { kind: Kind }> => effect.kind === kind);
  }

  coins(kind: "lose" | "return" | "pay"): number {
    return this.of(kind).reduce((sum, { coins }) => sum + coins, 0);
  }

  step(input: Input): this {
    const { state, effects } = this.ruleset.step(this.state, input, this.job, this.settings);
    const stored = this.ruleset.readState(JSON.parse(JSON.stringify(state)));
    expect(stored).toEqual(state);
    this.state = stored!;
    this.effects.push(...effects);
    return this;
  }

  /** A number is a success by that margin. */
  roll(...outcomes: (string | number)[]): this {
    for (const outcome of outcomes) {
      const ask = this.ask as RollAsk;
      expect(ask.kind).toBe("roll");
      const judged = typeof outcome === "number" ? { id: "success", value: outcome } : { id: outcome };
      this.step({ kind: "roll", ask, outcome: judged });
    }
    return this;
  }

  judge(total: number, natural = 10) {
    const rolled = { total, dice: [{ faces: 20, results: [natural] }] };
    return this.ruleset.judge(this.state, this.ask as RollAsk, rolled, this.job, this.settings);
  }

  choose(value: string): this {
    return this.step({ kind: "choice", ask: this.ask, value });
  }

  work(minutes = this.ask.minutes): this {
    return this.step({ kind: "labour", ask: this.ask, minutes });
  }

  supply(): this {
    return this.step({ kind: "supply", ask: this.ask });
  }

  amend(changes: Values): this {
    const job = { ...this.job, ...changes };
    this.step({ kind: "amend", job });
    this.job = job;
    return this;
  }

  cancel(): this {
    return this.step({ kind: "cancel" });
  }
}

export function quoted(job: Job, settings?: Values): Quote {
  const result = quote(job, settings);
  if (!result.ok) throw new Error(JSON.stringify(result.reasons));
  return result;
}

export function reasonsOf(job: Job, settings?: Values): string[] {
  const result = quote(job, settings);
  return result.ok ? [] : result.reasons.map(({ key }) => key);
}

export function worker(name: string, rest: Partial<Worker> = {}): Worker {
  return {
    name,
    role: "lead",
    profile: {},
    talents: [{ name: "Smith", modifier: 0, lines: [] }],
    carries: [],
    ...rest,
  };
}

export function jobOf(id: string, situation: Partial<Situation>, overrides?: Values): Job {
  const ruleset = findRuleset(id)!;
  const subject = { price: 300, rarity: "common", category: "gear", consumable: false } as const;
  const whole: Situation = { task: "craft", coin: 0.01, subject, crew: [worker("Ann")], given: {}, ...situation };
  return ruleset.jobFor(whole, settingsFor(ruleset, overrides));
}
