import type { Context } from "../../model/ports/context";
import type { ProposedDraft, StartedDraft } from "../../model/work/project-draft";
import { allotRecipe } from "../blueprints/allotment";
import { inventoryOf } from "../blueprints/inventory";
import { holdersOf } from "../inventory/supply";
import { startCost, type StartNeeds } from "../jobs/needs";
import { isAttended } from "../users/users";
import { changedPrice, startNeedsOf, isReadyToStart, isVetoed, startWork, startObstacles } from "./begin";
import { stepsOf, stepsWaiting } from "./chain-order";
import { conclude, newDraft } from "./draft";

/** What it would use if the later steps' needs were met as well, so that a tag does not take what they name. */
function sparingLaterSteps({ context, lead, project }: ProposedDraft, startNeeds: StartNeeds): string[] {
  const later = stepsWaiting(context, lead, project).map((step) => startNeedsOf(context, lead, step));
  const ingredients = [startNeeds, ...later].flatMap(({ recipe, quote }) =>
    recipe.ingredients.map((need) => ({ ...need, count: need.count * quote.quantity })),
  );
  const inventory = inventoryOf(context, holdersOf(context, lead, project.fromStash), startNeeds.use);
  const rows = allotRecipe(inventory, { ingredients, tools: startNeeds.recipe.tools }, 1);
  const own = rows.slice(0, startNeeds.recipe.ingredients.length).flatMap(({ uses }) => uses);
  return [...own.map(({ item }) => item.uuid), ...project.use];
}

/** Dice may have been rolled in this command already, and a refusal for want of a GM would let them be rolled again. */
function needsAbsentGM({ context, lead, project }: ProposedDraft, startNeeds: StartNeeds): boolean {
  return !isAttended(context) && (project.toStash || startCost(context, lead, startNeeds).basket.purchases.length > 0);
}

/** Starts a chain's step, if it is its turn and nothing stands in the way. Otherwise it goes on waiting. */
export async function beginInTurn(draft: ProposedDraft): Promise<StartedDraft | undefined> {
  const { context, lead, project } = draft;
  if (!project.chain || project.setAside || !isReadyToStart(context, lead, project)) return undefined;
  const isCrewWhole = project.crew.every(({ uuid }) => context.world.actor(uuid));
  if (!isCrewWhole || (await startObstacles(draft)).length || changedPrice(draft).length) return undefined;
  const startNeeds = startNeedsOf(context, lead, project);
  if (needsAbsentGM(draft, startNeeds) || isVetoed(draft)) return undefined;
  project.use = sparingLaterSteps(draft, startNeeds);
  return startWork(draft);
}

/** Starts the next step of a chain, and the one after each that is done at once. */
export async function continueChain(context: Context, lead: string, chain: string | undefined): Promise<void> {
  const [next] = stepsOf(context, lead, chain);
  const started = next?.phase === "proposed" && (await beginInTurn(newDraft(context, lead, next)));
  if (!started) return;
  conclude(started, "started");
  await continueChain(context, lead, chain);
}
