import type { Json } from "../../core/json";
import type { Context } from "../../model/ports/context";
import type { UserData } from "../../model/ports/world";
import type { CardInput } from "../../model/records/card";
import { knowsWorkOf } from "../users/known-actors";
import { readBy } from "../users/secret";
import { gmsOf } from "../users/users";

export interface Delivery {
  records?: Json[];
  /** Whispers it to these users, whatever the roll mode. */
  only?: string[];
  /** Those who must see it even when the sender's roll mode is private, unless it tells of a blind roll. */
  also?: string[];
  /** The players who may know what it is about. Without it, those who may know what its actor does, or with no actor, none. */
  aware?: string[];
}

/** One chat message. With no `author`, it is the executor's own. */
export interface Message {
  card: CardInput;
  author: string;
  whisper: string[];
  blind: boolean;
  records: Json[];
}

/** Whom the roll mode sends it to; undefined for everyone. */
function addressees(context: Context, blind: boolean, { only, also = [] }: Delivery): string[] | undefined {
  const { order, sender } = context;
  if (only) return only;
  if (blind) return gmsOf(context);
  if (order.mode === "public") return undefined;
  return order.mode === "self" ? [sender.id, ...also] : [...gmsOf(context), ...also];
}

/** Foundry shows everyone that a private roll was made, by whom, and of how many rolls. */
function recordsToShow(context: Context, { actor }: CardInput, blind: boolean, records: Json[]): Json[] {
  const isKnown = !actor || context.world.users().every((user) => knowsWorkOf(context, user, actor));
  if (!isKnown) return [];
  return blind ? records.slice(-1) : records;
}

/** For those who may read more than the card that all get. They have no buttons, since that one has them. */
function fullerCopies(card: CardInput, common: CardInput, readers: UserData[], author: string): Message[] {
  const { actor, party, title, img, link, layout, quality, lines, facts, rolls } = card;
  const versions = new Map<string, UserData[]>();
  for (const user of readers) {
    const version = JSON.stringify(readBy(card, user));
    versions.set(version, [...(versions.get(version) ?? []), user]);
  }
  versions.delete(JSON.stringify(common));
  return [...versions.values()].map((users) => {
    const whisper = users.map(({ id }) => id);
    const copy = readBy({ actor, party, title, img, link, layout, quality, lines, facts, rolls }, ...users);
    return { card: copy, author: whisper.includes(author) ? author : "", whisper, blind: false, records: [] };
  });
}

/** The messages that bring a card to each user, with as much of it as they may read. */
export function messagesFor(context: Context, card: CardInput, delivery: Delivery): Message[] {
  const { order, sender, world } = context;
  const { only, aware } = delivery;
  const isRoll = Boolean(delivery.records?.length || card.rolls?.length);
  const blind = order.mode === "blind" && !only && isRoll;
  const records = recordsToShow(context, card, blind, delivery.records ?? []);

  const addressed = addressees(context, blind, delivery);
  const isAware = (user: UserData): boolean =>
    user.isGM || (aware ? aware.includes(user.id) : card.actor !== null && knowsWorkOf(context, user, card.actor));
  const audience = world.users().filter((user) => (addressed?.includes(user.id) ?? true) && isAware(user));
  const isPublic = !addressed && audience.length === world.users().length;
  const named = audience.length ? audience.map(({ id }) => id) : gmsOf(context);

  // An author sees all but a blind roll, so a message that is not meant for the sender is the executor's own.
  const isSenders = (!only || only.includes(sender.id)) && (!blind || records.length > 0) && isAware(sender);
  const author = isSenders ? sender.id : "";
  const viewers = isSenders && !audience.some(({ id }) => id === sender.id) ? [...audience, sender] : audience;
  const common = readBy(card, ...viewers);
  return [
    ...fullerCopies(card, common, blind ? audience : viewers, author),
    { card: common, author, whisper: isPublic ? [] : named, blind, records },
  ];
}

/** The players who may know what this order's dice showed; null for all. */
export function rollViewers({ order, sender }: Context): string[] | null {
  if (order.mode === "public") return null;
  return order.mode === "blind" || sender.isGM ? [] : [sender.id];
}
