import { flagOf, flagPath } from "../../core/flags";
import { same, type Values } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import { ownedItem, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { verificationRecord, type Seen, type Verification } from "../../model/records/verification";
import { figuresOf, fingerprintOf, type Figures } from "./figures";
import { entryOf, foldName, hasNameOf, nearestNamed } from "./identity";
import { isSecretEntry, ofEntry } from "./known-items";
import { faceOf, plainName } from "./marks";

export function verificationOf(env: Env, item: ItemData): Verification {
  return { name: foldName(plainName(item)), figures: fingerprintOf(env, item) ?? "" };
}

export function storedVerification(item: ItemData): Verification | undefined {
  return verificationRecord.read(flagOf(item.source, "believed")).value;
}

/** The field that marks the item as verified, until it changes again. */
export function verifiedField(env: Env, item: ItemData): Values {
  return { [flagPath("believed")]: verificationRecord.json(verificationOf(env, item)) };
}

function isEditable({ world }: Env, item: ItemData): boolean {
  return world.users().some(({ id, isGM }) => !isGM && world.edits(id, item));
}

/** A player may own a world item too, which then proves nothing. */
export function trustedEntry(env: Env, item: ItemData): ItemData | undefined {
  const entry = entryOf(env, item);
  if (!entry || !isEditable(env, entry)) return entry;
  const parent = nearestNamed(env, entry);
  return parent && !isEditable(env, parent) ? parent : undefined;
}

const orNone = (words: string): Value => words || text("request.differs.none");

const SHOWN: Record<Exclude<keyof Figures, "kind">, (figures: Figures) => Value> = {
  price: ({ price }) => ({ money: price }),
  rarity: ({ rarity }) => text(`catalogue.kinds.${rarity}`),
  damage: ({ damage }) => orNone(damage),
  armour: ({ armour }) => armour,
  level: ({ level = 0 }) => level,
  enchantments: ({ enchantments }) => orNone(enchantments.join(", ")),
};

function differences(name: string, own: Figures, usual: Figures): Text[] {
  const listed = Object.entries(SHOWN)
    .filter(([, shown]) => !same(shown(own), shown(usual)))
    .map(([figure, shown]) => text(`request.differs.${figure}`, { name, own: shown(own), usual: shown(usual) }));
  return listed.length || own.kind === usual.kind ? listed : [text("request.differs.kind", { name })];
}

/** Why the GM must confirm what the item is worth; nothing when it is verified. Its entry must have been loaded. */
export function whyUnverified(env: Env, item: ItemData): Text[] {
  const own = figuresOf(env, item);
  if (!own || !isEditable(env, item) || storedVerification(item)?.figures === fingerprintOf(env, item)) return [];
  const { name } = faceOf(env, item);
  const entry = trustedEntry(env, item);
  const usual = entry && figuresOf(env, entry);
  const noEntry = env.system.facts(item)
    ? text("request.noEntry", { name, price: { money: own.price } })
    : text("request.noSpellEntry", { name });
  if (!usual) return [noEntry];
  const found = differences(name, own, usual);
  // Any item that a player makes up is compared with its namesake, which must not give that one away.
  return found.length && isSecretEntry(env, entry)
    ? [ofEntry(env, entry, text("plain", { text: { sentences: found } }), noEntry)]
    : found;
}

/** The entry that a player's item was renamed from, unless a GM knows it by its present name. */
export function renamedFrom(env: Env, item: ItemData): ItemData | undefined {
  const entry = entryOf(env, item);
  if (!entry || hasNameOf(entry, item) || !isEditable(env, item)) return undefined;
  return storedVerification(item)?.name === foldName(plainName(item)) ? undefined : entry;
}

export function asSeen(env: Env, item: ItemData): Seen {
  return { actor: item.actor ?? "", item: item.source._id, verification: verificationOf(env, item) };
}

/** Undefined once it is gone or has changed. */
export function stillAsSeen(env: Env, { actor, item, verification }: Seen): ItemData | undefined {
  const found = ownedItem(env, actor, item);
  return found && same(verificationOf(env, found), verification) ? found : undefined;
}
