import type { Outcome, RollAsk } from "../../rules/ruleset";
import { text, type Json, type Text } from "../../rules/text";
import { actorOf } from "../env";
import type { CardRoll } from "../orders/card";
import type { Context } from "../orders/context";
import { post } from "../orders/post";
import { gmsOf, playersOf } from "../users";
import { awaitedFrom } from "./consent";
import { waitsForGM } from "./lookup";
import type { Project, Result } from "./project";

/** How many rolls and remarks one card lists. The rest are counted. */
const ROLLS_SHOWN = 10;
const LINES_SHOWN = 16;

/** What happened to a project in one command. */
export interface Report {
  lines: Text[];
  rolls: CardRoll[];
  records: Json[];
  forGM: Text[];
  /** Set when it tells of private rolls: the players who may know them. */
  viewers?: string[];
  minutes: number;
  /** The minutes in a working day. */
  day: number;
}

export function newReport(day: number): Report {
  return { lines: [], rolls: [], records: [], forGM: [], minutes: 0, day };
}

export function outcomeLabel(ask: RollAsk, { id }: Outcome): RollAsk["outcomes"][number] {
  return ask.outcomes.find((outcome) => outcome.id === id) ?? { id, label: text("plain", { text: id }), tone: "bad" };
}

export function cardRoll(ask: RollAsk, name: Text | string, { outcome, total, dice }: Result): CardRoll {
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
  const awaited = [...awaitedFrom(context, lead, project), ...project.invited.map(({ uuid }) => uuid)];
  const concerned = [...awaited, ...(rolls.length ? [] : [lead])].flatMap((uuid) => playersOf(context, uuid));
  const secret = viewers && concerned.some((user) => !viewers.includes(user));
  post(
    context,
    {
      actor: lead,
      title,
      img: project.img,
      lines: secret ? [] : digest(report),
      rolls: rolls.slice(-ROLLS_SHOWN),
      projects: [{ actor: lead, id: project.id, turn: project.turn }],
    },
    {
      records: records.slice(-ROLLS_SHOWN),
      also: [...(waitsForGM(project) ? gmsOf(context) : []), ...concerned],
      only: viewers && [...gmsOf(context), ...viewers, ...concerned],
    },
  );
  tellGM(context, lead, project, report);
}
