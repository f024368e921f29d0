import type { Client } from "../../client/client";
import { HostItem } from "../../client/items";
import { fromUuid } from "../../client/uuids";
import { expand, getProperty, textAt } from "../../common/data";
import { merge } from "../../common/merge";
import { activitiesOf } from "./prepare";

// For each Cast activity of a carried item, the client that wrote it gives the actor a copy of the spell, unawaited.

const CACHED_FOR = "flags.dnd5e.cachedFor";

async function syncCachedSpells(item: HostItem, isGone: boolean): Promise<void> {
  const { actor } = item;
  if (!actor) return;
  const prefix = `.Item.${item.id}.Activity.`;
  const casts = isGone ? [] : activitiesOf(item).filter(({ type }) => type === "cast");
  const cached = actor.items.filter(({ _source }) => textAt(_source, CACHED_FOR).startsWith(prefix));
  const stale = cached.filter(({ _source }) => !casts.some(({ id }) => textAt(_source, CACHED_FOR) === prefix + id));
  if (stale.length)
    await actor.deleteEmbeddedDocuments(
      "Item",
      stale.map(({ id }) => id),
    );
  for (const cast of casts) {
    if (cached.some(({ _source }) => textAt(_source, CACHED_FOR) === prefix + cast.id)) continue;
    const uuid = textAt(cast, "spell.uuid");
    const spell = await fromUuid(item.host, uuid);
    const marks = expand({ [CACHED_FOR]: prefix + cast.id, "_stats.compendiumSource": uuid });
    if (spell instanceof HostItem) await actor.createEmbeddedDocuments("Item", [merge(spell.toObject(), marks)]);
  }
}

export function cacheSpells({ hooks, user }: Client): void {
  const follow = (isGone: boolean, item: unknown, userId: unknown): void => {
    // A connection that is cut loses the copy, which the system makes again when the activity is used.
    if (userId === user.id && item instanceof HostItem) syncCachedSpells(item, isGone).catch(console.warn);
  };
  hooks.on("createItem", (item: unknown, _options: unknown, userId: unknown) => follow(false, item, userId));
  hooks.on("deleteItem", (item: unknown, _options: unknown, userId: unknown) => follow(true, item, userId));
  hooks.on("updateItem", (item: unknown, changed: unknown, _options: unknown, userId: unknown) => {
    if (getProperty(changed, "system.activities")) follow(false, item, userId);
  });
}
