import * as v from "valibot";
import { Id } from "../../ledger/stored";
import { refuse, Refused, text } from "../../rules/text";
import { command, MAY_OVERRULE, overcome, type Context } from "../orders/context";
import { unconfirmedNumbers } from "../crafter/vouching";
import { actorOf } from "../env";
import { dropPlan } from "../goods/plans";
import { faceOf, plainName } from "../items/marks";
import { appraise, type Appraisal } from "../job/appraise";
import { begin } from "./begin";
import { awaitedFrom, consentForOwn } from "./consent";
import { productOf, recipeFor, saveGoods } from "./goods";
import { loadSource } from "../job/load";
import { obstaclesTo } from "../job/obstacles";
import { isOpen, projectsOf, type Project } from "./project";
import { changedByHand, requestsFor, withoutEchoes } from "../job/requests";
import { conclude, nextNumber, sittingFor } from "./sitting";
import type { Source } from "../job/source";
import { Spec } from "../job/spec";

const MOST_OPEN = 30;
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

export const start = command(
  "owner",
  v.object({ ...Spec.entries, plan: v.optional(Id) }),
  async (context, lead, asked) => {
    const { sender } = context;
    const source = asked.item === null ? undefined : await loadSource(context, sender, asked.item);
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
    const face = source && faceOf(context, source.item);
    const name =
      spec.name.trim() ||
      (source && (source.facts.disguise?.name ?? plainName(source.item))) ||
      refuse("workshop.needsName");

    const sitting = sittingFor(context, lead, {
      id: context.dice.newId(),
      home: lead,
      number: nextNumber(context, lead),
      name: spec.task === "craft" || spec.name ? name : context.world.say(text(`project.named.${spec.task}`, { name })),
      img: spec.img || face?.img || DEFAULT_IMG,
      source: source?.key ?? null,
      status: "awaiting-approval",
      subject: basis.subject,
      given: basis.given,
      numbers: unconfirmedNumbers(context, [lead, ...basis.crew.map(({ uuid }) => uuid)]),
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
      banked: 0,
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
