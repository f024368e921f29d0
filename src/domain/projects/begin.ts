import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Context, Done } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { entryIn } from "../../model/records/blueprint-key";
import type { Project, ProposedProject } from "../../model/records/project";
import { kindOfWork, type ProposedWork } from "../../model/work/kind";
import type { ProjectDraft, ProposedDraft, StartedDraft } from "../../model/work/project-draft";
import type { Ask } from "../../rules/contract/ruleset";
import { renamedRequest } from "../blueprints/allotment";
import { takeIngredients } from "../blueprints/ingredients";
import { emit } from "../cards/post";
import { cannotPay } from "../inventory/purse";
import { worseThanShown } from "../inventory/shown-price";
import { takeMaterials } from "../inventory/supply";
import { confirmItems } from "../items/confirm";
import { loadIngredients } from "../jobs/load";
import {
  inCombat,
  needOf,
  recipeRows,
  renamedIn,
  startCost,
  startPrice,
  startWarnings,
  wants,
  type StartNeeds,
} from "../jobs/needs";
import { buyWare } from "../places/buying";
import { overruleOrRefuse } from "../users/overrule";
import { isPartyMember } from "../users/users";
import { passedOn, stepBefore } from "./chain-order";
import { awaitedFrom, consentForOwn } from "./consent";
import { conclude, newDraft, openAsks } from "./draft";
import { goodsOf, saveGoods } from "./goods";
import { started } from "./phases";
import { quoteOf } from "./read";
import { plot, reopen, step } from "./step";

/** A new project with its goods. It has not started, and is not yet saved. */
export function draftFrom(
  context: Context,
  lead: string,
  { project, goods, lines = [], forGM = [] }: ProposedWork,
): ProposedDraft {
  const draft = newDraft(context, lead, project);
  saveGoods(context, lead, project.id, goods);
  consentForOwn(context, lead, project);
  if (context.sender.isGM) confirmItems(context, project.doubted);
  draft.report.lines.push(...lines, ...project.requests);
  draft.report.forGM.push(...forGM);
  return draft;
}

export function startNeedsOf(env: Env, lead: string, project: ProposedProject): StartNeeds {
  const { recipe } = goodsOf(actorOf(env, lead), project.id);
  return { ...project, quote: quoteOf(project), recipe, use: [...project.use, ...passedOn(env, project)] };
}

/** A start that the GM forces may lack the coins, and then buys none. */
function buyWhatIsMissing({ context, lead }: ProposedDraft, startNeeds: StartNeeds): ItemData[] {
  if (!startNeeds.buyMissing) return [];
  const { purchases, cost } = startCost(context, lead, startNeeds).basket;
  return cannotPay(context, lead, cost).length
    ? []
    : purchases.flatMap((purchase) => buyWare(context, lead, purchase) ?? []);
}

/** Asks the other modules. */
export function isVetoed({ context, lead, project: { source, name, job } }: ProposedDraft): boolean {
  return !context.mayStart({ actor: lead, source: source && entryIn(source), name, job });
}

/** Labour that takes no time is done as it begins. */
export function isInstant([ask, another]: Ask[]): boolean {
  return ask?.kind === "labour" && ask.minutes === 0 && !another;
}

/** Takes the materials, as far as there are any, and sets the work going. */
export function startWork(draft: ProposedDraft): StartedDraft {
  const { context, lead, project, ruleset, report } = draft;
  const startNeeds = startNeedsOf(context, lead, project);
  const warnings = startWarnings(context, lead, startNeeds);
  const need = needOf(context, startNeeds);
  const bought = buyWhatIsMissing(draft, startNeeds);
  const use = [...startNeeds.use, ...bought.map(({ uuid }) => uuid)];
  const taken = takeIngredients(context, lead, recipeRows(context, lead, { ...startNeeds, use }));
  const lots = takeMaterials(context, lead, need, project.buyMissing);
  saveGoods(context, lead, project.id, { ...goodsOf(actorOf(context, lead), project.id), taken });
  const active = { ...draft, project: started(project, ruleset.start(project.job, project.settings), lots) };
  plot(active);
  reopen(active, () => false);

  const asks = openAsks(active);
  const instant = isInstant(asks) ? asks[0] : undefined;
  report.lines.push(...warnings);
  kindOfWork(project).onStart(active);
  emit(context, "projectStarted", { actor: lead, project: project.id });
  if (instant) step(active, { kind: "labour", ask: instant, minutes: 0 });
  return active;
}

function begin(draft: ProposedDraft): StartedDraft {
  return isVetoed(draft) ? refuse("workshop.vetoed") : startWork(draft);
}

/** Starts a new project, unless it must wait for the GM or for someone's consent. */
export function beginOrPropose(draft: ProposedDraft): ProjectDraft {
  const { context, lead, project } = draft;
  return isReadyToStart(context, lead, project) ? begin(draft) : draft;
}

/** What keeps a project that was waiting from starting now. */
export async function startObstacles(draft: ProposedDraft): Promise<Text[]> {
  const { context, lead, project } = draft;
  const startNeeds = startNeedsOf(context, lead, project);
  await loadIngredients(context, lead, startNeeds.recipe);
  // While the GM's answer is awaited, these are part of the request.
  const renamed = project.requests.length ? [] : renamedIn(context, lead, startNeeds);
  return [
    ...inCombat(context, [lead]),
    ...wants(context, lead, startNeeds),
    ...renamed.map((item) => renamedRequest(context, item)),
  ];
}

/** It has not started, and waits for nobody but its lead, and for no earlier step. */
export function isReadyToStart(env: Env, lead: string, project: Project): boolean {
  if (project.phase !== "proposed" || project.requests.length) return false;
  return !awaitedFrom(env, lead, project).length && !stepBefore(env, lead, project);
}

/** Why its lead's player must look at a waiting project again before it starts. */
export function changedPrice({ context, lead, project }: ProposedDraft): Text[] {
  if (!isPartyMember(context, lead)) return [];
  if (!project.agreed) return [text("terms.choices")];
  return worseThanShown(project.agreed, startPrice(context, lead, startNeedsOf(context, lead, project)));
}

/** Starts a project that was waiting, once nobody's answer is awaited. */
export async function beginIfAgreed(draft: ProposedDraft, overrule: boolean): Promise<Done> {
  const { context, lead, project, report } = draft;
  if (!isReadyToStart(context, lead, project)) return conclude(draft, "proposed");
  const obstacles = await startObstacles(draft);
  const changed = changedPrice(draft);
  if (changed.length) {
    report.lines.push(...changed, text("terms.askedAgain", { name: actorOf(context, lead).name }));
    return conclude(draft, "proposed");
  }
  report.lines.push(...overruleOrRefuse(context, obstacles, overrule));
  return conclude(begin(draft), "started");
}
