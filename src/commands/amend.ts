import * as v from "valibot";
import { same, type Values } from "../core/json";
import { refuse, refuseAs, Refused } from "../core/refusal";
import { AnyValues, Id, Short } from "../core/schemas";
import { text } from "../core/text";
import { cannotWork } from "../domain/inventory/stash";
import { awaitedFrom, consentForOwn, permit } from "../domain/projects/consent";
import { conclude, draftOf, forget, isStartedDraft, nextNumber } from "../domain/projects/draft";
import { goodsOf, saveGoods } from "../domain/projects/goods";
import { mustBeIdle, mustRevise } from "../domain/projects/revise";
import { isGranted, setGrant } from "../domain/settings/grants";
import { changedFigures, givenProblems } from "../domain/settings/job-fields";
import { actorNamed, mustKnowOf } from "../domain/users/known-actors";
import { actorOf, mustBeItself } from "../model/ports/env";
import { Crew } from "../model/records/job-input";
import { isStarted, type Member } from "../model/records/project";
import type { Field } from "../rules/contract/field";
import { command } from "./command";

/** Changes the crew, or fields such as the tools, while the work is under way. */
export const amend = command(
  "owner",
  v.object({ project: Id, given: v.optional(AnyValues, {}), crew: Crew }),
  (context, lead, input) => {
    const draft = draftOf(context, lead, input.project);
    mustBeIdle(draft);
    if (!isStartedDraft(draft)) refuse("project.notStarted", { name: draft.project.name });
    const { project, ruleset, report } = draft;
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
    mustRevise(draft, { given, crew: input.crew.filter(({ uuid }) => !awaited.includes(uuid)) });

    const among = (crew: Member[]) => (member: Member) => !crew.some(({ uuid }) => uuid === member.uuid);
    report.lines.push(
      ...project.crew.filter(among(before.crew)).map(({ name }) => text("project.joined", { name })),
      ...before.crew
        .filter(among(project.crew))
        .map((member) => text("project.left", { name: actorNamed(context, member) })),
      ...changedFigures(fields, project.job, before.job),
    );
    return conclude(draft, "amended");
  },
);

/** The GM gives a project, with all that it holds, to another lead. */
export const handOver = command("gm", v.object({ project: Id, to: Short }), (context, lead, input) => {
  const draft = draftOf(context, lead, input.project);
  const { project } = draft;
  mustBeIdle(draft);
  const heir = actorOf(context, input.to).uuid;
  mustBeItself(context, heir);
  if (heir === lead) refuseAs("stale");
  if (cannotWork(context, heir).length) throw new Refused(cannotWork(context, heir));

  setGrant(context, isGranted(context, "trusted", lead, project.id), "trusted", heir, project.id);
  setGrant(context, false, "trusted", lead, project.id);
  saveGoods(context, heir, project.id, goodsOf(actorOf(context, lead), project.id));
  forget(context, lead, project.id);
  const crew = project.crew.filter(({ uuid, gone }) => !gone && uuid !== heir && permit(context, lead, project, uuid));
  const owner = project.target?.actor ?? lead;
  if (project.target) project.target.actor = owner === heir ? null : owner;
  if (isStarted(project)) project.invited = [];
  project.number = nextNumber(context, heir);
  project.queued = null;
  // The numbers of the old lead, typed or corrected, say nothing of the new one.
  for (const { name, from, type } of draft.ruleset.fields()) {
    const value = project.given[name];
    if (type === "skills" && Array.isArray(value))
      project.given[name] = value.map((skill) => ({ ...(skill as object), target: null }));
    else if (from === "crafter") delete project.given[name];
  }
  const moved = { ...draft, lead: heir };
  consentForOwn(context, heir, { ...project, crew });
  mustRevise(moved, { crew });
  moved.report.lines.push(
    text("project.handedOver", { from: actorNamed(context, actorOf(context, lead)), to: actorOf(context, heir).name }),
  );
  return conclude(moved, "amended");
});
