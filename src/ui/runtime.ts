import { answerPings } from "../foundry/contracts";
import { listen } from "../foundry/orders";
import { watchCombat } from "./condition/combat";

export { commandApi } from "./api/commands";
export { greeting } from "./greeting";

export function start(): Promise<void> {
  listen();
  answerPings();
  return watchCombat();
}
