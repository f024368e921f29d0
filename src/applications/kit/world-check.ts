import type { CheckResult } from "../../foundry/checks/check";

type WorldCheck = () => Promise<CheckResult[]>;

// The check opens every window and draws every card, so the window that starts it is handed it from above.
let run: WorldCheck | undefined;

export function provideWorldCheck(check: WorldCheck): void {
  run = check;
}

export function checkWorld(): Promise<CheckResult[]> {
  if (!run) throw new Error("The module has not started.");
  return run();
}
