import * as v from "valibot";
import { Id } from "../../ledger/stored";
import { refuse, Refused, text } from "../../rules/text";
import { takeIngredients } from "../blueprints/ingredients";
import { command, MAY_OVERRULE, overcome, type Context } from "../context";
import { actorOf } from "../env";
import { money } from "../goods/coin";
import { dropPlan } from "../goods/plans";
import { nameOf } from "../goods/stacks";
import { gather, holdersOf, totalOf } from "../goods/supply";
import { faceOf, plainName } from "../items/marks";
import { emit } from "../post";
import { appraise, type Appraisal } from "./appraise";
import { awaitedFrom, consentForOwn } from "./consent";
import { goodsOf, productOf, recipeFor, saveGoods } from "./goods";
import { loadSource } from "./load";
import { quoteOf } from "./lookup";
import { inCombat, needOf, wants, type Demand } from "./needs";
import { obstaclesTo } from "./obstacles";
import { isOpen, projectsOf, type Project } from "./project";
import { changedByHand, requestsFor } from "./requests";
import { conclude, nextNumber, sittingFor, type Sitting } from "./sitting";
import type { Source } from "./source";
import { Spec } from "./spec";
import { plot, reopen } from "./step";

export const MOST_OPEN = 30;
const DEFAULT_IMG = "icons/svg/item-bag.svg";

async function targetOf(
  context: Context,
  lead: string,
  spec: Spec,
  source: Source | undefined,
  { basis }: Appraisal,
): Promise<Project["target"]> {
  const making = spec.task === "craft";
  if (making && !spec.target) return null;
  const item = making ? await context.world.item(spec.target) : source?.item;
  const holder = actorOf(context, item ? (item.actor ?? refuse("workshop.notOwned")) : spec.target);
  return {
    actor: holder.uuid === lead ? null : holder.uuid,
    item: item?.source._id ?? null,
    name: item ? faceOf(context, item).name : holder.name,
    condition: basis.condition ?? null,
  };
}

export function demandOf(sitting: Sitting): Demand {
  const { context, lead, project } = sitting;
  return { ...project, quote: quoteOf(sitting.project), recipe: goodsOf(actorOf(context, lead), project.id).recipe };
}

/** Takes the materials, as far as there are any, and sets the work going. */
export function begin(sitting: Sitting): void {
  const { context, lead, project, ruleset, report } = sitting;
  const demand = demandOf(sitting);
  const need = needOf(context, demand);
  if (!context.mayStart({ actor: lead, source: project.source, name: project.name, job: project.job }))
    refuse("workshop.vetoed");
  const { lots, lines } = gather(context, lead, need, project.buyMissing);
  const holders = holdersOf(context, lead, project.fromStash);
  const taken = takeIngredients(context, lead, holders, demand.recipe, demand.quote.quantity);
  saveGoods(context, lead, project.id, { ...goodsOf(actorOf(context, lead), project.id), taken });
  Object.assign(project, {
    held: lots,
    status: "active",
    requests: [],
    state: ruleset.start(project.job, project.settings),
  });
  plot(sitting);
  reopen(sitting, () => false);

  const worth = money(context, totalOf(lots));
  const used = taken.map(({ item, count }) => text("project.times", { what: item.name, count }));
  report.lines.push(
    ...lines,
    ...(lots.length
      ? [
          need.material
            ? text("project.holds", { worth, name: nameOf(need.material) })
            : text("project.holdsCoins", { worth }),
        ]
      : []),
    ...(used.length ? [text("project.holdsIngredients", { list: { list: used } })] : []),
    ...demand.quote.warnings,
  );
  emit(context, "projectStarted", { actor: lead, project: project.id });
}

/** Starts a project that was waiting, once nobody's answer is awaited. Gives the title for its card. */
export function beginIfAgreed(sitting: Sitting, overrule: boolean): string {
  const { context, lead, project, report } = sitting;
  if (project.requests.length || awaitedFrom(context, lead, project).length) return "project.title.proposed";
  report.lines.push(
    ...overcome(context, [...inCombat(context, [lead]), ...wants(context, lead, demandOf(sitting))], overrule),
  );
  begin(sitting);
  return "project.title.started";
}

export const start = command(
  "owner",
  v.object({ ...Spec.entries, plan: v.optional(Id) }),
  async (context, lead, spec) => {
    const { sender } = context;
    const source = spec.item === null ? undefined : await loadSource(context, sender, spec.item);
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
    const face = source && faceOf(context, source.item);
    const name =
      spec.name.trim() ||
      (source && (source.facts.disguise?.name ?? plainName(source.item))) ||
      refuse("workshop.needsName");

    const sitting = sittingFor(context, lead, {
      id: context.dice.newId(),
      home: lead,
      number: nextNumber(context, lead),
      name,
      img: spec.img || face?.img || DEFAULT_IMG,
      source: source?.key ?? null,
      status: "awaiting-approval",
      subject: basis.subject,
      given: basis.given,
      job,
      settings: basis.settings,
      state: null,
      crew: basis.crew.map((member) => ({ ...member, name: actorOf(context, member.uuid).name })),
      invited: [],
      target: await targetOf(context, lead, spec, source, appraisal),
      buyMissing: spec.buyMissing,
      fromStash: spec.fromStash,
      toStash: spec.toStash,
      held: [],
      turn: 0,
      opened: {},
      requests: requestsFor(context, sender, lead, spec, source, appraisal),
      asked: {},
      pending: null,
      tally: { checks: 0, minutes: 0, lost: 0, returned: 0, paid: 0 },
      trail: [],
      queued: null,
      reached: null,
    });
    const product = source && spec.task === "craft" ? await productOf(context, source.item) : [];
    saveGoods(context, lead, sitting.project.id, { product, recipe: recipeFor(spec, source), taken: [] });
    consentForOwn(context, lead, sitting.project);
    if (spec.plan) dropPlan(context, lead, spec.plan);

    // What the GM set by hand, or waived, is said on the card.
    const byGM =
      sender.isGM && ruleset.needsItem
        ? changedByHand(context, sender, lead, spec, source, appraisal).map((what) =>
            text("workshop.overruled", { what }),
          )
        : [];
    sitting.report.lines.push(
      ...overruled,
      ...byGM,
      ...quote.lines.filter(({ text: { key } }) => key === "rules.waived").map((line) => line.text),
    );
    if (sitting.project.requests.length || awaitedFrom(context, lead, sitting.project).length) {
      sitting.report.lines.push(...sitting.project.requests);
      return conclude(sitting, "project.title.proposed");
    }
    begin(sitting);
    return conclude(sitting, "project.title.started");
  },
);
