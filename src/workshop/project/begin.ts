import { refuse, text, type Text } from "../../rules/text";
import { renamedRequest } from "../blueprints/allotment";
import { takeIngredients } from "../blueprints/ingredients";
import { loadNeeds } from "../blueprints/inventory";
import { actorOf } from "../env";
import { money } from "../goods/coin";
import { nameOf } from "../goods/stacks";
import { gather, holdersOf, totalOf } from "../goods/supply";
import { faceOf } from "../items/marks";
import { inCombat, needOf, recipeRows, renamedIn, wants, type Demand } from "../job/needs";
import { overcome } from "../orders/context";
import { emit } from "../orders/post";
import { awaitedFrom } from "./consent";
import { goodsOf, saveGoods } from "./goods";
import { quoteOf } from "./lookup";
import type { Sitting } from "./sitting";
import { plot, reopen } from "./step";

function demandOf(sitting: Sitting): Demand {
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
  const taken = takeIngredients(context, lead, recipeRows(context, lead, demand));
  const { lots, lines } = gather(context, lead, need, project.buyMissing);
  saveGoods(context, lead, project.id, { ...goodsOf(actorOf(context, lead), project.id), taken });
  Object.assign(project, {
    held: lots,
    status: "active",
    requests: [],
    doubted: [],
    state: ruleset.start(project.job, project.settings),
  });
  plot(sitting);
  reopen(sitting, () => false);

  const worth = money(context, totalOf(lots));
  const used = taken.map(({ item, count }) =>
    text("project.times", { what: faceOf(context, context.world.prepare(item)).name, count }),
  );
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

/** What keeps a project that was waiting from starting now. */
export async function startObstacles(sitting: Sitting): Promise<Text[]> {
  const { context, lead } = sitting;
  const demand = demandOf(sitting);
  await loadNeeds(context, holdersOf(context, lead, true), demand.recipe);
  // While the GM's answer is awaited, these are part of the request.
  const renamed = sitting.project.requests.length ? [] : renamedIn(context, lead, demand);
  return [
    ...inCombat(context, [lead]),
    ...wants(context, lead, demand),
    ...renamed.map((item) => renamedRequest(context, item)),
  ];
}

/** Starts a project that was waiting, once nobody's answer is awaited. Gives the title for its card. */
export async function beginIfAgreed(sitting: Sitting, overrule: boolean): Promise<string> {
  const { context, lead, project, report } = sitting;
  if (project.requests.length || awaitedFrom(context, lead, project).length) return "project.title.proposed";
  report.lines.push(...overcome(context, await startObstacles(sitting), overrule));
  begin(sitting);
  return "project.title.started";
}
