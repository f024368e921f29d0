import { MOST_WORTH } from "../../commands/market";
import { text } from "../../core/text";
import { liveEnv } from "../../foundry/world";
import { actorOf } from "../../model/ports/env";
import { shoppingRecord } from "../../model/records/shopping-list";
import { counterQuestion } from "../../queries/item-actions";
import { field } from "../../queries/kit/form";
import { wareCost, type WareArgs } from "../../queries/workshop/merchants";
import { saleProceeds, type SaleArgs } from "../../queries/workshop/selling";
import { editActivity } from "../activities/editor";
import { openActivities } from "../activities/window";
import { addStarterContent } from "../blueprints/offers";
import { openBoard } from "../board/window";
import { FIGHT_ACTIONS } from "../condition/controls";
import { openCondition, openGearCheck } from "../condition/window";
import { openCraft } from "../craft/dialog";
import { act } from "../kit/act";
import { argsOf, type Actions } from "../kit/actions";
import { ask } from "../kit/prompt";
import { addStarterPlaces } from "../places/actions";
import { openPlaces } from "../places/window";
import { PROJECT_ACTIONS } from "../project/actions";

async function fund(_event: Event, target: HTMLElement): Promise<void> {
  const { actor, out } = argsOf<{ actor: string; out: boolean }>(target);
  const ok = text(out ? "market.takeOut" : "market.putInto");
  const fields = [field("worth", "market.worth", "money", 1, { min: 1e-6, max: MOST_WORTH })];
  const values = await ask({ title: ok, fields, ok });
  if (values) await act("fund", actor, { worth: Number(values.worth), out });
}

async function buyWare(_event: Event, target: HTMLElement): Promise<void> {
  const { actor, ware, name, each, most } = argsOf<WareArgs>(target);
  const costOf = (count: unknown): { money: number } => wareCost(liveEnv(), each, Number(count));
  const values = await ask({
    title: text("wares.buyTitle", { name }),
    fields: [field("count", "salvage.howMany", "integer", 1, { min: 1, max: most })],
    outcome: ({ count }) => [text("shopping.costs", { cost: costOf(count) })],
    ok: text("market.buy"),
  });
  if (values)
    await act("buyFromMerchant", actor, {
      ware,
      count: Number(values.count),
      agreed: { pays: costOf(values.count).money },
    });
}

async function sellItem(_event: Event, target: HTMLElement): Promise<void> {
  const { actor, item, name, each, most } = argsOf<SaleArgs>(target);
  const proceedsOf = (count: unknown): { money: number } => saleProceeds(liveEnv(), each, Number(count));
  const values = await ask({
    title: text("market.sellTitle", { name }),
    fields: [field("count", "salvage.howMany", "integer", most, { min: 1, max: most })],
    outcome: ({ count }) => [text("market.youGet", { proceeds: proceedsOf(count) })],
    ok: text("market.sell"),
  });
  if (values)
    await act("sell", actor, {
      item,
      count: Number(values.count),
      agreed: { receives: proceedsOf(values.count).money },
    });
}

async function setCounter(_event: Event, target: HTMLElement): Promise<void> {
  const { actor } = argsOf<{ actor: string }>(target);
  const question = counterQuestion(liveEnv(), actor);
  const values = question && (await ask(question));
  if (values) await act("setCounter", actor, { count: Number(values.count) });
}

/** In a dialog, so that the list stays at hand for the next. */
async function openSaved(_event: Event, target: HTMLElement): Promise<void> {
  const { actor, id } = argsOf<{ actor: string; id: string }>(target);
  const saved = shoppingRecord.read(actorOf(liveEnv(), actor)).list.find((entry) => entry.id === id);
  if (saved) await openCraft(saved.jobInput, actor, id);
}

function newProject(_event: Event, target: HTMLElement): Promise<void> {
  const { actor, ruleset } = argsOf<{ actor: string; ruleset: string }>(target);
  return openCraft({ item: null, ruleset }, actor);
}

/** Those of the Workshop's actions that need nothing of the window. */
export const WORKSHOP_ACTIONS = {
  ...PROJECT_ACTIONS,
  ...FIGHT_ACTIONS,
  fund,
  buyWare,
  sellItem,
  addStarterPlaces,
  addStarterContent,
  openPlaces: () => openPlaces(),
  editActivity,
  openActivities: () => openActivities(),
  setCounter,
  openSaved,
  newProject,
  openBoard: () => openBoard(),
  openCondition: (_event, target) => openCondition(argsOf<{ item: string }>(target).item),
  openGearCheck: (_event, target) => openGearCheck(argsOf<{ actor: string }>(target).actor),
} satisfies Actions;
