import type { ItemSource } from "../core/item-source";
import type { ActorData, ItemData } from "../model/ports/world";

/** A document of the world, never of a compendium. */
export function findDocument(uuid: string): FoundryDocument | undefined {
  if (!/^(Actor|Item|Scene|User)\.[\w.]+$/.test(uuid)) return undefined;
  try {
    const found = fromUuidSync(uuid) as FoundryDocument | null;
    // Through a linked token, Foundry gives the world's actor under another UUID.
    return found?.uuid === uuid ? found : undefined;
  } catch {
    return undefined;
  }
}

export function findActor(uuid: string): FoundryActor | undefined {
  const found = findDocument(uuid);
  return found?.documentName === "Actor" ? found : undefined;
}

/** Foundry's types describe stored data field by field. To the layers below it is plain JSON. */
export function sourceOf(item: FoundryItem): ItemSource {
  return item._source as object as ItemSource;
}

/** The way back. Foundry validates what it is given, and only the system knows which types there are. */
export function createData(source: Omit<ItemSource, "_id">): Item.CreateData {
  return source as object as Item.CreateData;
}

export function itemData(item: FoundryItem): ItemData {
  return {
    uuid: item.uuid,
    actor: item.parent?.uuid ?? null,
    source: sourceOf(item),
    prepared: item.system,
    name: item.name,
  };
}

export function actorData(actor: FoundryActor): ActorData {
  const { uuid, img, type, _source: source, system: prepared, parent: token } = actor;
  const items = actor.items.contents.map(itemData);
  return { uuid, name: (token ?? actor).name, img: img ?? "", type, source, prepared, items };
}
