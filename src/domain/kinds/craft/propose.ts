// Crafting, repairing and enchanting are asked for in the same way, and the item decides which it is.

import { reasonFor, refuse, Refused } from "../../../core/refusal";
import { text } from "../../../core/text";
import type { Context } from "../../../model/ports/context";
import { JobInput } from "../../../model/records/job-input";
import type { ProposedWork } from "../../../model/work/kind";
import { USUAL_WORK } from "../../../model/work/usual";
import { useAllowance } from "../../jobs/allowance";
import { loadIngredients, loadProduct } from "../../jobs/load";
import { obstaclesTo } from "../../jobs/obstacles";
import { quoteInput, type QuotedJob } from "../../jobs/quote";
import { changedByHand, withoutUnchangedFields } from "../../jobs/requests";
import type { SourceItem } from "../../jobs/source-item";
import { goodsFor } from "../../projects/goods";
import { propose } from "../../projects/propose";
import { waitsForGM } from "../../projects/read";

function mustOwnPicks({ world, sender }: Context, picks: string[]): void {
  for (const uuid of picks) {
    const holder = world.peek(uuid)?.actor;
    if (holder && !world.owns(sender.id, holder)) refuse("blueprint.notYoursToPick");
  }
}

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

function mayBeWaived(
  { sender }: Context,
  { jobInput, source, quotedJob: { ruleset, job, jobContext } }: AskedJob,
): boolean {
  if (!sender.isGM || jobInput.overrule || source?.problems) return false;
  return (
    !ruleset.quote(job, jobContext.settings).ok && ruleset.quote({ ...job, overrule: true }, jobContext.settings).ok
  );
}

async function proposeJob(context: Context, lead: string, input: JobInput): Promise<ProposedWork> {
  const { sender } = context;
  const job = await jobAsked(context, lead, input);
  const { jobInput, source, quotedJob } = job;
  const { ruleset, quote } = quotedJob;
  const obstacles = obstaclesTo(context, lead, jobInput, source, quotedJob);
  if (!quote.ok) {
    const waiver = mayBeWaived(context, job) ? [reasonFor("may-overrule")] : [];
    throw new Refused([...quote.reasons, ...obstacles, ...waiver]);
  }

  const project = await propose(context, lead, jobInput, source, quotedJob);
  if (!sender.isGM && !waitsForGM(project)) useAllowance(context, lead, ruleset.id, quote);
  // With no item there are no figures to depart from.
  const byGM =
    sender.isGM && ruleset.needsItem ? changedByHand(context, sender, lead, jobInput, source, quotedJob) : [];
  const lines = [
    ...byGM.map((what) => text("workshop.overruled", { what })),
    ...quote.lines.flatMap((line) => (line.waived ? line.text : [])),
  ];
  return { project, goods: await goodsFor(context, jobInput, source), obstacles, lines };
}

export const WORK_ON_ITEM = { ...USUAL_WORK, input: JobInput, propose: proposeJob };
