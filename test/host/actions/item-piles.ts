import type { HostActor } from "../client/actors";
import type { HostItem } from "../client/items";
import { dataAt, getProperty, randomID, setProperty, textAt, type Data } from "../common/data";
import { addToStack, quantityOf, removeUnits } from "../systems/inventory";

const SIMILARITIES = ["name", "type", "system.container"];

const isSimilar = (a: Data, b: Data) => SIMILARITIES.every((path) => getProperty(a, path) === getProperty(b, path));

function canStack(item: HostItem, actor: HostActor): boolean {
  if (item.type === "container") return false;
  const pile = textAt(actor.flags, "item-piles.data.canStackItems") || "yes";
  const own = textAt(item.flags, "item-piles.item.canStack") || "default";
  return pile.startsWith("always") || own === "default" ? pile.endsWith("yes") : own === "yes";
}

/**
 * A transfer by Item Piles, which matches by id or by stored name. Only the flag of the item that is already there is
 * asked, and not even that once there are two of it.
 */
export async function pileTransfer(item: HostItem, to: HostActor, count = Infinity): Promise<HostItem | undefined> {
  if (!item.actor) throw new Error(`No actor carries ${item.name}.`);
  const data = item.toObject();
  const quantity = Math.min(count, quantityOf(item));
  await removeUnits(item, quantity);

  const similar = to.items.get(item.id) ?? to.items.find(({ _source }) => isSimilar(_source, data));
  if (similar && (quantityOf(similar) > 1 || canStack(similar, to))) return addToStack(similar, quantity);
  setProperty(data, "system.quantity", quantity);
  if (item.host.system.id === "dnd5e") {
    for (const key of ["equipped", "attuned"]) Reflect.deleteProperty(dataAt(data, "system"), key);
  }
  if (to.items.has(data._id)) data._id = randomID();
  return (await to.createEmbeddedDocuments("Item", [data], { keepId: true }))[0];
}
