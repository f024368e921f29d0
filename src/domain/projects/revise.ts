import { refuse, Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { actorOf, type Env } from "../../model/ports/env";
import type { Member, OpenProject } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import type { ProjectDraft } from "../../model/work/project-draft";
import type { ActivityPlan } from "../../rules/contract/activity";
import type { FindRow } from "../../rules/contract/ruleset";
import { withConfirmedNumbers } from "../crafters/confirmation";
import { storedTarget } from "../items/work-on";
import type { JobContext } from "../jobs/job";
import { quoteJob, type QuotedJob } from "../jobs/quote";
import { rulesetOf } from "../settings/options";
import { actorNamed } from "../users/known-actors";
import { hasConsented } from "./consent";
import { isStartedDraft } from "./draft";
import { goodsOf } from "./goods";
import { acceptedFrom } from "./read";
import { step } from "./step";

type Revision = Partial<Pick<JobContext, "crew" | "given" | "condition">>;

/** Works the job out again, with some of its basis changed. */
export function requote(env: Env, lead: string, project: OpenProject, revision: Revision): QuotedJob {
  const { job, settings, subject, target } = project;
  const goods = goodsOf(actorOf(env, lead), project.id);
  const [product] = goods.product;
  const jobContext: JobContext = {
    task: job.task as JobContext["task"],
    coin: Number(job.coin),
    settings,
    item: product ? { uuid: "", actor: null, source: product } : storedTarget(env, lead, project),
    subject,
    recipe: goods.recipe,
    finds: job.finds as FindRow[] | undefined,
    activity: job.plan as ActivityPlan | undefined,
    condition: target?.condition,
    crew: project.crew.filter(({ gone }) => !gone),
    ...revision,
    given: { ...project.given, ...revision.given },
  };
  return quoteJob(
    withConfirmedNumbers(env, project.numbers),
    rulesetOf(job.ruleset),
    lead,
    jobContext,
    job.overrule === true,
  );
}

/** Gives why not, and changes nothing, when the job cannot be revised so. */
function revise(draft: ProjectDraft, revision: Revision): Text[] {
  const { context, lead, project } = draft;
  const { jobContext, job, quote } = requote(context, lead, project, revision);
  if (!quote.ok) return quote.reasons;
  const placeOf = ({ uuid }: Member): number | null => {
    const place = jobContext.crew.findIndex((member) => member.uuid === uuid);
    return place < 0 ? null : place + 1;
  };
  const moved = [0, ...project.crew.map(placeOf)];
  project.given = jobContext.given;
  project.crew = jobContext.crew.map(({ uuid, role }) => ({ uuid, role, name: actorOf(context, uuid).name }));
  if (project.target) project.target.condition = jobContext.condition ?? null;
  project.quote = acceptedFrom(quote);
  if (isStartedDraft(draft)) step(draft, { kind: "amend", job, moved });
  else project.job = job;
  return [];
}

export function mustRevise(draft: ProjectDraft, revision: Revision): void {
  const reasons = revise(draft, revision);
  if (reasons.length) throw new Refused(reasons);
}

/** The work goes on without them. Where the ruleset cannot spare them, the lead rolls in their place. */
export function dismiss(draft: ProjectDraft, leaving: Member[]): void {
  const { report } = draft;
  if (!leaving.length) return;
  for (const member of leaving) member.gone = true;
  const key = draft.project.phase === "proposed" ? "project.declined" : "project.left";
  report.lines.push(...leaving.map((member) => text(key, { name: actorNamed(draft.context, member) })));
  revise(draft, {});
}

/** Catches the project up with the world: a helper deleted or left behind by a copy, and whatever its kind looks at. */
export function catchUp(draft: ProjectDraft): void {
  const { context, lead, project } = draft;
  const absent = ({ uuid, gone }: Member): boolean =>
    !gone && (project.phase === "proposed" ? !context.world.actor(uuid) : !hasConsented(context, lead, project, uuid));
  dismiss(draft, project.crew.filter(absent));
  // A helper may have left on a day when a requirement was not met, and the job could not be revised.
  if (draft.ruleset.rereadsWorkers && project.crew.some(({ gone }) => gone)) revise(draft, {});
  kindOfWork(project).catchUp(draft);
}

export function mustBeIdle({ project }: ProjectDraft): void {
  if (project.phase === "awaiting-approval") refuse("project.pending", { name: project.name });
}
