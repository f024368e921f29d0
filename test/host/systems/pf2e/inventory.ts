import type { HostActor } from "../../client/actors";
import { HostItem } from "../../client/items";
import { dataAt, listAt, numberAt, setProperty, textAt, type Data } from "../../common/data";
import { diff } from "../../common/merge";
import { addToStack, createWithContents, quantityOf, removeUnits, withContents } from "../inventory";
import type { DropOptions } from "../system";
import { coinsOf, isEquipped } from "./data";

const UNCOMPARED = ["quantity", "equipped", "containerId", "_migration", "identification", "publication"];

const isHeld = ({ system }: HostItem) => textAt(system, "equipped.carryType") === "held";
const isIdentified = ({ system }: HostItem) => textAt(system, "identification.status") === "identified";

function compared({ _source }: HostItem): Data {
  const system = dataAt(_source, "system");
  const { copperValue } = coinsOf((coin) => numberAt(system, `price.value.${coin}`));
  const kept = Object.fromEntries(Object.entries(system).filter(([key]) => !UNCOMPARED.includes(key)));
  return { ...kept, price: { ...dataAt(system, "price"), value: copperValue } };
}

function typeAllowsStack(stack: HostItem, item: HostItem): boolean {
  const inUse = isEquipped(stack) || isEquipped(item);
  if (stack.type === "backpack") return false;
  if (stack.type === "weapon") return !inUse || ["bomb", "dart"].includes(textAt(stack.system, "group"));
  if (stack.type === "armor" || stack.type === "shield") return !inUse;
  return numberAt(item.system, "uses.value") >= numberAt(item.system, "uses.max");
}

/** The shown name and the stored `system` must agree. Flags are not looked at. */
export function isStackableWith(stack: HostItem, item: HostItem): boolean {
  if (stack === item || stack.type !== item.type || stack.name !== item.name) return false;
  if (isIdentified(stack) !== isIdentified(item) || !typeAllowsStack(stack, item)) return false;
  const oneIsEmpty = quantityOf(stack) === 0 || quantityOf(item) === 0;
  const handsAgree = isHeld(stack) === isHeld(item) && (!isHeld(stack) || oneIsEmpty);
  if (!handsAgree && !stack.system.containerId) return false;
  const [ours, theirs] = [compared(stack), compared(item)];
  return !Object.keys({ ...diff(ours, theirs), ...diff(theirs, ours) }).length;
}

/** A drop from another actor moves the item. */
export async function dropItem(item: HostItem, actor: HostActor, options: DropOptions): Promise<HostItem | undefined> {
  if (!item.system.price) return (await actor.createEmbeddedDocuments("Item", [item.toObject()]))[0];
  if (item.actor && !item.isOwner) throw new Error(`You cannot take ${item.name} from ${item.actor.name}.`);
  const [source, ...contents] = await withContents(item, options.container);
  const quantity = Math.min(quantityOf(item), options.quantity ?? Infinity);
  setProperty(source, "system.quantity", quantity);
  setProperty(source, "system.equipped", { carryType: options.container ? "stowed" : "worn" });
  if (item.actor) await removeUnits(item, quantity);

  const arriving = new HostItem(item.host, "Item", source);
  const beside = actor.items.filter(({ system }) => system.containerId === arriving.system.containerId);
  const stack = beside.find((carried) => isStackableWith(carried, arriving));
  return stack ? addToStack(stack, quantity) : createWithContents(actor, [source, ...contents]);
}

/** Takes one unit from the inventory into the holder's `system.subitems`. */
export async function attachItem(item: HostItem, holder: HostItem): Promise<void> {
  if (!holder.system.subitems) throw new Error(`${holder.name} takes no attachments.`);
  const attachment = item.toObject();
  setProperty(attachment, "system.quantity", 1);
  setProperty(attachment, "system.equipped", { carryType: "attached", handsHeld: 0 });
  await holder.update({ "system.subitems": [...listAt(holder._source, "system.subitems"), attachment] });
  await removeUnits(item, 1);
}
