import type { Values } from "../../core/json";
import type { Appraisal } from "../../domain/jobs/appraise";
import { say, t } from "../../foundry/words";
import type { Forecast } from "../../rules/forecast";
import type { View } from "../kit/view";
import { timeFor, type Oracle } from "../project/odds";

/** Each alternative is a forecast of its own, which for very long work is too much to do at every keystroke. */
const MOST_CHECKS = 300;

/** The odds of each other option of the fields worth comparing, all else being equal. */
export function comparison(
  view: View,
  appraisal: Appraisal,
  vary: (given: Values) => Appraisal,
  foresee: Oracle,
  pick: (name: string, value: string) => void,
): object[] {
  const { ruleset, job, quote } = appraisal;
  if (!quote.ok || quote.checks > MOST_CHECKS) return [];
  return ruleset.fields(job).flatMap(({ name, label, compare, options = [] }) => {
    const rows = (compare ? options : []).flatMap((option) => {
      const other = option.value === job[name] ? appraisal : vary({ [name]: option.value });
      const forecast = other.quote.ok && foresee(ruleset, other.job, other.basis.settings);
      return forecast && forecast.ok ? { option, forecast } : [];
    });
    const days = (forecast: Forecast): number => (timeFor(forecast, 0.5)?.minutes ?? Infinity) / forecast.dayMinutes;
    // Nothing is marked where all are alike.
    const best = (score: (forecast: Forecast) => number): ((forecast: Forecast) => boolean) => {
      const scores = rows.map(({ forecast }) => score(forecast));
      return (forecast) =>
        Math.max(...scores) - Math.min(...scores) > 1e-9 && score(forecast) - Math.min(...scores) < 1e-9;
    };
    const [safest, quickest] = [best(({ finish }) => -finish), best(days)];
    const shown = rows.map(({ option, forecast }) => ({
      pick: view.button(option.label, () => pick(name, option.value), {
        pressed: option.value === job[name],
        about: say(label),
      }),
      finish: say({ percent: 100 * forecast.finish }),
      time: say(timeFor(forecast, 0.5) ?? "–"),
      safest: safest(forecast) && t("odds.safest"),
      quickest: quickest(forecast) && t("odds.quickest"),
    }));
    return new Set(shown.map(({ finish, time }) => finish + time)).size > 1 ? { label: say(label), rows: shown } : [];
  });
}
