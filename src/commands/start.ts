import * as v from "valibot";
import { reasonFor, refuse, Refused } from "../core/refusal";
import { Id } from "../core/schemas";
import { text } from "../core/text";
import { Agreed, mustKeepTerms } from "../domain/inventory/terms";
import { asSeen, doubtsAbout } from "../domain/items/belief";
import { confirmItems } from "../domain/items/confirm";
import { faceOf } from "../domain/items/marks";
import { shownName } from "../domain/items/plain";
import { useAllowance } from "../domain/jobs/allowance";
import { appraise } from "../domain/jobs/appraise";
import { loadIngredients, loadProduct } from "../domain/jobs/load";
import { obstaclesTo } from "../domain/jobs/obstacles";
import { changedByHand, withoutEchoes } from "../domain/jobs/requests";
import { dropShoppingEntry } from "../domain/jobs/shopping";
import { reliedOn, suppliedBase, type Original } from "../domain/jobs/source";
import { begin } from "../domain/projects/begin";
import { awaitedFrom, consentForOwn } from "../domain/projects/consent";
import { conclude, newDraft } from "../domain/projects/draft";
import { goodsFor, saveGoods } from "../domain/projects/goods";
import { propose } from "../domain/projects/propose";
import { waitsForGM } from "../domain/projects/read";
import { overcome } from "../domain/users/overrule";
import type { Context } from "../model/ports/context";
import { actorOf } from "../model/ports/env";
import type { Seen } from "../model/records/belief";
import { isOpen } from "../model/records/project";
import { projectsOf } from "../model/records/project-list";
import { Spec } from "../model/records/spec";
import { command } from "./command";

const MOST_OPEN = 30;

function mustOwnPicks({ world, sender }: Context, picks: string[]): void {
  for (const uuid of picks) {
    const holder = world.peek(uuid)?.actor;
    if (holder && !world.owns(sender.id, holder)) refuse("blueprint.notYoursToPick");
  }
}

/** A scroll or an enchanted item goes by what it will be, and the item that is enchanted in place is the target. */
function aboutProduct(context: Context, spec: Spec, source: Original | undefined): Spec {
  if (!source?.made) return spec;
  const { product } = source.made;
  const target = suppliedBase(source)?.uuid ?? spec.target;
  return {
    ...spec,
    name: spec.name.trim() || shownName(context, product),
    img: spec.img || faceOf(context, product).img,
    target,
  };
}

function doubtedParts(context: Context, source: Original | undefined): Seen[] {
  const parts = source ? reliedOn(source).filter((item) => item.actor && item !== source.item) : [];
  return parts.filter((item) => doubtsAbout(context, item).length).map((item) => asSeen(context, item));
}

export const start = command(
  "owner",
  v.object({ ...Spec.entries, shoppingEntry: v.optional(Id), agreed: Agreed }),
  async (context, lead, asked) => {
    const { sender } = context;
    const source = await loadProduct(context, sender, lead, asked);
    await loadIngredients(context, lead, source);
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
    if (projectsOf(actorOf(context, lead)).filter(isOpen).length >= MOST_OPEN)
      refuse("workshop.tooManyProjects", { count: MOST_OPEN });
    const overruled = overcome(context, obstacles, spec.overrule);
    const draft = newDraft(
      context,
      lead,
      await propose(context, lead, aboutProduct(context, spec, source), source, appraisal),
    );
    const { project, report } = draft;
    project.doubted.push(...doubtedParts(context, source));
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
    if (waitsForGM(project) || awaitedFrom(context, lead, project).length) return conclude(draft, "proposed");
    return conclude(begin(draft), "started");
  },
);
