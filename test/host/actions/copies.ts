import type { HostActor } from "../client/actors";
import type { HostItem } from "../client/items";
import { setProperty } from "../common/data";
import { createWithContents, withContents } from "../systems/inventory";
import type { DropOptions } from "../systems/system";

const WORLD_ITEMS = { documentName: "Item", parent: null, pack: null } as const;

export interface SourceOptions {
  /** False for the v14 builds that do not set it. The copy then has whatever its original had. */
  duplicateSource?: boolean;
}

/** Gives the new item, or the stack that took it. */
export async function dropItem(
  item: HostItem,
  actor: HostActor,
  { duplicateSource = true, ...options }: DropOptions & SourceOptions = {},
): Promise<HostItem | undefined> {
  if (!actor.isOwner) throw new Error(`You do not own ${actor.name}.`);
  if (item.actor === actor) return item;
  // Foundry stamps the dragged document itself, so until this tab reloads the original names itself as its source.
  if (item.pack) item.updateSource({ "_stats.compendiumSource": item.uuid });
  else if (duplicateSource) item.updateSource({ "_stats.duplicateSource": item.uuid });
  const { system } = item.host;
  if (system.dropItem) return system.dropItem(item, actor, options);
  return createWithContents(actor, await withContents(item));
}

/** The copy lies beside its original, with the same flags and permissions, and without its contents. */
export async function duplicateItem(item: HostItem, { duplicateSource = true }: SourceOptions = {}): Promise<HostItem> {
  const data = { ...item.toObject(), name: `${item.name} (Copy)` };
  if (duplicateSource) setProperty(data, "_stats.duplicateSource", item.uuid);
  const [copy] = await item.host.writer.create(item, [data], {});
  if (!copy) throw new Error(`The copy of ${item.name} was vetoed.`);
  return copy as HostItem;
}

/** Brings a compendium's item into the world, where no player can see it. */
export async function importItem(item: HostItem, { keepId = false } = {}): Promise<HostItem> {
  if (!item.pack) throw new Error(`${item.name} is not in a compendium.`);
  const { ownership: _ownership, folder: _folder, sort: _sort, ...data } = item.toObject();
  setProperty(data, "_stats.compendiumSource", item.uuid);
  const [imported] = await item.host.writer.create(WORLD_ITEMS, [data], { keepId });
  if (!imported) throw new Error(`The import of ${item.name} was vetoed.`);
  return imported as HostItem;
}
