import { text } from "../../core/text";
import type { Context, Done } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import { stoppedRecord } from "../../model/records/calendar";
import type { ProjectDraft } from "../../model/work/project-draft";
import { downtimeOf } from "../crafters/calendar";
import { continueChain } from "../projects/chain";
import { stepsOf } from "../projects/chain-order";
import { queueOf, runQueues } from "./queue";
import { reportRuns } from "./report";
import { isQuestion, stopOf } from "./stops";

/** For a command that may have answered the question at which the lead's queue stopped, within the days granted now. */
export async function resumeQueue(context: Context, lead: string, id: string): Promise<void> {
  const downtime = downtimeOf(context);
  const { grant, projects } = stoppedRecord.read(actorOf(context, lead));
  if (downtime?.id !== grant || !projects.includes(id) || !context.world.owns(context.sender.id, lead)) return;
  const project = queueOf(context, lead).find((queued) => queued.id === id);
  const stop = project && stopOf(context, lead, project);
  if (stop && isQuestion(stop)) return;
  const runs = await runQueues(context, [lead]);
  if (runs.some(({ moved }) => moved)) reportRuns(context, text("downtime.resumed"), runs, []);
}

/** For a command that may have ended a chain's step, or answered a queue's question. */
export async function continueQueuedWork({ context, lead, project }: ProjectDraft, done: Done): Promise<Done> {
  const isStillOpen = stepsOf(context, lead, project.chain).some(({ id }) => id === project.id);
  if (!isStillOpen) await continueChain(context, lead, project.chain);
  await resumeQueue(context, lead, project.id);
  return done;
}
