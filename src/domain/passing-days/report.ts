import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { ProjectDraft } from "../../model/work/project-draft";
import { bookkeeping, isBookkeeping } from "../cards/bookkeeping";
import { post } from "../cards/post";
import { projectNow } from "../projects/draft";
import { BLANK_IMG, ofProject, playersAwareOf, projectRedaction, redactLines } from "../projects/known-projects";
import { standingOf } from "../projects/phases";
import { digest, tellGM } from "../projects/report";
import { knowsWorkOf } from "../users/known-actors";
import { redact } from "../users/redaction";
import { onlyFor, playersWho, secret } from "../users/secret";
import { gmsOf, playersOf } from "../users/users";
import type { Run } from "./queue";
import { holdsUpQueue, isExpected, type Stop } from "./stops";

const ROLLS_KEPT = 10;

/** How the project stands and, for the fold, what that took. */
function linesFor({ draft, stop }: Run): { news: Text; folded: Text[] } {
  const { context, lead, report } = draft;
  const project = projectNow(draft);
  const redaction = projectRedaction(context, lead, project);
  const status = text(stop ? "downtime.stopped" : `project.status.${standingOf(project)}`);
  const name = redact(text("plain", { text: project.name }), redaction);
  const said = [...digest(report), ...(stop ? [stop.why] : [])];
  const news = redactLines(
    said.filter((line) => !isBookkeeping(line)),
    redaction,
  );
  const account = said.filter(isBookkeeping);
  const folded = account.length
    ? [bookkeeping(text("card.named", { what: project.name, name: { sentences: account } }))]
    : [];
  const known = (words: Text): Text => ofProject(context, lead, project, words);
  return {
    news: known(text("downtime.project", { name, status, details: { sentences: news } })),
    folded: redactLines(folded, redaction).map(known),
  };
}

/** One line for all that a character did, and then what goes in the fold. */
function linesOfLead(context: Context, lead: string, all: Run[]): Text[] {
  const runs = all.filter(({ draft }) => draft.lead === lead);
  const helped = all.filter(({ draft, moved }) => moved && draft.project.crew.some(({ uuid }) => uuid === lead));
  const own = runs.map(linesFor);
  const help = helped.map(({ draft }) => {
    const project = projectNow(draft);
    const words = text("downtime.helped", { name: project.name });
    return ofProject(context, draft.lead, project, redact(words, projectRedaction(context, draft.lead, project)));
  });
  const deeds = [...own.map(({ news }) => news), ...help];
  const line = (sentences: Text[]): Text =>
    text("downtime.characterLine", { lead: actorOf(context, lead).name, deeds: { sentences } });
  const aware = [...runs, ...helped].flatMap(({ draft }) => playersAwareOf(context, draft.lead, draft.project));
  const mayRead = (user: UserData): boolean =>
    deeds.length ? aware.includes(user.id) : knowsWorkOf(context, user, lead);
  return [
    onlyFor(context, mayRead, line(deeds.length ? deeds : [text("downtime.idle")])),
    ...own.flatMap(({ folded }) => folded),
  ];
}

/** Whispers the project, with its buttons, to whoever must act, whatever the roll mode. */
function tellOfStop({ context, lead, project }: ProjectDraft, stop: Stop): void {
  const redaction = projectRedaction(context, lead, project);
  const title = text("downtime.stoppedTitle", { name: project.name });
  const why = redaction ? secret(stop.why, redaction.readers, text("stop.secret")) : stop.why;
  const players = stop.actors.flatMap((actor) => playersOf(context, actor));
  post(
    context,
    {
      actor: lead,
      title: redact(title, redaction),
      img: redaction ? BLANK_IMG : project.img,
      lines: holdsUpQueue(stop) ? [why, text("downtime.resume")] : [why],
      projects: [{ actor: lead, id: project.id, turn: project.turn }],
      step: undefined,
    },
    { only: [...gmsOf(context), ...players], aware: playersAwareOf(context, lead, project) },
  );
}

/** One card for all that was done, and one for each project that has stopped. `more` closes the first, and `party` have a line even if they did nothing. */
export function reportRuns(context: Context, title: Text, runs: Run[], more: Text[], party: string[] = []): void {
  const told = runs.filter(({ moved, stop }) => moved || stop);
  const leads = [...new Set([...party, ...told.map(({ draft }) => draft.lead)])];
  const lines = leads.length
    ? leads.flatMap((lead) => linesOfLead(context, lead, told))
    : [text("downtime.nothingDone")];
  // The card offers to undo the step through one of the actors that it changed.
  const changed = context.world.changes().flatMap((change) => ("actor" in change && change.actor) || []);
  const isKnown = (actor: string): boolean => context.world.users().every((user) => knowsWorkOf(context, user, actor));
  post(
    context,
    { actor: changed.find(isKnown) ?? null, party: true, title, lines: [...lines, ...more] },
    {
      records: runs.flatMap(({ draft }) => draft.report.records).slice(-ROLLS_KEPT),
      aware: playersWho(context, () => true),
    },
  );
  for (const { draft, stop } of runs) {
    tellGM(context, draft.lead, draft.project, draft.report);

    if (stop && !isExpected(stop)) tellOfStop(draft, stop);
  }
}
