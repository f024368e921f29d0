import { provideWorldCheck } from "./applications/kit/world-check";
import { listen } from "./foundry/orders";
import { answerPings } from "./foundry/ping";
import { markStarted } from "./foundry/started";
import { watchCombat } from "./hooks/combat";
import { watchGMEdits } from "./hooks/upkeep/belief";
import { teachItemPiles } from "./hooks/upkeep/item-piles";
import { watchDeletedLeads } from "./hooks/upkeep/loans";
import { watchOldItems } from "./hooks/upkeep/upgrade";

/** Makes this tab carry out orders and follow the game. */
export async function start(): Promise<void> {
  listen();
  answerPings();
  provideWorldCheck(async () => (await import("./world-check")).checkWorld());
  watchGMEdits();
  watchOldItems();
  watchDeletedLeads();
  teachItemPiles().catch(console.warn);
  await watchCombat();
  markStarted();
}

export { greeting } from "./hooks/greeting";
export { addNativeSettings } from "./hooks/native-settings";
