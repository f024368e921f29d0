import type { ItemSource } from "../ledger/plan";
import type { ItemData } from "../workshop/world";

export function packOf(uuid: string): FoundryPack | undefined {
  const [kind, ...names] = uuid.split(".");
  return kind === "Compendium" ? game.packs.get(names.slice(0, 2).join(".")) : undefined;
}

/** A compendium's items, with only the fields asked for. The server may refuse a field beside part of it. */
export async function indexOf(pack: FoundryPack, fields: string[]): Promise<ItemData[]> {
  const index = await pack.getIndex({
    fields: fields.filter((part) => !fields.some((whole) => part.startsWith(`${whole}.`))),
  });
  return index.contents.map((entry) => ({ uuid: entry.uuid, actor: null, source: entry as ItemSource }));
}
