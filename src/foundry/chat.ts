import * as v from "valibot";
import { MODULE_ID } from "../core/flags";
import { text } from "../core/text";
import { knowsWorkOf } from "../domain/users/known-actors";
import type { Order } from "../model/ports/order";
import { Card, Posting, storedCard, type CardInput } from "../model/records/card";
import { contentOf, messageToReplace } from "./card-messages";
import { findActor } from "./documents";
import { t } from "./words";
import { liveEnv, me } from "./world";

const MODES: Record<string, Order["mode"]> = { public: "public", ic: "public", gm: "gm", blind: "blind", self: "self" };

/** The user's roll mode. One that is not known is taken as private, so that nothing meant to be is made public. */
export function rollMode(): Order["mode"] {
  const setting = game.settings.get("core", game.release.generation >= 14 ? "messageMode" : "rollMode");
  return MODES[String(setting).replace(/roll$/, "")] ?? "gm";
}

/** Foundry's `getSpeaker` may pick a token from the executor's canvas, even a hidden one. */
function speakerFor(actor: FoundryActor | undefined): Partial<ChatMessage.SpeakerData> {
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
  const { id: user, isGM } = game.user;
  // Only a GM may post in another's name, and an author sees their own whispers.
  const poster = isGM && game.users.has(author) ? author : user;
  const sealed = !isGM && author !== user && whisper.length > 0 && !whisper.includes(user);
  const isLeftOut = poster !== author && game.users.has(author) && whisper.length > 0 && !blind;
  const data = {
    author: poster,
    speaker: speakerFor(sealed || card.party ? undefined : findActor(card.actor ?? "")),
    content: contentOf(sealed ? v.parse(Card, { actor: null, title: text("secret.note"), lines: [] }) : card),
    whisper: isLeftOut ? [...new Set([...whisper, author])] : whisper,
    blind,
    rolls: sealed ? [] : records.map((record) => JSON.stringify(record)),
    flags: { [MODULE_ID]: { card: storedCard.json({ ...card, sealed: sealed || undefined }) } },
  };
  const prompt = messageToReplace(card);
  // Nothing that the prompt's author wrote may stay on under another's name.
  if (prompt) await prompt.update({ ...data, flavor: "" });
  else await ChatMessage.implementation.create({ ...data, ...(id && { _id: id }) }, { keepId: Boolean(id) });
}

/** A card that belongs to no transaction. */
export function whisperCard(card: CardInput, whisper: string[]): Promise<void> {
  const author = !card.actor || knowsWorkOf(liveEnv(), me(), card.actor) ? game.user.id : "";
  return postCard({ card, author, whisper, blind: false, records: [] });
}

export function notify(level: "info" | "warn" | "error", words: string): void {
  ui.notifications[level](foundry.utils.escapeHTML(words));
}

/** Shows a notice until the user dismisses it, or the function that this gives is called. */
export function pinNotice(level: "info" | "error", words: string): () => void {
  const notice = ui.notifications[level](foundry.utils.escapeHTML(words), { permanent: true });
  return () => ui.notifications.remove(notice);
}

/** Gives the function that moves the bar, from 0 to 1. Foundry removes a full one. */
export function progressBar(words: string): (done: number) => void {
  const bar = ui.notifications.info(foundry.utils.escapeHTML(words), { progress: true });
  return (pct) => bar.update({ pct });
}

/** Makes a change that may lengthen the log. Someone who has scrolled up to read stays where they are. */
export function keepingChatAtEnd(change: () => void): void {
  // The types do not describe the chat log's members yet.
  const log = ui.chat as object as { isAtBottom: boolean; scrollBottom(): unknown } | undefined;
  const wasAtEnd = log?.isAtBottom;
  change();
  if (wasAtEnd) log.scrollBottom();
}
