import * as v from "valibot";
import { refuse, refuseAs, Refused } from "../core/refusal";
import { Count, Flag, Id, Short } from "../core/schemas";
import { money } from "../domain/inventory/coin";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { continueQueuedWork } from "../domain/passing-days/resume";
import { advance, MOST_CHECKS } from "../domain/projects/advance";
import { byHand, costOfSupply, hindrances, mayAnswer, totalProblems } from "../domain/projects/asks";
import { permit } from "../domain/projects/consent";
import { isLackOfDowntime } from "../domain/projects/days-needed";
import { conclude, concludeWork, draftOf, isStartedDraft } from "../domain/projects/draft";
import { asksOf, tokenOf } from "../domain/projects/read";
import { catchUp } from "../domain/projects/revise";
import { overruleOrRefuse } from "../domain/users/overrule";
import { actorOf } from "../model/ports/env";
import { kindOfWork } from "../model/work/kind";
import { command } from "./command";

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
  const draft = draftOf(context, lead, input.project);
  const { project, report } = draft;
  const named = asksOf(project).filter(
    (ask) => tokenOf(project, ask) === input.ask && (input.who ?? ask.who) === ask.who,
  );
  const owner = world.owns(sender.id, lead);
  const member = project.crew.some(({ uuid }) => world.owns(sender.id, uuid) && permit(context, lead, project, uuid));
  if (!owner && !member) refuse("workshop.notYours", { name: actorOf(context, lead).name });
  if (!isStartedDraft(draft) || project.phase !== "active") refuse("project.pending", { name: project.name });
  if (!named.length) refuseAs("stale");
  context.permitted.add(lead);

  kindOfWork(project).endIfDone(draft, false);
  if (draft.ending) return conclude(draft, "amended");
  const { turn } = project;
  catchUp(draft);
  // A change of crew may have changed what is asked, so the same kind of ask stands in for the one named.
  const asks = project.turn === turn ? named : asksOf(project).filter(({ kind }) => kind === named[0]?.kind);
  const ask = asks.find((open) => mayAnswer(draft, open));
  if (!ask) return report.lines.length ? conclude(draft, "amended") : refuse("project.notYourTurn");

  if (ask.kind === "supply")
    mustKeepShownPrice(input.agreed, { pays: money(context, costOfSupply(context, lead, project, ask.coins)).money });
  if (ask.kind === "roll" && input.entered && "total" in input.entered) {
    const impossible = totalProblems(ask, input.entered.total);
    // A GM may know of a bonus, but a draw has no row beyond its die.
    if (impossible.length && (!sender.isGM || ask.rows)) throw new Refused(impossible);
  }

  const options = {
    ...byHand(draft, input.entered ? 0 : input.checks, input.overrule),
    buyMissing: input.buyMissing && owner,
  };
  const found = hindrances(draft, ask, options, input);
  if (!sender.isGM && found.length && found.every(isLackOfDowntime)) {
    if (project.daysAsked) refuse("downtime.askedAlready", { name: project.name });
    report.lines.push(...found);
  } else {
    report.lines.push(...overruleOrRefuse(context, found, input.overrule));
    await advance(draft, options, ask, input);
  }
  return continueQueuedWork(draft, concludeWork(draft));
});
