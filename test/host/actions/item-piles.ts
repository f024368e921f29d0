import type { HostActor } from "../client/actors";
import type { Client } from "../client/client";
import type { Globals } from "../client/globals";
import type { HostItem } from "../client/items";
import { dataAt, getProperty, randomID, setProperty, textAt, type Data } from "../common/data";
import { addToStack, quantityOf, removeUnits } from "../systems/inventory";

const ID = "item-piles";
const USUAL_SIMILARITIES = ["name", "type", "system.container"];

/** Shows Item Piles to other modules, with its setting. Call it before `init`. */
export function activateItemPiles({ game }: Globals): void {
  game.modules.set(ID, { id: ID, version: "3.2.0", active: true });
  game.settings.register(ID, "itemSimilarities", { scope: "world", type: Array, default: USUAL_SIMILARITIES });
}

/** What Item Piles does shortly after `ready`, the first time that a world has it. */
export async function applyItemPilesDefaults({ game }: Globals): Promise<void> {
  await game.settings.set(ID, "itemSimilarities", USUAL_SIMILARITIES);
}

function isSimilar({ settings }: Client, a: Data, b: Data): boolean {
  const isActive = settings.settings.has(`${ID}.itemSimilarities`);
  const paths = isActive ? (settings.get(ID, "itemSimilarities") as string[]) : USUAL_SIMILARITIES;
  return paths.every((path) => getProperty(a, path) === getProperty(b, path));
}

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

  const similar = to.items.get(item.id) ?? to.items.find(({ _source }) => isSimilar(item.host, _source, data));
  if (similar && (quantityOf(similar) > 1 || canStack(similar, to))) return addToStack(similar, quantity);
  setProperty(data, "system.quantity", quantity);
  if (item.host.system.id === "dnd5e") {
    for (const key of ["equipped", "attuned"]) Reflect.deleteProperty(dataAt(data, "system"), key);
  }
  if (to.items.has(data._id)) data._id = randomID();
  return (await to.createEmbeddedDocuments("Item", [data], { keepId: true }))[0];
}
