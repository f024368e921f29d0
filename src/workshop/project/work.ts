import * as v from "valibot";
import { Count, Id } from "../../ledger/stored";
import { refuse, Refused } from "../../rules/text";
import { actorOf, type Env } from "../env";
import { money } from "../goods/coin";
import { command, Flag, overcome, Short } from "../orders/context";
import { Agreed, mustKeepTerms } from "../orders/terms";
import { isGranted } from "../settings/grants";
import { approvalOf, optionsOf, rulesetOf } from "../settings/options";
import { advance, MOST_CHECKS } from "./advance";
import { permit } from "./consent";
import { costOfSupply, hindrances, mayAnswer, totalProblems, type Course } from "./course";
import { asksOf, tokenOf, type Project } from "./project";
import { catchUp } from "./revise";
import { conclude, sit } from "./sitting";

export function needsApproval(env: Env, lead: string, { id, job }: Project): boolean {
  return approvalOf(env, rulesetOf(job.ruleset)) === "every" && !isGranted(env, "trusted", lead, id);
}

const Work = v.object({
  project: Id,
  /** The token of the ask that this answers. */
  ask: Short,
  who: v.optional(Count),
  checks: v.optional(v.pipe(Count, v.maxValue(MOST_CHECKS)), 0),
  value: v.optional(Short),
  minutes: v.optional(v.pipe(Count, v.minValue(1))),
  entered: v.optional(
    v.union([
      v.object({ outcome: Short }),
      v.object({ total: v.pipe(v.number(), v.integer(), v.minValue(-1000), v.maxValue(1000)) }),
    ]),
  ),
  buyMissing: Flag,
  overrule: Flag,
  agreed: Agreed,
});

export const work = command("crew", Work, async (context, lead, input) => {
  const { sender, world } = context;
  const sitting = sit(context, lead, input.project);
  const { project, report } = sitting;
  const named = asksOf(project).filter(
    (ask) => tokenOf(project, ask) === input.ask && (input.who ?? ask.who) === ask.who,
  );
  const owner = world.owns(sender.id, lead);
  const member = project.crew.some(({ uuid }) => world.owns(sender.id, uuid) && permit(context, lead, project, uuid));
  if (!owner && !member) refuse("workshop.notYours", { name: actorOf(context, lead).name });
  if (!named.length) refuse(project.status === "active" ? "project.stale" : "project.pending", { name: project.name });
  context.permitted.add(lead);

  const { turn } = project;
  catchUp(sitting);
  // A change of crew may have changed what is asked, so the same kind of ask stands in for the one named.
  const asks = project.turn === turn ? named : asksOf(project).filter(({ kind }) => kind === named[0]?.kind);
  const ask = asks.find((open) => mayAnswer(sitting, open));
  if (!ask) return report.lines.length ? conclude(sitting, "project.title.amended") : refuse("project.notYourTurn");

  if (ask.kind === "supply")
    mustKeepTerms(input.agreed, { pays: money(context, costOfSupply(context, lead, project, ask.coins)).money });
  const impossible =
    ask.kind === "roll" && input.entered && "total" in input.entered ? totalProblems(ask, input.entered.total) : [];
  if (impossible.length && !sender.isGM) throw new Refused(impossible);

  const course: Course = {
    checks: input.entered ? 0 : input.checks,
    held: !sender.isGM && needsApproval(context, lead, project),
    timed: optionsOf(context).timeOnly,
    overrule: input.overrule,
    buyMissing: input.buyMissing && owner,
  };
  report.lines.push(...overcome(context, hindrances(sitting, ask, course, input), input.overrule));
  await advance(sitting, course, ask, input);
  return conclude(sitting, project.pending ? "project.title.rolled" : "project.title.worked");
});
