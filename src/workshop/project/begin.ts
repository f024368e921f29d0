import { refuse, text, type Text } from "../../rules/text";
import { renamedRequest } from "../blueprints/allotment";
import { takeIngredients } from "../blueprints/ingredients";
import { loadNeeds } from "../blueprints/inventory";
import { actorOf, type Env } from "../env";
import { money } from "../goods/coin";
import { nameOf } from "../goods/stacks";
import { gather, holdersOf, totalOf } from "../goods/supply";
import { entryOf } from "../items/identity";
import { faceOf } from "../items/marks";
import { inCombat, needOf, recipeRows, renamedIn, startTerms, startWarnings, wants, type Demand } from "../job/needs";
import { overcome } from "../orders/context";
import { emit } from "../orders/post";
import { worseTerms } from "../orders/terms";
import { ofEntry } from "../secrecy/items";
import { playersOf } from "../users";
import { awaitedFrom } from "./consent";
import { goodsOf, saveGoods } from "./goods";
import { quoteOf } from "./lookup";
import { isOpen, type Project } from "./project";
import type { Sitting } from "./sitting";
import { plot, reopen } from "./step";

export function demandOf(env: Env, lead: string, project: Project): Demand {
  return { ...project, quote: quoteOf(project), recipe: goodsOf(actorOf(env, lead), project.id).recipe };
}

/** Takes the materials, as far as there are any, and sets the work going. */
export function begin(sitting: Sitting): void {
  const { context, lead, project, ruleset, report } = sitting;
  const demand = demandOf(context, lead, project);
  const warnings = startWarnings(context, lead, demand);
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
  const used = taken.map(({ item, count }) => {
    const ingredient = { ...context.world.prepare(item), actor: lead };
    const { name } = faceOf(context, ingredient);
    const entry = entryOf(context, ingredient);
    const what = entry ? ofEntry(context, entry, name, text("secret.something"), lead) : name;
    return text("project.times", { what, count });
  });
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
    ...warnings,
  );
  emit(context, "projectStarted", { actor: lead, project: project.id });
}

/** What keeps a project that was waiting from starting now. */
export async function startObstacles(sitting: Sitting): Promise<Text[]> {
  const { context, lead, project } = sitting;
  const demand = demandOf(context, lead, project);
  await loadNeeds(context, holdersOf(context, lead, true), demand.recipe);
  // While the GM's answer is awaited, these are part of the request.
  const renamed = project.requests.length ? [] : renamedIn(context, lead, demand);
  return [
    ...inCombat(context, [lead]),
    ...wants(context, lead, demand),
    ...renamed.map((item) => renamedRequest(context, item)),
  ];
}

/** It has not started, and waits for nobody but its lead. */
export function isReadyToStart(env: Env, lead: string, project: Project): boolean {
  return (
    isOpen(project) && project.state === null && !project.requests.length && !awaitedFrom(env, lead, project).length
  );
}

/** Why its lead's player must look at a waiting project again before it starts. */
function changedTerms({ context, lead, project }: Sitting): Text[] {
  if (!playersOf(context, lead).length) return [];
  if (!project.agreed) return [text("terms.choices")];
  return worseTerms(project.agreed, startTerms(context, lead, demandOf(context, lead, project)));
}

/** Starts a project that was waiting, once nobody's answer is awaited. Gives the title for its card. */
export async function beginIfAgreed(sitting: Sitting, overrule: boolean): Promise<string> {
  const { context, lead, project, report } = sitting;
  if (!isReadyToStart(context, lead, project)) return "project.title.proposed";
  const obstacles = await startObstacles(sitting);
  const changed = changedTerms(sitting);
  if (changed.length) {
    report.lines.push(...changed, text("terms.askedAgain", { name: actorOf(context, lead).name }));
    return "project.title.proposed";
  }
  report.lines.push(...overcome(context, obstacles, overrule));
  begin(sitting);
  return "project.title.started";
}
