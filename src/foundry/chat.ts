import * as v from "valibot";
import { MODULE_ID } from "../ledger/paths";
import { toStored } from "../ledger/stored";
import { Posting, type CardInput } from "../workshop/orders/card";
import type { Order } from "../workshop/orders/order";
import { findActor } from "./documents";
import { say, t } from "./words";

const MODES: Record<string, Order["mode"]> = { public: "public", ic: "public", gm: "gm", blind: "blind", self: "self" };

/** The user's roll mode. One that is not known is taken as private, so that nothing meant to be is made public. */
export function rollMode(): Order["mode"] {
  const setting = game.settings.get("core", game.release.generation >= 14 ? "messageMode" : "rollMode");
  return MODES[String(setting).replace(/roll$/, "")] ?? "gm";
}

/** Foundry turns `[[…]]` and `@Word[…]` in a message into rolls and links. An invisible joiner keeps them text. */
function inert(words: string): string {
  return foundry.utils.escapeHTML(words.replace(/[[@&]/g, "$&\u2060"));
}

/** Foundry's `getSpeaker` may pick a token from the executor's canvas, even a hidden one. */
function speakerFor(actor: FoundryActor | undefined): PlainData {
  const token = actor?.parent;
  return {
    scene: token?.parent?.id ?? null,
    token: token?.id ?? null,
    actor: actor?.id ?? null,
    alias: (token ?? actor)?.name ?? t("card.speaker"),
  };
}

/** The content is what remains with the module off. With it on, the card is drawn from the flag. */
export async function postCard(body: unknown, id?: string): Promise<void> {
  const { card, author, whisper, blind, records } = v.parse(Posting, body);
  const lines = [
    ...card.rolls.map(({ label, total, outcome }) => `${say(label)}: ${total ?? ""} ${say(outcome)}`),
    ...card.lines.map(say),
  ];
  const data = {
    ...(id && { _id: id }),
    // Only a GM may post in another's name.
    author: game.user.isGM && game.users.has(author) ? author : game.user.id,
    speaker: speakerFor(findActor(card.actor ?? "")),
    content: [
      `<p><strong>${inert(say(card.title))}</strong></p>`,
      ...lines.map((line) => `<p>${inert(line)}</p>`),
    ].join(""),
    whisper,
    blind,
    rolls: records.map((record) => JSON.stringify(record)),
    flags: { [MODULE_ID]: { card: toStored(card) } },
  };
  await ChatMessage.implementation.create(data, { keepId: Boolean(id) });
}

/** A card that belongs to no plan. */
export function whisperCard(card: CardInput, whisper: string[]): Promise<void> {
  return postCard({ card, author: "", whisper, blind: false, records: [] });
}

export function notify(level: "info" | "warn" | "error", words: string): void {
  ui.notifications[level](foundry.utils.escapeHTML(words));
}

/** Shows a notice until the function that it gives is called. */
export function pinNotice(words: string): () => void {
  const notice = ui.notifications.info(foundry.utils.escapeHTML(words), { permanent: true });
  return () => ui.notifications.remove(notice);
}
