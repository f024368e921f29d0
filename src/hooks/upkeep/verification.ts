import { flagOf, MODULE_ID } from "../../core/flags";
import { same } from "../../core/json";
import { loadEntries } from "../../domain/items/identity";
import {
  asSeen,
  verificationOf,
  verifiedField,
  whyUnverified,
  renamedFrom,
  storedVerification,
} from "../../domain/items/verification";
import { isPartyMember } from "../../domain/users/users";
import { itemData, sourceOf } from "../../foundry/documents";
import { liveEnv } from "../../foundry/world";
import type { Verification } from "../../model/records/verification";
import { sendQuietly } from "./quiet";

// What a GM gives or edits by hand is verified. These hooks fire on the client of whoever makes the change.

type Effect = ActiveEffect.Implementation;

/** A verification that the item already has is kept: modules such as Item Piles move players' items through a GM's client. */
function given(item: FoundryItem, _data: unknown, options: object): void {
  if (!item.parent || MODULE_ID in options) return;
  const env = liveEnv();
  const data = env.world.prepare(sourceOf(item));
  const hasFigures = env.system.facts(data)?.money === false || env.system.products?.spell?.(data);
  if (hasFigures && !storedVerification(data)) item.updateSource(verifiedField(env, data));
}

async function verifyIfNeeded(actor: FoundryActor, items: FoundryItem[]): Promise<void> {
  const env = liveEnv();
  const edited = items.map(itemData);
  // Taken before anything is awaited, so that a player's edit meanwhile is not confirmed too.
  const seen = new Map(edited.map((item) => [item, asSeen(env, item)]));
  await loadEntries(env, edited);
  const doubted = edited.filter(
    (item) => storedVerification(item) || whyUnverified(env, item).length || renamedFrom(env, item),
  );
  if (doubted.length)
    await sendQuietly("verify", actor.uuid, { items: doubted.flatMap((item) => seen.get(item) ?? []) });
}

/** What each item was before the edit that is on its way. */
const before = new Map<string, Verification>();

function aboutToEdit(item: FoundryItem): void {
  if (item.parent) before.set(item.uuid, verificationOf(liveEnv(), itemData(item)));
}

/** Equipping a player's item, or counting it, confirms nothing. */
function edited(item: FoundryItem, userId: unknown): void {
  const was = before.get(item.uuid);
  if (!was || !item.parent || userId !== game.user.id) return;
  before.delete(item.uuid);
  if (!same(was, verificationOf(liveEnv(), itemData(item)))) void verifyIfNeeded(item.parent, [item]);
}

function itemOf({ parent }: Effect): FoundryItem | undefined {
  return parent?.documentName === "Item" ? parent : undefined;
}

/** A GM who hands a character to a player gives all that it carries. */
function watchHandingOver(): void {
  const isPlayers = ({ uuid }: FoundryActor): boolean => isPartyMember(liveEnv(), uuid);
  // Foundry's ownership dialog may skip the hooks that come before an update.
  const owned = new Set(game.actors.contents.filter(isPlayers).map(({ uuid }) => uuid));
  Hooks.on("createActor", (actor) => {
    if (isPlayers(actor)) owned.add(actor.uuid);
  });
  Hooks.on("updateActor", (actor, _changes, _options, userId) => {
    if (actor.parent || owned.has(actor.uuid) || !isPlayers(actor)) return;
    owned.add(actor.uuid);
    const unknown = actor.items.contents.filter((item) => !storedVerification(itemData(item)));
    if (userId === game.user.id) void verifyIfNeeded(actor, unknown);
  });
}

export function watchGMEdits(): void {
  if (!game.user.isGM) return;
  watchHandingOver();
  Hooks.on("preCreateItem", given);
  Hooks.on("preUpdateItem", (item: FoundryItem, changes: object) => {
    if (!flagOf(changes, "stamp")) aboutToEdit(item);
  });
  Hooks.on("updateItem", (item: FoundryItem, ...rest: unknown[]) => edited(item, rest.at(-1)));
  for (const [pre, post] of [
    ["preCreate", "create"],
    ["preUpdate", "update"],
    ["preDelete", "delete"],
  ] as const) {
    Hooks.on(`${pre}ActiveEffect`, (effect: Effect) => {
      const item = itemOf(effect);
      if (item) aboutToEdit(item);
    });
    Hooks.on(`${post}ActiveEffect`, (effect: Effect, ...rest: unknown[]) => {
      const item = itemOf(effect);
      if (item) edited(item, rest.at(-1));
    });
  }
}
