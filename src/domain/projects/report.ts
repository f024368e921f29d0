import { same } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import type { Context, Redaction } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import type { CardInput, CardRoll } from "../../model/records/card";
import { isOpen, type OpenProject, type Project, type RolledCheck } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import type { Report, ReportedRoll } from "../../model/work/project-draft";
import type { Outcome, RollAsk } from "../../rules/contract/ruleset";
import { rollViewers } from "../cards/audience";
import { bookkeeping, isBookkeeping } from "../cards/bookkeeping";
import { post } from "../cards/post";
import { redact } from "../users/redaction";
import { secret } from "../users/secret";
import { gmsOf, playersOf } from "../users/users";
import { awaitedFrom } from "./consent";
import { BLANK_IMG, ofProject, playersAwareOf, projectRedaction, redactLines } from "./known-projects";
import { statusOf } from "./phases";
import { invitedTo, waitsForGM } from "./read";

/** How many rolls and remarks one card lists. The rest are counted. */
const ROLLS_SHOWN = 10;
const LINES_SHOWN = 16;
/** How many remarks the history keeps of one step. */
const LINES_KEPT = 4;

export function newReport(day: number): Report {
  return { lines: [], rolls: [], records: [], forGM: [], rulings: [], receipt: [], minutes: 0, day };
}

export function addRuling(report: Report, line: Text): void {
  report.lines.push(line);
  report.rulings.push(line);
}

export function outcomeLabel(ask: RollAsk, { id }: Outcome): RollAsk["outcomes"][number] {
  return ask.outcomes.find((outcome) => outcome.id === id) ?? { id, label: text("plain", { text: id }), tone: "bad" };
}

export function cardRoll(ask: RollAsk, by: Text | string, { outcome, total, dice }: RolledCheck): ReportedRoll {
  const { label: check, formula, against, under } = ask;
  const { label: outcomeName, tone } = outcomeLabel(ask, outcome);
  const margin = total === null ? null : (total - against) * (under ? -1 : 1) + 0;
  const label = text("project.rollBy", { name: by, check });
  const passes = under ? "under" : "over";
  const roll: ReportedRoll = {
    label,
    check,
    by,
    formula,
    total,
    dice,
    against,
    passes,
    margin,
    outcome: outcomeName,
    tone,
  };
  if (!ask.rows && !ask.minor) return roll;
  return { ...roll, against: null, margin: null, ...(ask.minor && { minor: true }) };
}

/** The roll as the players may see it, if at all. A secret source keeps its number, and the weights of its rows. */
export function playersRoll(project: OpenProject, roll: ReportedRoll): ReportedRoll | undefined {
  const isSecret = kindOfWork(project).hidesOdds(project);
  if (roll.minor && (isSecret || roll.formula === "1d1")) return undefined;
  return isSecret ? { ...roll, against: null, margin: null } : roll;
}

function checksIn({ rolls }: Report): ReportedRoll[] {
  return rolls.filter(({ minor }) => !minor);
}

function counted(texts: Text[]): { what: Text; count: number }[] {
  const counts = new Map<string, { what: Text; count: number }>();
  for (const what of texts) {
    const key = JSON.stringify(what);
    counts.set(key, { what, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  return [...counts.values()];
}

function saidOnce(lines: Text[]): Text[] {
  return counted(lines).map(({ what, count }) => {
    if (count === 1) return what;
    const repeated = text("project.times", { what, count });
    return isBookkeeping(what) ? bookkeeping(repeated) : repeated;
  });
}

/** The report in a few lines, however many checks it covers. */
export function digest(report: Report): Text[] {
  const { lines, minutes, day } = report;
  const rolls = checksIn(report);
  const outcomes = counted(rolls.map(({ outcome }) => outcome)).map((entry) => text("project.times", entry));

  const totals = [
    ...(rolls.length > 1 ? [text("project.checksMade", { count: rolls.length, outcomes: { list: outcomes } })] : []),
    ...(minutes ? [text("project.timeSpent", { time: { minutes, day } })] : []),
  ];
  return [...totals.map(bookkeeping), ...saidOnce(lines).slice(-LINES_SHOWN), ...report.receipt];
}

export function tellGM(context: Context, lead: string, project: Project, { forGM }: Report): void {
  const title = text("project.forGM", { name: project.name });
  if (forGM.length)
    post(context, { actor: lead, title, lines: saidOnce(forGM), step: undefined }, { only: gmsOf(context) });
}

function factsOf(report: Report): Value[] {
  const { minutes, day } = report;
  const count = checksIn(report).length;
  return [...(minutes ? [{ minutes, day }] : []), ...(count > 1 ? [text("card.rollCount", { count })] : [])];
}

/** What the card says, before anything is kept from anyone. Its time is among its facts, and not in its lines. */
function stepCard(lead: string, project: Project, title: Text, report: Report): CardInput & { facts: Value[] } {
  const { img, id, turn } = project;
  const projects = isOpen(project) ? [{ actor: lead, id, turn }] : [];
  const lines = digest({ ...report, minutes: 0 });
  const card = { actor: lead, title, img, link: kindOfWork(project).itemUuid(lead, project), lines, projects };
  if (!report.reward) return { ...card, facts: factsOf(report) };
  return { ...card, ...report.reward, layout: "reward" };
}

/** Where several people rolled, the last roll that went the way the step did. */
function decisiveRoll(project: Project, report: Report): ReportedRoll | undefined {
  const checks = checksIn(report);
  if (checks.every(({ by }) => same(by, checks[0]?.by))) return undefined;
  const isSetback = statusOf(project) === "ruined" || report.receipt.some(({ key }) => key === "receipt.lost");
  return checks.findLast(({ tone }) => (tone === "bad" || tone === "awful") === isSetback);
}

/** The latest rolls. The card's speaker is the lead, so only the others are named. */
function shownRolls(leadName: string, project: Project, report: Report, redaction: Redaction | undefined): CardRoll[] {
  const decisive = decisiveRoll(project, report);
  return report.rolls.slice(-ROLLS_SHOWN).map((reported) => {
    const { check, by, ...roll } = reported;
    const label = by === leadName ? check : roll.label;
    // A check's label may say how many the work takes.
    const shown = { ...roll, label: redaction ? secret(label, redaction.readers, redaction.alias) : label };
    return reported === decisive ? { ...shown, decisive: true } : shown;
  });
}

/** One card for the step. Whatever the roll mode, it reaches those whose answer is awaited, and the lead's players. */
export function postReport(context: Context, lead: string, project: Project, title: Text, report: Report): void {
  const { rolls, records, viewers } = report;
  const awaited = [...awaitedFrom(context, lead, project), ...invitedTo(project).map(({ uuid }) => uuid)];
  const concerned = [...awaited, ...(rolls.length ? [] : [lead])].flatMap((uuid) => playersOf(context, uuid));
  const redaction = projectRedaction(context, lead, project);
  // A reward would show what was made, and how well, to those who may not read the lines.
  const card = stepCard(lead, project, title, redaction || viewers ? { ...report, reward: undefined } : report);
  const forViewers = <Said extends Value>(said: Said): Said | Text => (viewers ? secret(said, viewers) : said);
  post(
    context,
    {
      ...card,
      ...(redaction && { title: redact(title, redaction), img: BLANK_IMG, link: undefined }),
      lines: redactLines(card.lines.map(forViewers), redaction),
      facts: card.facts.map(forViewers).map((fact) => (redaction ? secret(fact, redaction.readers) : fact)),
      rolls: shownRolls(actorOf(context, lead).name, project, report, redaction),
    },
    {
      records: records.slice(-ROLLS_SHOWN),
      also: [...(waitsForGM(project) ? gmsOf(context) : []), ...concerned],
      only: viewers && [...gmsOf(context), ...viewers, ...concerned],
      aware: playersAwareOf(context, lead, project),
    },
  );
  tellGM(context, lead, project, report);
}

/** The step for the history, which tells each reader no more than its card did. */
export function summaryOf(context: Context, lead: string, project: Project, what: Text, report: Report): Text {
  const { rulings } = report;
  const rolls = checksIn(report);
  // The step may be in the history of a helper or the stash too, where no speaker says whose it is.
  const title = text("card.named", { what: actorOf(context, lead).name, name: what });
  const outcomes = rolls.length === 1 ? rolls.map(({ outcome }) => text("approval.stands", { outcome })) : [];
  const first = [...outcomes, ...digest(report)].slice(0, LINES_KEPT);
  const sentences = [...new Set([...first, ...rulings.slice(-LINES_KEPT), ...report.receipt])];
  const whole = text("project.step", { title, details: { sentences } });
  const redaction = projectRedaction(context, lead, project);
  const viewers = report.viewers ?? rollViewers(context);
  const readers = redaction ? redaction.readers.filter((user) => viewers?.includes(user) ?? true) : viewers;
  const told = readers ? secret(whole, readers, redact(title, redaction)) : whole;
  return ofProject(context, lead, project, told, text("secret.step"));
}
