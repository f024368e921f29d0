import { MODULE_ID } from "../ledger/paths";
import type { CheckResult, WorldCheck } from "./checks/check";

// The part of "Check this world" that every client holds. The checks themselves, in `checks/`, load when they are run.

const PING_MS = 1500;

let onPong: ((identified: boolean) => void) | undefined;

/** Lets another user's check find out whether the server names the sender of a message. */
export function answerPings(): void {
  game.socket.on(`module.${MODULE_ID}`, (message, sender) => {
    const { ping, pong } = (message ?? {}) as { ping?: unknown; pong?: unknown };
    if (ping === sender && game.users.get(sender)?.isGM)
      game.socket.emit(`module.${MODULE_ID}`, { pong: game.user.id });
    if (pong) onPong?.(pong === sender);
  });
}

/** Whether another user answers, and the server names them. */
export function ping(): Promise<boolean> {
  return new Promise((resolve) => {
    onPong = resolve;
    setTimeout(() => resolve(false), PING_MS);
    game.socket.emit(`module.${MODULE_ID}`, { ping: game.user.id });
  });
}

/** Runs the checks of Foundry, of the system and of an item's life, and then `more`. */
export async function runChecks(more: WorldCheck[] = []): Promise<CheckResult[]> {
  const { runAll } = await import("./checks/run");
  return runAll(more);
}
