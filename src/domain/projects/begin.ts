import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Done } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { Project, ProposedProject } from "../../model/records/project";
import { renamedRequest } from "../blueprints/allotment";
import { takeIngredients } from "../blueprints/ingredients";
import { emit } from "../cards/post";
import { money } from "../inventory/coin";
import { cannotPay } from "../inventory/purse";
import { nameOf } from "../inventory/stacks";
import { takeMaterials, totalOf } from "../inventory/supply";
import { worseTerms } from "../inventory/terms";
import { entryOf } from "../items/identity";
import { ofEntry } from "../items/known-items";
import { faceOf } from "../items/marks";
import { loadIngredients } from "../jobs/load";
import {
  basketOf,
  inCombat,
  needOf,
  recipeRows,
  renamedIn,
  startTerms,
  startWarnings,
  wants,
  type Demand,
} from "../jobs/needs";
import { buyWare } from "../places/buying";
import { overcome } from "../users/overrule";
import { playersOf } from "../users/users";
import { leaveWithArtisan } from "./commission";
import { awaitedFrom } from "./consent";
import { conclude, type ProjectDraft, type ProposedDraft, type StartedDraft } from "./draft";
import { goodsOf, saveGoods } from "./goods";
import { started } from "./phases";
import { quoteOf } from "./read";
import { plot, reopen } from "./step";

export function demandOf(env: Env, lead: string, project: ProposedProject): Demand {
  return { ...project, quote: quoteOf(project), recipe: goodsOf(actorOf(env, lead), project.id).recipe };
}

/** A start that the GM forces may lack the coins, and then buys none. */
function buyWhatIsMissing({ context, lead }: ProposedDraft, demand: Demand): ReturnType<typeof buyWare>[] {
  if (!demand.buyMissing) return [];
  const { purchases, cost } = basketOf(context, lead, demand);
  return cannotPay(context, lead, cost).length ? [] : purchases.map((purchase) => buyWare(context, lead, purchase));
}

/** Takes the materials, as far as there are any, and sets the work going. */
export function begin(draft: ProposedDraft): StartedDraft {
  const { context, lead, project, ruleset, report } = draft;
  const demand = demandOf(context, lead, project);
  const warnings = startWarnings(context, lead, demand);
  const need = needOf(context, demand);
  if (!context.mayStart({ actor: lead, source: project.source, name: project.name, job: project.job }))
    refuse("workshop.vetoed");
  const bought = buyWhatIsMissing(draft, demand);
  const use = [...demand.use, ...bought.flatMap(({ item }) => item?.uuid ?? [])];
  const taken = takeIngredients(context, lead, recipeRows(context, lead, { ...demand, use }));
  const { lots, lines } = takeMaterials(context, lead, need, project.buyMissing);
  saveGoods(context, lead, project.id, { ...goodsOf(actorOf(context, lead), project.id), taken });
  const active = { ...draft, project: started(project, ruleset.start(project.job, project.settings), lots) };
  plot(active);
  reopen(active, () => false);

  const worth = money(context, totalOf(lots));
  const holds = need.material
    ? text("project.holds", { worth, name: nameOf(need.material) })
    : text("project.holdsCoins", { worth });
  const used = taken.map(({ item, count }) => {
    const ingredient = { ...context.world.prepare(item), actor: lead };
    const { name } = faceOf(context, ingredient);
    const entry = entryOf(context, ingredient);
    const what = entry ? ofEntry(context, entry, name, text("secret.something"), lead) : name;
    return text("project.times", { what, count });
  });
  report.lines.push(
    ...bought.map(({ line }) => line),
    ...lines,
    ...(lots.length ? [holds] : []),
    ...(used.length ? [text("project.holdsIngredients", { list: { list: used } })] : []),
    ...warnings,
  );
  if (project.commission) leaveWithArtisan(active);
  emit(context, "projectStarted", { actor: lead, project: project.id });
  return active;
}

/** Starts a new project, unless it must wait for the GM or for someone's consent. */
export function beginOrPropose(draft: ProposedDraft): ProjectDraft {
  const { context, lead, project } = draft;
  return isReadyToStart(context, lead, project) ? begin(draft) : draft;
}

/** What keeps a project that was waiting from starting now. */
export async function startObstacles(draft: ProposedDraft): Promise<Text[]> {
  const { context, lead, project } = draft;
  const demand = demandOf(context, lead, project);
  await loadIngredients(context, lead, demand.recipe);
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
  return project.phase === "proposed" && !project.requests.length && !awaitedFrom(env, lead, project).length;
}

/** Why its lead's player must look at a waiting project again before it starts. */
function changedTerms({ context, lead, project }: ProposedDraft): Text[] {
  if (!playersOf(context, lead).length) return [];
  if (!project.agreed) return [text("terms.choices")];
  return worseTerms(project.agreed, startTerms(context, lead, demandOf(context, lead, project)));
}

/** Starts a project that was waiting, once nobody's answer is awaited.  */
export async function beginIfAgreed(draft: ProposedDraft, overrule: boolean): Promise<Done> {
  const { context, lead, project, report } = draft;
  if (!isReadyToStart(context, lead, project)) return conclude(draft, "proposed");
  const obstacles = await startObstacles(draft);
  const changed = changedTerms(draft);
  if (changed.length) {
    report.lines.push(...changed, text("terms.askedAgain", { name: actorOf(context, lead).name }));
    return conclude(draft, "proposed");
  }
  report.lines.push(...overcome(context, obstacles, overrule));
  return conclude(begin(draft), "started");
}
