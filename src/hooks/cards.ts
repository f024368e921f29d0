import { flagOf } from "../core/flags";
import { started } from "../foundry/started";

async function drawMessage(message: FoundryMessage, html: HTMLElement): Promise<void> {
  await started;
  if (flagOf(message._source, "card")) {
    const { drawCard } = await import("../chat/card");
    await drawCard(message, html);
  } else if (message.rolls.length) {
    const { markIfVoid } = await import("../chat/voided");
    markIfVoid(message, html);
  }
}

export function addCards(): void {
  Hooks.on("renderChatMessageHTML", (message: FoundryMessage, html: HTMLElement) => void drawMessage(message, html));
}
