import { api } from "./api";
import { provideApi } from "./api/published";
import { useWorldsSystem } from "./api/system";
import { provideWorldCheck } from "./applications/kit/world-check";
import { listen } from "./foundry/orders";
import { answerPings } from "./foundry/ping";
import { markStarted } from "./foundry/started";
import { currentSystem } from "./foundry/system";
import { watchCombat } from "./hooks/combat";
import { addInventoryMenu } from "./hooks/entrances/inventory-menu";
import { watchGMEdits } from "./hooks/upkeep/belief";
import { teachItemPiles } from "./hooks/upkeep/item-piles";
import { watchDeletedLeads } from "./hooks/upkeep/loans";
import { watchTravel } from "./hooks/upkeep/travel";
import { watchOldItems } from "./hooks/upkeep/upgrade";

/** Makes this tab carry out orders and follow the game. */
export async function start(): Promise<void> {
  useWorldsSystem();
  // Before the API, whose `jobFor` cannot wait for them.
  await currentSystem().products?.load?.();
  provideApi(api);
  listen();
  answerPings();
  provideWorldCheck(async () => (await import("./world-check")).checkWorld());
  watchGMEdits();
  watchOldItems();
  watchDeletedLeads();
  watchTravel();
  teachItemPiles().catch(console.warn);
  await watchCombat();
  addInventoryMenu();
  markStarted();
}

export { greeting } from "./hooks/greeting";
export { addNativeSettings } from "./hooks/native-settings";
