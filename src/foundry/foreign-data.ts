// What other modules have left in the world and its compendiums. It is only read, and they need not be active.

import { valueAt } from "../core/paths";

const FLAGS = { Item: "flags.beavers-crafting.recipe", RollTable: "flags.better-rolltables.table-type" };

export type ForeignKind = keyof typeof FLAGS;

const isWanted = (kind: ForeignKind, source: unknown): boolean =>
  kind === "Item" ? Boolean(valueAt(source, FLAGS.Item)) : valueAt(source, FLAGS.RollTable) === "harvest";

/** A game system's own compendiums are large, and hold no module's data. */
function packsOf(kind: ForeignKind): FoundryPack[] {
  const packs: FoundryPack[] = game.packs.contents;
  return packs.filter(
    ({ documentName, collection }) => documentName === kind && !collection.startsWith(`${game.system.id}.`),
  );
}

function inWorld(kind: ForeignKind): { uuid: string; _source: object }[] {
  const documents: { uuid: string; _source: object }[] = kind === "Item" ? game.items.contents : game.tables.contents;
  return documents.filter(({ _source }) => isWanted(kind, _source));
}

async function countIn(kind: ForeignKind, pack: FoundryPack): Promise<number> {
  const index = await (pack as ItemPack).getIndex({ fields: [FLAGS[kind]] as unknown as "system"[] });
  return index.contents.filter((entry) => isWanted(kind, entry)).length;
}

/** How many recipes of Beaver's Crafting there are, or how many harvest tables. */
export async function countForeign(kind: ForeignKind): Promise<number> {
  const counts = await Promise.all(packsOf(kind).map((pack) => countIn(kind, pack)));
  return counts.reduce((sum, count) => sum + count, inWorld(kind).length);
}

/** As they are stored, each with its UUID. */
export async function foreignDocuments(kind: ForeignKind): Promise<object[]> {
  const documents = inWorld(kind);
  for (const pack of packsOf(kind)) {
    if (await countIn(kind, pack)) documents.push(...(await (pack as ItemPack).getDocuments()));
  }
  return documents.flatMap(({ uuid, _source }) => (isWanted(kind, _source) ? { ..._source, uuid } : []));
}
