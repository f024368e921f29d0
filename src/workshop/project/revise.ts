import { same } from "../../ledger/paths";
import { refuse, Refused, text, type Text } from "../../rules/text";
import { withConfirmedNumbers } from "../crafter/vouching";
import { actorOf, ownedItem, type Env } from "../env";
import { conditionOf } from "../items/condition";
import { mustOweNothing } from "../items/owed";
import { quoteBasis, type Appraisal } from "../job/appraise";
import type { Basis } from "../job/job";
import { actorNamed } from "../secrecy/actors";
import { rulesetOf } from "../settings/options";
import { hasConsented } from "./consent";
import { targetItem } from "./deliver";
import { goodsOf } from "./goods";
import type { Project } from "./project";
import type { Sitting } from "./sitting";
import { step } from "./step";

type Revision = Partial<Pick<Basis, "crew" | "given" | "condition">>;

/** Works the job out again, with some of its basis changed. */
export function reappraise(env: Env, lead: string, project: Project, revision: Revision): Appraisal {
  const { job, settings, subject, target } = project;
  const [product] = goodsOf(actorOf(env, lead), project.id).product;
  const basis: Basis = {
    task: job.task as Basis["task"],
    coin: Number(job.coin),
    settings,
    item: product
      ? { uuid: "", actor: null, source: product }
      : ownedItem(env, target?.actor ?? lead, target?.item ?? ""),
    subject,
    condition: target?.condition,
    crew: project.crew.filter(({ gone }) => !gone),
    ...revision,
    given: { ...project.given, ...revision.given },
  };
  return quoteBasis(
    withConfirmedNumbers(env, project.numbers),
    rulesetOf(job.ruleset),
    lead,
    basis,
    job.overrule === true,
  );
}

/** Gives why not, and changes nothing, when the job cannot be revised so. */
function revise(sitting: Sitting, revision: Revision): Text[] {
  const { context, lead, project } = sitting;
  const { basis, job, quote } = reappraise(context, lead, project, revision);
  if (!quote.ok) return quote.reasons;
  const placeOf = ({ uuid }: Project["crew"][number]): number | null => {
    const place = basis.crew.findIndex((member) => member.uuid === uuid);
    return place < 0 ? null : place + 1;
  };
  const moved = [0, ...project.crew.map(placeOf)];
  project.given = basis.given;
  project.crew = basis.crew.map(({ uuid, role }) => ({ uuid, role, name: actorOf(context, uuid).name }));
  if (project.target) project.target.condition = basis.condition ?? null;
  if (project.state === null) project.job = job;
  else step(sitting, { kind: "amend", job, moved });
  return [];
}

export function mustRevise(sitting: Sitting, revision: Revision): void {
  const reasons = revise(sitting, revision);
  if (reasons.length) throw new Refused(reasons);
}

/** The work goes on without them. Where the ruleset cannot spare them, the lead rolls in their place. */
export function dismiss(sitting: Sitting, leaving: Project["crew"]): void {
  const { report } = sitting;
  if (!leaving.length) return;
  for (const member of leaving) member.gone = true;
  const key = sitting.project.state === null ? "project.declined" : "project.left";
  report.lines.push(...leaving.map((member) => text(key, { name: actorNamed(sitting.context, member) })));
  revise(sitting, {});
}

/** Catches the project up with the world: a helper deleted or left behind by a copy, or the item damaged again. */
export function catchUp(sitting: Sitting): void {
  const { context, lead, project } = sitting;
  const absent = ({ uuid, gone }: Project["crew"][number]): boolean =>
    !gone && (project.state === null ? !context.world.actor(uuid) : !hasConsented(context, lead, project, uuid));
  dismiss(sitting, project.crew.filter(absent));
  if (project.job.task === "craft" || !project.target) return;
  const item = targetItem(sitting) ?? refuse("project.targetGone", { name: project.target.name });
  mustOweNothing(context, item);
  const { ruleset, values } = conditionOf(context, item, sitting.ruleset);
  if (ruleset !== sitting.ruleset) refuse("project.targetGone", { name: project.target.name });
  if (!same(values, project.target.condition)) mustRevise(sitting, { condition: values });
}

export function mustBeIdle({ project }: Sitting): void {
  if (project.pending) refuse("project.pending", { name: project.name });
}
