import * as v from "valibot";
import { Id } from "../../ledger/stored";
import { refuse, Refused, text } from "../../rules/text";
import { actorOf } from "../env";
import { dropPlan } from "../goods/plans";
import { confirmItems } from "../items/confirm";
import { useAllowance } from "../job/allowance";
import { appraise } from "../job/appraise";
import { loadIngredients, loadSource, madeBy } from "../job/load";
import { obstaclesTo } from "../job/obstacles";
import { changedByHand, withoutEchoes } from "../job/requests";
import { Spec } from "../job/spec";
import { command, MAY_OVERRULE, overcome, type Context } from "../orders/context";
import { Agreed, mustKeepTerms } from "../orders/terms";
import { begin } from "./begin";
import { awaitedFrom, consentForOwn } from "./consent";
import { productOf, recipeFor, saveGoods } from "./goods";
import { waitsForGM } from "./lookup";
import { isOpen, projectsOf } from "./project";
import { propose } from "./propose";
import { conclude, sittingFor } from "./sitting";

const MOST_OPEN = 30;

function mustOwnPicks({ world, sender }: Context, picks: string[]): void {
  for (const uuid of picks) {
    const holder = world.peek(uuid)?.actor;
    if (holder && !world.owns(sender.id, holder)) refuse("blueprint.notYoursToPick");
  }
}
export const start = command(
  "owner",
  v.object({ ...Spec.entries, plan: v.optional(Id), agreed: Agreed }),
  async (context, lead, asked) => {
    const { sender } = context;
    const source = madeBy(context, sender, lead, await loadSource(context, sender, asked.item));
    await loadIngredients(context, lead, source);
    mustOwnPicks(context, asked.use);
    const spec = { ...asked, given: withoutEchoes(context, sender, lead, asked, source) };
    const appraisal = appraise(context, sender, lead, spec, source);
    const { ruleset, job, quote, basis } = appraisal;
    const obstacles = obstaclesTo(context, lead, spec, source, appraisal);
    if (!quote.ok) {
      const waivable = sender.isGM && !spec.overrule && ruleset.quote({ ...job, overrule: true }, basis.settings).ok;
      throw new Refused([
        ...quote.reasons,
        ...obstacles,
        ...(waivable && !ruleset.quote(job, basis.settings).ok ? [text(MAY_OVERRULE)] : []),
      ]);
    }
    if (projectsOf(actorOf(context, lead)).filter(isOpen).length >= MOST_OPEN)
      refuse("workshop.tooManyProjects", { count: MOST_OPEN });
    const overruled = overcome(context, obstacles, spec.overrule);
    const sitting = sittingFor(context, lead, await propose(context, lead, spec, source, appraisal));
    const { project, report } = sitting;
    mustKeepTerms(asked.agreed, project.agreed ?? {});
    if (!sender.isGM && !waitsForGM(project)) useAllowance(context, lead, ruleset.id, quote);
    const product = source && spec.task === "craft" ? productOf(context, source) : [];
    saveGoods(context, lead, project.id, { product, recipe: recipeFor(spec, source), taken: [] });
    consentForOwn(context, lead, project);
    if (sender.isGM) confirmItems(context, project.doubted);
    if (spec.plan) dropPlan(context, lead, spec.plan);

    // With no item there are no figures to depart from.
    const byGM = sender.isGM && ruleset.needsItem ? changedByHand(context, sender, lead, spec, source, appraisal) : [];
    report.lines.push(
      ...overruled,
      ...byGM.map((what) => text("workshop.overruled", { what })),
      ...quote.lines.flatMap((line) => (line.waived ? line.text : [])),
      ...project.requests,
    );
    if (waitsForGM(project) || awaitedFrom(context, lead, project).length)
      return conclude(sitting, "project.title.proposed");
    begin(sitting);
    return conclude(sitting, "project.title.started");
  },
);
