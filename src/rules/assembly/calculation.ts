import type { Values } from "../../core/json";
import { fromCoins, range, roundUp } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import type { Job, Outcome, Quote, Refusal } from "../contract/ruleset";
import { like, QuoteBuilder, remembered } from "../kit/common";
import { formulaOdds, plus } from "../kit/dice";
import { FIELDS, MAX_UNITS, toolsName, type Fields, type JobDraft, type Settings } from "./job";

const UNITS = { short: "hours", mid: "days", long: "weeks" } as const;

/** Rule 3, in per cent. */
const TOOLS = { poor: 25, adequate: 0, good: -10 };
const CREWS = [
  { name: "base", present: 0, invested: -20, flag: "investedBase" },
  { name: "first", present: -20, invested: -10, flag: "investedFirst" },
  { name: "second", present: -10, invested: -5, flag: "investedSecond" },
] as const;

/** Rule 5, best first: the first band that the margin reaches wins. */
export const BANDS = [
  { id: "exemplary", margin: 3, gain: 2, tone: "great" },
  { id: "success", margin: 0, gain: 1, tone: "good" },
  { id: "failure", margin: -2, gain: 0, tone: "bad" },
  { id: "severe", margin: -Infinity, gain: -1, tone: "awful" },
] as const;

const TEAM: { named: number; lines: Text[] } = { named: 1, lines: [{ key: "" }] };

export function outcomeOf(margin: number): Outcome {
  return { id: BANDS.find((band) => margin >= band.margin)?.id ?? "severe" };
}

export function gainOf(outcome: Outcome): number {
  return BANDS.find(({ id }) => id === outcome.id)?.gain ?? 0;
}

export function spanOf(term: Fields["term"], count: number): Text {
  return text(`assembly.span.${term}`, { count });
}

/** Rules 1 to 3. */
function scheduleOf(draft: JobDraft, crew: number): number {
  const { job } = draft;
  const { term, wr, mr, tools, invested, fixedTime } = job;
  const short = Math.max(0, mr - crew);
  const base = wr * 2 ** short;
  draft.say("duration", 1, "assembly.line.base", { time: spanOf(term, wr), count: mr });
  if (short) draft.say("duration", 2, "assembly.line.short", { count: short, time: spanOf(term, base) });

  const changes: [Text, number][] = [[toolsName(tools), TOOLS[tools]]];
  CREWS.slice(0, Math.max(1, Math.floor(crew / mr))).forEach((row, index) => {
    const name = text(`assembly.crew.${row.name}`);
    changes.push([name, row.present]);
    if (job[row.flag] || index < invested) changes.push([text("assembly.invested", { crew: name }), row.invested]);
  });
  let percent = 0;
  for (const [cause, signed] of changes) {
    if (signed) draft.say("duration", 3, "assembly.line.change", { cause, change: { signed } });
    percent += signed;
  }
  const units = Math.max(1, roundUp((base * (100 + percent)) / 100));
  if (percent)
    draft.say("duration", 3, "assembly.line.total", { change: { signed: percent }, time: spanOf(term, units) });
  if (fixedTime) draft.say("duration", undefined, "rules.fixed", { value: spanOf(term, fixedTime) });
  return fixedTime ?? units;
}

/** Rules 5 and 7. A formula that does not mention the modifier has it added. */
function rollOf(draft: JobDraft, settings: Settings): { formula: string; notes: Text[] } {
  const notes: Text[] = [];
  let { modifier } = draft.job;
  for (const { name, value, expert } of draft.job.bonuses) {
    const values = { name, value: { signed: value } };
    draft.say("skill", expert ? 7 : 5, expert ? "assembly.line.expert" : "assembly.line.bonus", values);
    if (expert) notes.push(text("assembly.line.expert", values));
    else modifier += value;
  }
  const dice = settings.formula.replace(/\s*\+\s*@modifier\s*$/, "");
  const formula = dice.includes("@modifier")
    ? dice.replace(/\s*\+\s*@modifier(?=\s*[+-])/g, plus(modifier)).replaceAll("@modifier", `(${modifier})`)
    : dice + plus(modifier);
  draft.say("skill", 5, "assembly.line.roll", { formula });
  return { formula, notes };
}

function work(source: Job, values: Values) {
  const settings = values as Settings;
  // The dialog suggests ratings, but a bare job that omits one has none.
  const draft: JobDraft = new QuoteBuilder({ dr: 0, wr: 0, ...source }, FIELDS);
  const { job } = draft;
  const team = draft.extra("team", like(TEAM));
  const crew = job.crew ?? (job.hands ? 1 + job.hands : job.mr);
  const units = crew && scheduleOf(draft, crew);
  if (!crew) draft.refuse("assembly.nobody");
  if (job.idle) draft.warnings.push(text("assembly.note.paused"));
  if (units > MAX_UNITS) draft.refuse("assembly.tooLong", { limit: spanOf(job.term, MAX_UNITS) });
  draft.say("checks", 5, "assembly.line.checks", { time: spanOf(job.term, units), count: units });

  if (job.cost) draft.say("materials", undefined, "assembly.line.cost", { cost: draft.cost(job.cost) });
  else draft.say("materials", undefined, "assembly.line.free");
  const bill = draft.bill(job.cost ?? 0);
  draft.say("difficulty", 5, "assembly.line.dr", { dr: job.dr });
  const dr = draft.difficulty(job.dr);

  for (const line of team?.lines ?? []) draft.say("skill", undefined, line.key, line.values);
  const roll = rollOf(draft, settings);
  const odds = formulaOdds(roll.formula.replace(/\((-?\d+)\)/g, "$1"), (total) => outcomeOf(total - dr));
  const drift = odds?.reduce((sum, [outcome, chance]) => sum + gainOf(outcome) * chance, 0);
  const stalls = drift !== undefined && drift < 1e-9;
  if (stalls) draft.warnings.push(text("assembly.losesGround"));

  const day = settings.dayHours * 60;
  const minutes = { short: 60, mid: day, long: day * settings.weekDays }[job.term];
  const workers = range(Math.min(team?.named ?? 1, crew));
  return {
    draft,
    job,
    settings,
    units,
    bill,
    dr,
    ...roll,
    odds,
    drift,
    stalls,
    minutes,
    workers,
    paused: job.idle || !crew,
  };
}

export type Calculation = ReturnType<typeof work>;

export const calculate = remembered(work);

export function quote(source: Job, settings: Values): Quote | Refusal {
  const { draft, job, units, bill, dr } = work(source, settings);
  return draft.quote({
    materials: fromCoins(bill, job.coin),
    needs: "coins",
    fees: 0,
    duration: { value: units, unit: UNITS[job.term] },
    checks: units,
    difficulty: dr,
    difficultyLabel: text("assembly.difficulty", { dr }),
    quantity: 1,
  });
}
