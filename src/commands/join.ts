import * as v from "valibot";
import { refuseAs } from "../core/refusal";
import { Flag, Id, Short } from "../core/schemas";
import { text } from "../core/text";
import { mustKeepShownPrice } from "../domain/inventory/shown-price";
import { loadIngredients } from "../domain/jobs/load";
import { startPrice } from "../domain/jobs/needs";
import { continueQueuedWork } from "../domain/passing-days/resume";
import { beginIfAgreed, startNeedsOf, startObstacles } from "../domain/projects/begin";
import { abandon } from "../domain/projects/cancel";
import { awaitedFrom, setConsent } from "../domain/projects/consent";
import { conclude, draftOf, isProposedDraft } from "../domain/projects/draft";
import { invitedTo } from "../domain/projects/read";
import { catchUp, dismiss, mustBeIdle, mustRevise } from "../domain/projects/revise";
import { actorNamed, forObservers, ownedActor } from "../domain/users/known-actors";
import { actorOf } from "../model/ports/env";
import { isStarted } from "../model/records/project";
import { ShownPrice } from "../model/records/shown-price";
import { kindOfWork } from "../model/work/kind";
import { command } from "./command";

/** A member's owner, or the owner of what is worked on, agrees or declines. They may also leave later. */
export const consent = command(
  "crew",
  v.object({ project: Id, member: Short, agree: v.boolean() }),
  async (context, lead, input) => {
    const name = actorNamed(context, ownedActor(context, context.sender, input.member));
    const draft = draftOf(context, lead, input.project);
    const { project, report } = draft;
    const invited = invitedTo(project).find(({ uuid }) => uuid === input.member);
    const member = project.crew.find(({ uuid, gone }) => uuid === input.member && !gone);
    const lends = project.target?.actor === input.member;
    const awaited = invited ?? awaitedFrom(context, lead, project).includes(input.member);
    if (input.agree ? !awaited : !invited && !member && !lends) refuseAs("stale");
    mustBeIdle(draft);
    context.permitted.add(lead);
    setConsent(context, lead, project, input.member, input.agree);
    if (isStarted(project)) project.invited = project.invited.filter((other) => other !== invited);

    if (input.agree) {
      report.lines.push(text(lends ? "project.lends" : "project.joined", { name }));
      if (invited) mustRevise(draft, { crew: [...project.crew.filter(({ gone }) => !gone), invited] });
    } else if (lends && kindOfWork(project).changesTarget) {
      report.lines.push(text("project.declined", { name }));
      abandon(draft);
      return conclude(draft, "amended");
    } else {
      if (lends) project.target = null;
      if (member) dismiss(draft, [member]);
      else report.lines.push(text("project.declined", { name }));
    }
    if (!isProposedDraft(draft)) return conclude(draft, "amended");
    catchUp(draft);
    // What the lead has come to lack is no reason to refuse this answer. They start it once they can.
    const lacking = await startObstacles(draft);
    const inShort = text("secret.lacks", { name: actorOf(context, lead).name });
    if (lacking.length)
      report.lines.push(forObservers(context, lead, text("plain", { text: { sentences: lacking } }), inShort));
    // With a smaller crew than they planned for, whether to start is the lead's to decide again.
    return lacking.length || !input.agree ? conclude(draft, "proposed") : beginIfAgreed(draft, false);
  },
);

/** The lead starts a project that has nobody left to wait for, at the price that their button showed. */
export const proceed = command(
  "owner",
  v.object({ project: Id, overrule: Flag, agreed: v.optional(ShownPrice) }),
  async (context, lead, input) => {
    const draft = draftOf(context, lead, input.project);
    if (!isProposedDraft(draft)) refuseAs("stale");
    const { project } = draft;
    catchUp(draft);
    await loadIngredients(context, lead, startNeedsOf(context, lead, project).recipe);
    const terms = startPrice(context, lead, startNeedsOf(context, lead, project));
    mustKeepShownPrice(input.agreed ?? {}, terms);
    project.agreed = terms;
    project.buyMissing ||= Boolean(input.agreed?.pays);
    return continueQueuedWork(draft, await beginIfAgreed(draft, input.overrule));
  },
);
