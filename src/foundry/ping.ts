import { MODULE_ID } from "../core/flags";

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
