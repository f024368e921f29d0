import * as v from "valibot";
import { refuse, Refused } from "../core/refusal";
import { Id } from "../core/schemas";
import { text, type Text } from "../core/text";
import { counting, postOpenly } from "../domain/cards/post";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { chainOf } from "../domain/jobs/chain";
import type { ChainStep } from "../domain/jobs/chain-ways";
import { standingObstacles } from "../domain/jobs/obstacles";
import { dropShoppingEntry } from "../domain/jobs/shopping";
import { craftKind } from "../domain/kinds/craft";
import { jobAsked } from "../domain/kinds/craft/propose";
import { draftFrom } from "../domain/projects/begin";
import { continueChain } from "../domain/projects/chain";
import { awaitedFrom } from "../domain/projects/consent";
import { conclude, save } from "../domain/projects/draft";
import { goodsOf } from "../domain/projects/goods";
import { ofProject, projectRedaction } from "../domain/projects/known-projects";
import { quoteOf, waitsForGM } from "../domain/projects/read";
import { secret } from "../domain/users/secret";
import type { Context } from "../model/ports/context";
import { actorOf } from "../model/ports/env";
import { JobInput } from "../model/records/job-input";
import type { ShownPrice } from "../model/records/shown-price";
import type { ProposedDraft } from "../model/work/project-draft";
import { command } from "./command";

/** A step that nobody need answer for is told of on the chain's own card. */
async function queueStep(
  context: Context,
  lead: string,
  chain: string,
  step: ChainStep & { terms: ShownPrice },
): Promise<ProposedDraft> {
  const draft = draftFrom(
    context,
    lead,
    await craftKind.propose(context, lead, { ...step.jobInput, buyMissing: true }),
  );
  const { project } = draft;
  project.chain = chain;
  project.agreed = { ...project.agreed, ...step.terms };
  if (waitsForGM(project) || awaitedFrom(context, lead, project).length) conclude(draft, "proposed");
  else save(draft);
  return draft;
}

function stepLine({ context, lead, project }: ProposedDraft): Text {
  const count = quoteOf(project).quantity * goodsOf(actorOf(context, lead), project.id).recipe.yield;
  const line = text("plain", { text: counting(count, project.name) });
  const redaction = projectRedaction(context, lead, project);
  return ofProject(context, lead, project, redaction ? secret(line, redaction.readers) : line);
}

const Chain = v.object({ ...JobInput.entries, shoppingEntry: v.optional(Id), agreed: Agreed });

/** Queues a project for each missing ingredient that can be made, and then the job itself. Gives that one's id. */
export const queueChain = command("owner", Chain, async (context, lead, asked) => {
  const { sender } = context;
  const job = await jobAsked(context, lead, { ...asked, overrule: false });
  const { jobInput, source, quotedJob } = job;
  const { quote } = quotedJob;
  const obstacles = [
    ...(quote.ok ? [] : quote.reasons),
    ...standingObstacles(context, lead, jobInput, source, quotedJob),
  ];
  if (obstacles.length) throw new Refused(obstacles);
  const { bill } = (await chainOf(context, sender, lead, job)) ?? {};
  if (!bill || bill.steps.length < 2) refuse("chain.nothingToMake");
  mustKeepShownPrice(asked.agreed, bill.terms);
  if (asked.shoppingEntry) dropShoppingEntry(context, lead, asked.shoppingEntry);

  const chain = context.dice.newId();
  const drafts: ProposedDraft[] = [];
  for (const step of bill.steps) {
    drafts.push(
      await queueStep(context, lead, chain, { ...step, jobInput: { ...step.jobInput, fromStash: jobInput.fromStash } }),
    );
  }
  const title = text("chain.queued", { name: actorOf(context, lead).name, count: drafts.length });
  postOpenly(context, { actor: lead, title, lines: drafts.map(stepLine) });
  await continueChain(context, lead, chain);
  return { summary: title, result: drafts.at(-1)?.project.id };
});
