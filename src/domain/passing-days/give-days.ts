import { text } from "../../core/text";
import type { Context, Done } from "../../model/ports/context";
import type { OpenProject } from "../../model/records/project";
import { setDowntime } from "../crafters/calendar";
import { draftOf, isStartedDraft, save } from "../projects/draft";
import { extendGrant } from "./passing";
import { runProject } from "./queue";
import { reportRuns } from "./report";
import { advanceWaitingWork } from "./waiting";

/** Gives a project's crew the days that it asked for, and works on it. The rest of the party gets none. */
export async function giveDays(context: Context, lead: string, project: OpenProject, days: number): Promise<Done> {
  const crew = project.crew.flatMap(({ uuid, gone }) => (!gone && context.world.actor(uuid) ? uuid : []));
  // Giving days does not move the clock, now or later.
  setDowntime(context, { ...extendGrant(context, days, [lead, ...crew]), clocked: true });
  const draft = draftOf(context, lead, project.id);
  if (isStartedDraft(draft)) draft.project.daysAsked = undefined;
  save(draft);
  const run = await runProject(context, lead, project.id);
  advanceWaitingWork(context, days);
  const title = text("downtime.granted", { count: days });
  reportRuns(context, title, [run], []);
  return { summary: title, result: project.id };
}
