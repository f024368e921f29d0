import { Refused } from "../../../core/refusal";
import { text } from "../../../core/text";
import type { Context } from "../../../model/ports/context";
import type { Env } from "../../../model/ports/env";
import type { Project, ProposedProject } from "../../../model/records/project";
import { workOf } from "../../../model/records/work";
import type { ProposedWork, WorkKind } from "../../../model/work/kind";
import { USUAL_WORK } from "../../../model/work/usual";
import { activitiesOf, ACTIVITY_IMG, type Activity } from "../../activities/activities";
import { copiesOf } from "../../projects/goods";
import { newProject } from "../../projects/propose";
import { deliverResults } from "./deliver";
import { ActivityInput, activityTitle, elsewhere, quoteActivity } from "./quote";

async function propose(context: Context, lead: string, input: ActivityInput): Promise<ProposedWork> {
  const { sender } = context;
  const { activity, option, quotedJob, rows, obstacles, requests } = await quoteActivity(context, sender, lead, input);
  const { quote } = quotedJob;
  if (!quote.ok) throw new Refused(quote.reasons);
  const project: ProposedProject = {
    ...newProject(context, lead, quotedJob, activityTitle(context, activity, option)),
    img: activity.img || ACTIVITY_IMG,
    work: { kind: "activity", activity: activity.id },
    // Where the GM sets the days, the player has seen only what each one costs.
    agreed: activity.isQuestion ? { pays: 0 } : { fees: quote.fees },
    // Only a GM can write the answer to a question, and does so while approving it.
    requests: sender.isGM && !activity.isQuestion ? [] : requests,
  };
  const outputs = await Promise.all(rows.map(({ entry }) => copiesOf(context, entry)));
  const recipe = { ingredients: [], tools: [], yield: 1 };
  return {
    project,
    obstacles,
    goods: { product: [], recipe, outputs, results: rows.map(({ held }) => held), taken: [] },
  };
}

/** One that has been deleted since goes on as it was agreed. */
function activityOf(env: Env, project: Project): Activity | undefined {
  return activitiesOf(env).find(({ id }) => id === workOf(project, "activity").activity);
}

/** Spends days on something other than making things. */
export const activityKind: WorkKind<typeof ActivityInput.entries> = {
  ...USUAL_WORK,
  input: ActivityInput,
  propose,
  cancelLabel: () => text("activity.stop"),
  obstacles(env, _lead, project) {
    const activity = activityOf(env, project);
    return activity ? elsewhere(env, activity) : [];
  },
  needsDowntime: () => true,
  deliver: deliverResults,
};
