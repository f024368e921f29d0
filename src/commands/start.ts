import * as v from "valibot";
import { reasonFor, refuse, Refused } from "../core/refusal";
import { Id } from "../core/schemas";
import { text } from "../core/text";
import { Agreed, mustKeepTerms } from "../domain/inventory/terms";
import { confirmItems } from "../domain/items/confirm";
import { useAllowance } from "../domain/jobs/allowance";
import { appraise } from "../domain/jobs/appraise";
import { loadIngredients, loadProduct } from "../domain/jobs/load";
import { obstaclesTo } from "../domain/jobs/obstacles";
import { changedByHand, withoutEchoes } from "../domain/jobs/requests";
import { dropShoppingEntry } from "../domain/jobs/shopping";
import { beginOrPropose } from "../domain/projects/begin";
import { consentForOwn } from "../domain/projects/consent";
import { concludeOpening, newDraft } from "../domain/projects/draft";
import { goodsFor, saveGoods } from "../domain/projects/goods";
import { propose } from "../domain/projects/propose";
import { waitsForGM } from "../domain/projects/read";
import { overcome } from "../domain/users/overrule";
import type { Context } from "../model/ports/context";
import { Spec } from "../model/records/spec";
import { command } from "./command";

function mustOwnPicks({ world, sender }: Context, picks: string[]): void {
  for (const uuid of picks) {
    const holder = world.peek(uuid)?.actor;
    if (holder && !world.owns(sender.id, holder)) refuse("blueprint.notYoursToPick");
  }
}

export const start = command(
  "owner",
  v.object({ ...Spec.entries, shoppingEntry: v.optional(Id), agreed: Agreed }),
  async (context, lead, asked) => {
    const { sender } = context;
    const source = await loadProduct(context, sender, lead, asked);
    await loadIngredients(context, lead, source?.blueprint);
    mustOwnPicks(context, asked.use);
    const spec = { ...asked, given: withoutEchoes(context, sender, lead, asked, source) };
    const appraisal = appraise(context, sender, lead, spec, source);
    const { ruleset, job, quote, basis } = appraisal;
    const obstacles = obstaclesTo(context, lead, spec, source, appraisal);
    if (!quote.ok) {
      const waivable =
        sender.isGM &&
        !spec.overrule &&
        !source?.problems &&
        ruleset.quote({ ...job, overrule: true }, basis.settings).ok;
      throw new Refused([
        ...quote.reasons,
        ...obstacles,
        ...(waivable && !ruleset.quote(job, basis.settings).ok ? [reasonFor("may-overrule")] : []),
      ]);
    }

    const overruled = overcome(context, obstacles, spec.overrule);
    const draft = newDraft(context, lead, await propose(context, lead, spec, source, appraisal));
    const { project, report } = draft;

    mustKeepTerms(asked.agreed, project.agreed ?? {});
    if (!sender.isGM && !waitsForGM(project)) useAllowance(context, lead, ruleset.id, quote);
    saveGoods(context, lead, project.id, await goodsFor(context, spec, source));
    consentForOwn(context, lead, project);
    if (sender.isGM) confirmItems(context, project.doubted);
    if (spec.shoppingEntry) dropShoppingEntry(context, lead, spec.shoppingEntry);

    // With no item there are no figures to depart from.
    const byGM = sender.isGM && ruleset.needsItem ? changedByHand(context, sender, lead, spec, source, appraisal) : [];
    report.lines.push(
      ...overruled,
      ...byGM.map((what) => text("workshop.overruled", { what })),
      ...quote.lines.flatMap((line) => (line.waived ? line.text : [])),
      ...project.requests,
    );
    return concludeOpening(beginOrPropose(draft));
  },
);
