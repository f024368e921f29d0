import type { HostActor } from "../client/actors";
import type { HostItem } from "../client/items";
import { numberAt, randomID, setProperty, textAt, type Source } from "../common/data";

export const quantityOf = ({ system }: HostItem): number => numberAt(system, "quantity");

export const containerOf = ({ host, system }: HostItem): string =>
  textAt(system, host.system.sheets.containerPath ?? "");

async function contentsOf(item: HostItem): Promise<HostItem[]> {
  const pack = item.host.packs.get(item.pack ?? "");
  const siblings = pack ? ((await pack.getDocuments()) as HostItem[]) : (item.actor ?? item.host).items.contents;
  return siblings.filter((other) => containerOf(other) === item.id);
}

/** Copies of an item and of all that it holds, with new ids. */
export async function withContents(item: HostItem, container?: { id: string }): Promise<[Source, ...Source[]]> {
  const copy = { ...item.toObject(), _id: randomID() };
  const { containerPath } = item.host.system.sheets;
  if (containerPath && item.system.price) setProperty(copy, `system.${containerPath}`, container?.id ?? null);
  if (item.pack) setProperty(copy, "_stats.compendiumSource", item.uuid);
  const contents = (await contentsOf(item)).map((inner) => withContents(inner, { id: copy._id }));
  return [copy, ...(await Promise.all(contents)).flat()];
}

export async function createWithContents(actor: HostActor, sources: Source[]): Promise<HostItem | undefined> {
  return (await actor.createEmbeddedDocuments("Item", sources, { keepId: true }))[0];
}

export async function addToStack(stack: HostItem, quantity: number): Promise<HostItem> {
  await stack.update({ "system.quantity": quantityOf(stack) + quantity });
  return stack;
}

/** The last unit takes its contents with it. */
export async function removeUnits(item: HostItem, quantity: number): Promise<void> {
  const left = quantityOf(item) - quantity;
  if (left > 0) return void (await item.update({ "system.quantity": left }));
  for (const inner of await contentsOf(item)) await removeUnits(inner, Infinity);
  await item.delete();
}
