import * as v from "valibot";
import { reasonFor, refuse, Refused } from "../core/refusal";
import { Id } from "../core/schemas";
import { text } from "../core/text";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { confirmItems } from "../domain/items/confirm";
import { useAllowance } from "../domain/jobs/allowance";
import { loadIngredients, loadProduct } from "../domain/jobs/load";
import { obstaclesTo } from "../domain/jobs/obstacles";
import { quoteInput, type QuotedJob } from "../domain/jobs/quote";
import { changedByHand, withoutUnchangedFields } from "../domain/jobs/requests";
import { dropShoppingEntry } from "../domain/jobs/shopping";
import type { SourceItem } from "../domain/jobs/source-item";
import { beginOrPropose } from "../domain/projects/begin";
import { consentForOwn } from "../domain/projects/consent";
import { concludeOpening, newDraft } from "../domain/projects/draft";
import { goodsFor, saveGoods } from "../domain/projects/goods";
import { propose } from "../domain/projects/propose";
import { waitsForGM } from "../domain/projects/read";
import { overruleOrRefuse } from "../domain/users/overrule";
import type { Context } from "../model/ports/context";
import { JobInput } from "../model/records/job-input";
import type { ProposedDraft } from "../model/work/project-draft";
import { command } from "./command";

function mustOwnPicks({ world, sender }: Context, picks: string[]): void {
  for (const uuid of picks) {
    const holder = world.peek(uuid)?.actor;
    if (holder && !world.owns(sender.id, holder)) refuse("blueprint.notYoursToPick");
  }
}

export const Starting = v.object({ ...JobInput.entries, shoppingEntry: v.optional(Id), agreed: Agreed });

interface AskedJob {
  jobInput: JobInput;
  source: SourceItem | undefined;
  quotedJob: QuotedJob;
}

export async function jobAsked(context: Context, lead: string, asked: JobInput): Promise<AskedJob> {
  const { sender } = context;
  const source = await loadProduct(context, sender, lead, asked);
  await loadIngredients(context, lead, source?.blueprint);
  mustOwnPicks(context, asked.use);
  const jobInput = { ...asked, given: withoutUnchangedFields(context, sender, lead, asked, source) };
  return { jobInput, source, quotedJob: quoteInput(context, sender, lead, jobInput, source) };
}

/** A new project with its goods. It has not started, and is not yet saved. */
export async function openProject(
  context: Context,
  lead: string,
  { jobInput, source, quotedJob }: AskedJob,
): Promise<ProposedDraft> {
  const { sender } = context;
  const { ruleset, quote } = quotedJob;
  if (!quote.ok) throw new Refused(quote.reasons);
  const draft = newDraft(context, lead, await propose(context, lead, jobInput, source, quotedJob));
  const { project, report } = draft;
  if (!sender.isGM && !waitsForGM(project)) useAllowance(context, lead, ruleset.id, quote);
  saveGoods(context, lead, project.id, await goodsFor(context, jobInput, source));
  consentForOwn(context, lead, project);
  if (sender.isGM) confirmItems(context, project.doubted);

  // With no item there are no figures to depart from.
  const byGM =
    sender.isGM && ruleset.needsItem ? changedByHand(context, sender, lead, jobInput, source, quotedJob) : [];
  report.lines.push(
    ...byGM.map((what) => text("workshop.overruled", { what })),
    ...quote.lines.flatMap((line) => (line.waived ? line.text : [])),
    ...project.requests,
  );
  return draft;
}

function mayBeWaived(
  { sender }: Context,
  { jobInput, source, quotedJob: { ruleset, job, jobContext } }: AskedJob,
): boolean {
  if (!sender.isGM || jobInput.overrule || source?.problems) return false;
  return (
    !ruleset.quote(job, jobContext.settings).ok && ruleset.quote({ ...job, overrule: true }, jobContext.settings).ok
  );
}

export const start = command("owner", Starting, async (context, lead, asked) => {
  const job = await jobAsked(context, lead, asked);
  const { jobInput, source, quotedJob } = job;
  const obstacles = obstaclesTo(context, lead, jobInput, source, quotedJob);
  if (!quotedJob.quote.ok) {
    const waiver = mayBeWaived(context, job) ? [reasonFor("may-overrule")] : [];
    throw new Refused([...quotedJob.quote.reasons, ...obstacles, ...waiver]);
  }
  const overruled = overruleOrRefuse(context, obstacles, jobInput.overrule);
  const draft = await openProject(context, lead, job);
  mustKeepShownPrice(asked.agreed, draft.project.agreed ?? {});
  if (asked.shoppingEntry) dropShoppingEntry(context, lead, asked.shoppingEntry);
  draft.report.lines.unshift(...overruled);
  return concludeOpening(beginOrPropose(draft));
});
