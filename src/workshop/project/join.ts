import * as v from "valibot";
import { Id } from "../../ledger/stored";
import { refuse, text } from "../../rules/text";
import { loadNeeds } from "../blueprints/inventory";
import { actorOf } from "../env";
import { holdersOf } from "../goods/supply";
import { startTerms } from "../job/needs";
import { command, Flag, Short } from "../orders/context";
import { mustKeepTerms, Terms } from "../orders/terms";
import { actorNamed, forObservers, ownedActor } from "../secrecy/actors";
import { beginIfAgreed, demandOf, startObstacles } from "./begin";
import { abandon } from "./cancel";
import { awaitedFrom, setConsent } from "./consent";
import { catchUp, dismiss, mustBeIdle, mustRevise } from "./revise";
import { conclude, sit } from "./sitting";

/** A member's owner, or the owner of what is worked on, agrees or declines. They may also leave later. */
export const consent = command(
  "crew",
  v.object({ project: Id, member: Short, agree: v.boolean() }),
  async (context, lead, input) => {
    const name = actorNamed(context, ownedActor(context, context.sender, input.member));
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
      abandon(sitting);
      return conclude(sitting, "project.title.amended");
    } else {
      if (lends) project.target = null;
      if (member) dismiss(sitting, [member]);
      else report.lines.push(text("project.declined", { name }));
    }
    if (project.state !== null) return conclude(sitting, "project.title.amended");
    catchUp(sitting);
    // What the lead has come to lack is no reason to refuse this answer. They start it once they can.
    const lacking = await startObstacles(sitting);
    const inShort = text("secret.lacks", { name: actorOf(context, lead).name });
    if (lacking.length)
      report.lines.push(forObservers(context, lead, text("plain", { text: { sentences: lacking } }), inShort));
    // With a smaller crew than they planned for, whether to start is the lead's to decide again.
    return conclude(
      sitting,
      lacking.length || !input.agree ? "project.title.proposed" : await beginIfAgreed(sitting, false),
    );
  },
);

/** The lead starts a project that has nobody left to wait for, on the terms that their button showed. */
export const proceed = command(
  "owner",
  v.object({ project: Id, overrule: Flag, agreed: v.optional(Terms) }),
  async (context, lead, input) => {
    const sitting = sit(context, lead, input.project);
    const { project } = sitting;
    if (project.state !== null) refuse("project.stale");
    catchUp(sitting);
    await loadNeeds(context, holdersOf(context, lead, true), demandOf(context, lead, project).recipe);
    const terms = startTerms(context, lead, demandOf(context, lead, project));
    mustKeepTerms(input.agreed ?? {}, terms);
    project.agreed = terms;
    project.buyMissing ||= Boolean(input.agreed?.pays);
    return conclude(sitting, await beginIfAgreed(sitting, input.overrule));
  },
);
