import * as v from "valibot";
import { same } from "../../ledger/paths";
import { AnyValues, Id } from "../../ledger/stored";
import type { Field } from "../../rules/field";
import { refuse, Refused, text, type Values } from "../../rules/text";
import { actorOf, mustBeItself } from "../env";
import { cannotWork } from "../goods/stash";
import { givenProblems } from "../job/appraise";
import { changedFigures } from "../job/requests";
import { Crew } from "../job/spec";
import { command, Short } from "../orders/context";
import { actorNamed, mustKnowOf } from "../secrecy/actors";
import { setGrant } from "../settings/granting";
import { isGranted } from "../settings/grants";
import { awaitedFrom, consentForOwn, permit } from "./consent";
import { goodsOf, saveGoods } from "./goods";
import type { Project } from "./project";
import { mustBeIdle, mustRevise } from "./revise";
import { conclude, forget, nextNumber, sit } from "./sitting";

/** Changes the crew, or fields such as the tools, while the work is under way. */
export const amend = command(
  "owner",
  v.object({ project: Id, given: v.optional(AnyValues, {}), crew: Crew }),
  (context, lead, input) => {
    const sitting = sit(context, lead, input.project);
    const { project, ruleset, report } = sitting;
    mustBeIdle(sitting);
    if (project.state === null) refuse("project.notStarted", { name: project.name });
    // What waits for the GM goes on waiting, unless it is named again. A GM's own change leaves it alone.
    const typed = context.sender.isGM ? input.given : { ...project.asked, ...input.given };
    const fields = ruleset.fields().filter(({ name }) => name in typed && !same(typed[name], project.job[name]));
    const fixed = fields.filter(({ amend }) => !amend);
    if (fixed.length) refuse("project.fixedFields", { fields: { list: fixed.map(({ label }) => label) } });
    const asked = context.sender.isGM ? [] : fields.filter(({ from }) => from !== "choice");
    const valuesOf = (some: Field[]): Values => Object.fromEntries(some.map(({ name }) => [name, typed[name] ?? null]));
    const problems = givenProblems(ruleset, valuesOf(fields));
    if (problems.length) throw new Refused(problems);

    const isNew = (uuid: string): boolean => ![...project.crew, ...project.invited].some((old) => old.uuid === uuid);
    for (const { uuid } of input.crew) if (isNew(uuid)) mustKnowOf(context, context.sender, uuid);

    const before = structuredClone(project);
    const wanted = {
      ...project,
      crew: input.crew.map((member) => ({ ...member, name: actorOf(context, member.uuid).name })),
    };
    consentForOwn(context, lead, wanted);
    const awaited = awaitedFrom(context, lead, wanted);
    project.invited = wanted.crew.filter(({ uuid }) => awaited.includes(uuid));
    const unanswered = Object.entries(project.asked).filter(([name]) => !(name in typed));
    project.asked = { ...Object.fromEntries(unanswered), ...valuesOf(asked) };
    const waiting = ruleset.fields().filter(({ name }) => name in project.asked);
    project.requests = changedFigures(waiting, { ...project.job, ...project.asked }, project.job);
    const given = valuesOf(fields.filter((field) => !asked.includes(field)));
    mustRevise(sitting, { given, crew: input.crew.filter(({ uuid }) => !awaited.includes(uuid)) });

    const among = (crew: Project["crew"]) => (member: Project["crew"][number]) =>
      !crew.some(({ uuid }) => uuid === member.uuid);
    report.lines.push(
      ...project.crew.filter(among(before.crew)).map(({ name }) => text("project.joined", { name })),
      ...before.crew
        .filter(among(project.crew))
        .map((member) => text("project.left", { name: actorNamed(context, member) })),
      ...changedFigures(fields, project.job, before.job),
    );
    return conclude(sitting, "project.title.amended");
  },
);

/** The GM gives a project, with all that it holds, to another lead. */
export const handOver = command("gm", v.object({ project: Id, to: Short }), (context, lead, input) => {
  const sitting = sit(context, lead, input.project);
  const { project } = sitting;
  mustBeIdle(sitting);
  const heir = actorOf(context, input.to).uuid;
  mustBeItself(context, heir);
  if (heir === lead) refuse("project.stale");
  if (cannotWork(context, heir).length) throw new Refused(cannotWork(context, heir));

  setGrant(context, isGranted(context, "trusted", lead, project.id), "trusted", heir, project.id);
  setGrant(context, false, "trusted", lead, project.id);
  saveGoods(context, heir, project.id, goodsOf(actorOf(context, lead), project.id));
  forget(context, lead, project.id);
  const crew = project.crew.filter(({ uuid, gone }) => !gone && uuid !== heir && permit(context, lead, project, uuid));
  const owner = project.target?.actor ?? lead;
  if (project.target) project.target.actor = owner === heir ? null : owner;
  Object.assign(project, { invited: [], number: nextNumber(context, heir), queued: null });
  // The numbers of the old lead, typed or corrected, say nothing of the new one.
  for (const { name, from, type } of sitting.ruleset.fields()) {
    const value = project.given[name];
    if (type === "skills" && Array.isArray(value))
      project.given[name] = value.map((skill) => ({ ...(skill as object), target: null }));
    else if (from === "crafter") delete project.given[name];
  }
  const moved = { ...sitting, lead: heir };
  consentForOwn(context, heir, { ...project, crew });
  mustRevise(moved, { crew });
  moved.report.lines.push(
    text("project.handedOver", { from: actorNamed(context, actorOf(context, lead)), to: actorOf(context, heir).name }),
  );
  return conclude(moved, "project.title.amended");
});
