import * as v from "valibot";
import { reasonFor, refuse, Refused } from "../core/refusal";
import { Id } from "../core/schemas";
import { text } from "../core/text";
import { Agreed, mustKeepTerms } from "../domain/inventory/terms";
import { confirmItems } from "../domain/items/confirm";
import { useAllowance } from "../domain/jobs/allowance";
import { appraise, type Appraisal } from "../domain/jobs/appraise";
import { loadIngredients, loadProduct } from "../domain/jobs/load";
import { obstaclesTo } from "../domain/jobs/obstacles";
import { changedByHand, withoutEchoes } from "../domain/jobs/requests";
import { dropShoppingEntry } from "../domain/jobs/shopping";
import type { Original } from "../domain/jobs/source";
import { beginOrPropose } from "../domain/projects/begin";
import { consentForOwn } from "../domain/projects/consent";
import { concludeOpening, newDraft } from "../domain/projects/draft";
import { goodsFor, saveGoods } from "../domain/projects/goods";
import { propose } from "../domain/projects/propose";
import { waitsForGM } from "../domain/projects/read";
import { overcome } from "../domain/users/overrule";
import type { Context } from "../model/ports/context";
import { Spec } from "../model/records/spec";
import type { ProposedDraft } from "../model/work/project-draft";
import { command } from "./command";

function mustOwnPicks({ world, sender }: Context, picks: string[]): void {
  for (const uuid of picks) {
    const holder = world.peek(uuid)?.actor;
    if (holder && !world.owns(sender.id, holder)) refuse("blueprint.notYoursToPick");
  }
}

export const Starting = v.object({ ...Spec.entries, shoppingEntry: v.optional(Id), agreed: Agreed });

interface AskedJob {
  spec: Spec;
  source: Original | undefined;
  appraisal: Appraisal;
}

export async function jobAsked(context: Context, lead: string, asked: Spec): Promise<AskedJob> {
  const { sender } = context;
  const source = await loadProduct(context, sender, lead, asked);
  await loadIngredients(context, lead, source?.blueprint);
  mustOwnPicks(context, asked.use);
  const spec = { ...asked, given: withoutEchoes(context, sender, lead, asked, source) };
  return { spec, source, appraisal: appraise(context, sender, lead, spec, source) };
}

/** A new project with its goods. It has not started, and is not yet saved. */
export async function openProject(
  context: Context,
  lead: string,
  { spec, source, appraisal }: AskedJob,
): Promise<ProposedDraft> {
  const { sender } = context;
  const { ruleset, quote } = appraisal;
  if (!quote.ok) throw new Refused(quote.reasons);
  const draft = newDraft(context, lead, await propose(context, lead, spec, source, appraisal));
  const { project, report } = draft;
  if (!sender.isGM && !waitsForGM(project)) useAllowance(context, lead, ruleset.id, quote);
  saveGoods(context, lead, project.id, await goodsFor(context, spec, source));
  consentForOwn(context, lead, project);
  if (sender.isGM) confirmItems(context, project.doubted);

  // With no item there are no figures to depart from.
  const byGM = sender.isGM && ruleset.needsItem ? changedByHand(context, sender, lead, spec, source, appraisal) : [];
  report.lines.push(
    ...byGM.map((what) => text("workshop.overruled", { what })),
    ...quote.lines.flatMap((line) => (line.waived ? line.text : [])),
    ...project.requests,
  );
  return draft;
}

function mayBeWaived({ sender }: Context, { spec, source, appraisal: { ruleset, job, basis } }: AskedJob): boolean {
  if (!sender.isGM || spec.overrule || source?.problems) return false;
  return !ruleset.quote(job, basis.settings).ok && ruleset.quote({ ...job, overrule: true }, basis.settings).ok;
}

export const start = command("owner", Starting, async (context, lead, asked) => {
  const job = await jobAsked(context, lead, asked);
  const { spec, source, appraisal } = job;
  const obstacles = obstaclesTo(context, lead, spec, source, appraisal);
  if (!appraisal.quote.ok) {
    const waiver = mayBeWaived(context, job) ? [reasonFor("may-overrule")] : [];
    throw new Refused([...appraisal.quote.reasons, ...obstacles, ...waiver]);
  }
  const overruled = overcome(context, obstacles, spec.overrule);
  const draft = await openProject(context, lead, job);
  mustKeepTerms(asked.agreed, draft.project.agreed ?? {});
  if (asked.shoppingEntry) dropShoppingEntry(context, lead, asked.shoppingEntry);
  draft.report.lines.unshift(...overruled);
  return concludeOpening(beginOrPropose(draft));
});
