import { markIfVoid } from "../chat/voided";
import { flagOf } from "../core/flags";
import { loadScript, started, startOptional } from "../foundry/start-up";

/** A card's buttons open windows, so the cards are fetched with the first one that the log shows. */
async function drawMessage(message: FoundryMessage, html: HTMLElement): Promise<void> {
  await started();
  if (flagOf(message._source, "card")) {
    const { drawCard } = await loadScript(import("../chat/card"));
    await drawCard(message, html);
  } else if (message.rolls.length) markIfVoid(message, html);
}

export function addCards(): void {
  Hooks.on("renderChatMessageHTML", (message: FoundryMessage, html: HTMLElement) => {
    void startOptional("cards", () => drawMessage(message, html));
  });
}
