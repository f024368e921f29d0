import type { Values } from "../../core/json";
import { toCoins } from "../../core/numbers";
import { text } from "../../core/text";
import type { Ask, Input, Job, Progress, Quote, Refusal, Ruleset, Stepped } from "../contract/ruleset";
import { COMMON_SETTINGS, jobFrom, like, QuoteBuilder, refund, settle, type CommonSettings } from "../kit/common";
import { DAY_MINUTES } from "../kit/days";
import { difficultyOf } from "../kit/skill-check";
import { integer, jobFieldsOf, money, type ValuesOf } from "../kit/table";

const TERMS = { fee: money(0), dueIn: integer(1, 1, 100_000), ordered: integer(1, 1, 1_000_000) };
const FIELDS = jobFieldsOf({ place: TERMS }, (name) => `commission.field.${name}`);

/** `held` is in coins, and `passed` in minutes. */
type State = { held: number; passed: number; over: boolean };
const FRESH: State = { held: 0, passed: 0, over: false };

function draftOf(source: Job): QuoteBuilder<ValuesOf<typeof TERMS>> {
  return new QuoteBuilder(source, FIELDS, ["craft", "repair"], false);
}

function minutesLeft({ passed }: State, job: Job): number {
  return Math.max(0, draftOf(job).job.dueIn * DAY_MINUTES - passed);
}

function quote(source: Job): Quote | Refusal {
  const draft = draftOf(source);
  const { fee, dueIn, ordered } = draft.job;
  return draft.quote({
    materials: draft.cost(fee).money,
    needs: "coins",
    fees: 0,
    duration: { value: dueIn, unit: "days" },
    checks: 0,
    ...difficultyOf(undefined),
    quantity: ordered,
  });
}

/** Nobody works for it: the days are given to `step` as they pass. */
function asks(state: State, job: Job): Ask[] {
  if (state.over || minutesLeft(state, job)) return [];
  const label = text("commission.collect");
  const options = [{ value: "collect", label }];
  return [{ id: "collect", kind: "choice", who: 0, label, minutes: 0, workers: [], options, usual: "collect" }];
}

function step(state: State, input: Input, job: Job, settings: Values): Stepped<State> {
  const over = { ...state, held: 0, over: true };
  switch (input.kind) {
    case "labour":
      return { state: { ...state, passed: state.passed + input.minutes }, effects: [] };
    case "choice":
      return { state: over, effects: [{ kind: "deliver", condition: {} }, ...settle("finished", 0, 0)] };
    case "cancel": {
      const back = refund(
        { held: state.held, begun: state.passed >= DAY_MINUTES },
        job.task === "repair",
        settings as CommonSettings,
      );
      return { state: over, effects: settle("cancelled", state.held, back) };
    }
    default:
      return { state, effects: [] };
  }
}

function progress(state: State, job: Job): Progress {
  const left = minutesLeft(state, job);
  const count = Math.ceil((10 * left) / DAY_MINUTES) / 10;
  const label = left ? text("commission.due", { count }) : text("commission.ready");
  return { done: state.passed / (state.passed + left), label };
}

/** An artisan's work: paid for at once, and delivered when its days have passed. */
export const commission: Ruleset<State> = {
  id: "commission",
  name: text("commission.name"),
  ofPlace: "commission",
  tasks: ["craft", "repair"],
  needsItem: true,
  approval: "never",
  settings: COMMON_SETTINGS,
  profile: [],
  starters: [],
  fields: () => FIELDS,
  roles: () => [],
  jobFor: (situation) => jobFrom("commission", FIELDS, situation, {}),
  quote,
  dayMinutes: () => DAY_MINUTES,
  start: (job) => ({ ...FRESH, held: toCoins(Number(job.fee), Number(job.coin)) }),
  readState: like(FRESH),
  asks,
  judge: () => ({ id: "success" }),
  odds: () => undefined,
  step,
  progress,
};
