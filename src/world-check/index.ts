import type { CheckResult } from "../foundry/checks/check";
import { runChecks } from "../foundry/checks/run";
import { cardChecks, CHAT_LOG_CHECK } from "./cards";
import { CHAIN_CHECK } from "./chain";
import { windowChecks } from "./windows";

let underWay: Promise<CheckResult[]> | undefined;

/** One run at a time, since the first to end would remove the other's scratch documents. */
export function checkWorld(): Promise<CheckResult[]> {
  underWay ??= runChecks([...windowChecks(), CHAIN_CHECK, ...cardChecks(), CHAT_LOG_CHECK]).finally(() => {
    underWay = undefined;
  });
  return underWay;
}
