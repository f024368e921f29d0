import type { Foresee } from "../../queries/craft/figures";
import type { Refusal } from "../../rules/contract/ruleset";
import { forecastFrom, type Forecast } from "../../rules/forecast";

const MOST_KEPT = 200;
/** A pause in which typing could go on. */
const PAUSE_MS = 60;

/** Works forecasts out one at a time between events, so that typing never waits for them. */
export class Forecaster {
  readonly #known = new Map<string, Forecast | Refusal>();
  #wanted = new Map<string, () => Forecast | Refusal>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly ready: () => void) {}

  /** For one drawing, whose questions replace those of the last. */
  begin(): Foresee {
    this.#wanted = new Map();
    if (this.#known.size > MOST_KEPT) this.#known.clear();
    return (ruleset, job, settings) => {
      const key = JSON.stringify([job, settings]);
      if (this.#known.has(key)) return this.#known.get(key);
      this.#wanted.set(key, () => forecastFrom(ruleset, ruleset.start(job, settings), job, settings));
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#workOne(), PAUSE_MS);
      return undefined;
    };
  }

  #workOne(): void {
    const [[key, work] = []] = this.#wanted;
    if (key === undefined || !work) return;
    this.#wanted.delete(key);
    this.#known.set(key, work());
    if (this.#wanted.size) this.#timer = setTimeout(() => this.#workOne());
    else this.ready();
  }
}
