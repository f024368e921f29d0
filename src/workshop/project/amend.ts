import * as v from "valibot";
import { same } from "../../ledger/paths";
import { AnyValues, Id } from "../../ledger/stored";
import type { Field } from "../../rules/field";
import { refuse, Refused, text, type Text, type Values } from "../../rules/text";
import { command, Flag, Short } from "../context";
import { actorOf, ownedItem, type Env } from "../env";
import { conditionOf } from "../items/condition";
import { rulesetOf } from "../options";
import { givenProblems, quoteBasis, type Appraisal } from "./appraise";
import { awaitedFrom, consentForOwn, hasConsented, permit, setConsent } from "./consent";
import { targetItem } from "./deliver";
import { goodsOf, saveGoods } from "./goods";
import type { Basis } from "./job";
import type { Project } from "./project";
import { changedFigures } from "./requests";
import { conclude, forget, nextNumber, sit, type Sitting } from "./sitting";
import { Crew } from "./spec";
import { beginIfAgreed } from "./start";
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
  return quoteBasis(env, rulesetOf(job.ruleset), lead, basis, job.overrule === true);
}

/** Gives why not, and changes nothing, when the job cannot be revised so. */
function revise(sitting: Sitting, revision: Revision): Text[] {
  const { context, lead, project } = sitting;
  const { basis, job, quote } = reappraise(context, lead, project, revision);
  if (!quote.ok) return quote.reasons;
  project.given = basis.given;
  project.crew = basis.crew.map(({ uuid, role }) => ({ uuid, role, name: actorOf(context, uuid).name }));
  if (project.target) project.target.condition = basis.condition ?? null;
  if (project.state === null) project.job = job;
  else step(sitting, { kind: "amend", job });
  return [];
}

export function mustRevise(sitting: Sitting, revision: Revision): void {
  const reasons = revise(sitting, revision);
  if (reasons.length) throw new Refused(reasons);
}

/** The work goes on without them. Where the ruleset cannot spare them, the lead rolls in their place. */
function dismiss(sitting: Sitting, leaving: Project["crew"]): void {
  const { report } = sitting;
  if (!leaving.length) return;
  for (const member of leaving) member.gone = true;
  report.lines.push(...leaving.map(({ name }) => text("project.left", { name })));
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
  const { ruleset, values } = conditionOf(context, item);
  if (ruleset !== sitting.ruleset) refuse("project.targetGone", { name: project.target.name });
  if (!same(values, project.target.condition)) mustRevise(sitting, { condition: values });
}

function mustBeIdle({ project }: Sitting): void {
  if (project.pending) refuse("project.pending", { name: project.name });
}

/** Changes the crew, or fields such as the tools, while the work is under way. */
export const amend = command(
  "owner",
  v.object({ project: Id, given: v.optional(AnyValues, {}), crew: Crew }),
  (context, lead, input) => {
    const sitting = sit(context, lead, input.project);
    const { project, ruleset, report } = sitting;
    mustBeIdle(sitting);
    if (project.state === null) refuse("project.notStarted", { name: project.name });
    const fields = ruleset
      .fields()
      .filter(({ name }) => name in input.given && !same(input.given[name], project.job[name]));
    const fixed = fields.filter(({ amend }) => !amend);
    if (fixed.length) refuse("project.fixedFields", { fields: { list: fixed.map(({ label }) => label) } });
    const asked = context.sender.isGM ? [] : fields.filter(({ from }) => from !== "choice");
    const valuesOf = (some: Field[]): Values =>
      Object.fromEntries(some.map(({ name }) => [name, input.given[name] ?? null]));
    const problems = givenProblems(ruleset, valuesOf(fields));
    if (problems.length) throw new Refused(problems);

    const before = structuredClone(project);
    const wanted = {
      ...project,
      crew: input.crew.map((member) => ({ ...member, name: actorOf(context, member.uuid).name })),
    };
    consentForOwn(context, lead, wanted);
    const awaited = awaitedFrom(context, lead, wanted);
    project.invited = wanted.crew.filter(({ uuid }) => awaited.includes(uuid));
    project.asked = valuesOf(asked);
    project.requests = changedFigures(asked, { ...project.job, ...project.asked }, project.job);
    const given = valuesOf(fields.filter((field) => !asked.includes(field)));
    mustRevise(sitting, { given, crew: input.crew.filter(({ uuid }) => !awaited.includes(uuid)) });

    const among = (crew: Project["crew"]) => (member: Project["crew"][number]) =>
      !crew.some(({ uuid }) => uuid === member.uuid);
    report.lines.push(
      ...project.crew.filter(among(before.crew)).map(({ name }) => text("project.joined", { name })),
      ...before.crew.filter(among(project.crew)).map(({ name }) => text("project.left", { name })),
      ...changedFigures(fields, project.job, before.job),
    );
    return conclude(sitting, "project.title.amended");
  },
);

/** A member's owner, or the owner of what is worked on, agrees or declines. They may also leave later. */
export const consent = command(
  "crew",
  v.object({ project: Id, member: Short, agree: v.boolean() }),
  (context, lead, input) => {
    const { name } = actorOf(context, input.member);
    if (!context.world.owns(context.sender.id, input.member)) refuse("workshop.notYours", { name });
    const sitting = sit(context, lead, input.project);
    const { project, report } = sitting;
    const invited = project.invited.find(({ uuid }) => uuid === input.member);
    const member = project.crew.find(({ uuid, gone }) => uuid === input.member && !gone);
    const lends = project.target?.actor === input.member;
    const awaited = invited ?? awaitedFrom(context, lead, project).includes(input.member);
    if (input.agree ? !awaited : !invited && !member && !lends) refuse("project.stale");
    mustBeIdle(sitting);
    context.permitted.add(lead);
    setConsent(context, lead, project, input.member, input.agree);
    project.invited = project.invited.filter((other) => other !== invited);

    if (input.agree) {
      report.lines.push(text(lends ? "project.lends" : "project.joined", { name }));
      if (invited) mustRevise(sitting, { crew: [...project.crew.filter(({ gone }) => !gone), invited] });
    } else if (lends && project.job.task !== "craft") {
      report.lines.push(text("project.declined", { name }));
      if (project.state === null) project.status = "cancelled";
      else step(sitting, { kind: "cancel" });
      return conclude(sitting, "project.title.amended");
    } else {
      if (lends) project.target = null;
      if (member) dismiss(sitting, [member]);
      else report.lines.push(text("project.declined", { name }));
    }
    if (project.state !== null) return conclude(sitting, "project.title.amended");
    catchUp(sitting);
    return conclude(sitting, beginIfAgreed(sitting, false));
  },
);

/** Starts a project that has nobody left to wait for, as when an invited helper was deleted. */
export const proceed = command("owner", v.object({ project: Id, overrule: Flag }), (context, lead, input) => {
  const sitting = sit(context, lead, input.project);
  if (sitting.project.state !== null) refuse("project.stale");
  catchUp(sitting);
  return conclude(sitting, beginIfAgreed(sitting, input.overrule));
});

/** The GM gives a project, with all that it holds, to another lead. */
export const handOver = command("gm", v.object({ project: Id, to: Short }), (context, lead, input) => {
  const sitting = sit(context, lead, input.project);
  const { project } = sitting;
  mustBeIdle(sitting);
  const heir = actorOf(context, input.to).uuid;
  if (heir === lead) refuse("project.stale");
  saveGoods(context, heir, project.id, goodsOf(actorOf(context, lead), project.id));
  forget(context, lead, project.id);
  const crew = project.crew.filter(({ uuid, gone }) => !gone && uuid !== heir && permit(context, lead, project, uuid));
  const owner = project.target?.actor ?? lead;
  if (project.target) project.target.actor = owner === heir ? null : owner;
  Object.assign(project, { crew, invited: [], number: nextNumber(context, heir), queued: null });
  // The numbers of the old lead, typed or corrected, say nothing of the new one.
  for (const { name, from, type } of sitting.ruleset.fields()) {
    const value = project.given[name];
    if (type === "skills" && Array.isArray(value))
      project.given[name] = value.map((skill) => ({ ...(skill as object), target: null }));
    else if (from === "crafter") delete project.given[name];
  }
  const moved = { ...sitting, lead: heir };
  consentForOwn(context, heir, project);
  mustRevise(moved, {});
  moved.report.lines.push(
    text("project.handedOver", { from: actorOf(context, lead).name, to: actorOf(context, heir).name }),
  );
  return conclude(moved, "project.title.amended");
});
