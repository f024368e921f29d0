import { answerPings } from "../foundry/contracts";
import { listen } from "../foundry/orders";
import { watchCombat } from "./condition/combat";
import { watchGMEdits } from "./upkeep/belief";
import { teachItemPiles } from "./upkeep/item-piles";
import { watchOldItems } from "./upkeep/upgrade";

export { commandApi } from "./api/commands";
export { markIfVoid } from "./condition/voided";
export { greeting } from "./greeting";

export function start(): Promise<void> {
  listen();
  answerPings();
  watchGMEdits();
  watchOldItems();
  teachItemPiles().catch(console.warn);
  return watchCombat();
}
