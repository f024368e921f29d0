import type { Json } from "../../core/json";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import type { CardRoll } from "../../model/records/card";
import type { Project, RolledCheck } from "../../model/records/project";
import type { Outcome, RollAsk } from "../../rules/contract/ruleset";
import { rollViewers } from "../cards/audience";
import { post } from "../cards/post";
import { secret } from "../users/secret";
import { gmsOf, playersOf } from "../users/users";
import { veiled } from "../users/veil";
import { awaitedFrom } from "./consent";
import { BLANK_IMG, ofProject, playersAwareOf, projectVeil, veiledLines } from "./known-projects";
import { invitedTo, waitsForGM } from "./read";

/** How many rolls and remarks one card lists. The rest are counted. */
const ROLLS_SHOWN = 10;
const LINES_SHOWN = 16;
/** How many remarks the history keeps of one step. */
const LINES_KEPT = 4;

/** What happened to a project in one command. */
export interface Report {
  lines: Text[];
  rolls: CardRoll[];
  records: Json[];
  forGM: Text[];
  /** Those of the lines that say what the GM changed, and why. The history keeps them. */
  rulings: Text[];
  /** Set when it tells of private rolls: the players who may know them. */
  viewers?: string[];
  minutes: number;
  /** The minutes in a working day. */
  day: number;
}

export function newReport(day: number): Report {
  return { lines: [], rolls: [], records: [], forGM: [], rulings: [], minutes: 0, day };
}

export function addRuling(report: Report, line: Text): void {
  report.lines.push(line);
  report.rulings.push(line);
}

export function outcomeLabel(ask: RollAsk, { id }: Outcome): RollAsk["outcomes"][number] {
  return ask.outcomes.find((outcome) => outcome.id === id) ?? { id, label: text("plain", { text: id }), tone: "bad" };
}

export function cardRoll(ask: RollAsk, name: Text | string, { outcome, total, dice }: RolledCheck): CardRoll {
  const { label, tone } = outcomeLabel(ask, outcome);
  const margin = total === null ? null : (total - ask.against) * (ask.under ? -1 : 1) + 0;
  const by = text("project.rollBy", { name, check: ask.label });
  return { label: by, formula: ask.formula, total, dice, against: ask.against, margin, outcome: label, tone };
}

function counted(texts: Text[]): { what: Text; count: number }[] {
  const counts = new Map<string, { what: Text; count: number }>();
  for (const what of texts) {
    const key = JSON.stringify(what);
    counts.set(key, { what, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  return [...counts.values()];
}

/** The report in a few lines, however many checks it covers. */
export function digest({ lines, rolls, minutes, day }: Report): Text[] {
  const outcomes = counted(rolls.map(({ outcome }) => outcome)).map((entry) => text("project.times", entry));
  const remarks = counted(lines).map((entry) => (entry.count > 1 ? text("project.times", entry) : entry.what));
  return [
    ...(rolls.length > 1 ? [text("project.checksMade", { count: rolls.length, outcomes: { list: outcomes } })] : []),
    ...(minutes ? [text("project.timeSpent", { time: { minutes, day } })] : []),
    ...remarks.slice(-LINES_SHOWN),
  ];
}

export function tellGM(context: Context, lead: string, project: Project, { forGM }: Report): void {
  const title = text("project.forGM", { name: project.name, lead: actorOf(context, lead).name });
  if (forGM.length) post(context, { actor: lead, title, lines: forGM, step: undefined }, { only: gmsOf(context) });
}

/** One card for the step. Whatever the roll mode, it reaches those whose answer is awaited, and the lead's players. */
export function postReport(context: Context, lead: string, project: Project, title: Text, report: Report): void {
  const { rolls, records, viewers } = report;
  const awaited = [...awaitedFrom(context, lead, project), ...invitedTo(project).map(({ uuid }) => uuid)];
  const concerned = [...awaited, ...(rolls.length ? [] : [lead])].flatMap((uuid) => playersOf(context, uuid));
  const veil = projectVeil(context, lead, project);
  const lines = digest(report).map((line) => (viewers ? secret(line, viewers) : line));
  // A check's label may say how many the work takes.
  const shown = (roll: CardRoll): CardRoll =>
    veil ? { ...roll, label: secret(roll.label, veil.readers, veil.alias) } : roll;
  post(
    context,
    {
      actor: lead,
      title: veiled(title, veil),
      img: veil ? BLANK_IMG : project.img,
      lines: veiledLines(lines, veil),
      rolls: rolls.slice(-ROLLS_SHOWN).map(shown),
      projects: [{ actor: lead, id: project.id, turn: project.turn }],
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
export function summaryOf(context: Context, lead: string, project: Project, title: Text, report: Report): Text {
  const { rolls, rulings } = report;
  const outcomes = rolls.length === 1 ? rolls.map(({ outcome }) => text("approval.stands", { outcome })) : [];
  const first = [...outcomes, ...digest(report)].slice(0, LINES_KEPT);
  const sentences = [...new Set([...first, ...rulings.slice(-LINES_KEPT)])];
  const whole = text("project.step", { title, details: { sentences } });
  const veil = projectVeil(context, lead, project);
  const viewers = report.viewers ?? rollViewers(context);
  const readers = veil ? veil.readers.filter((user) => viewers?.includes(user) ?? true) : viewers;
  const told = readers ? secret(whole, readers, veiled(title, veil)) : whole;
  return ofProject(context, lead, project, told, text("secret.step"));
}
