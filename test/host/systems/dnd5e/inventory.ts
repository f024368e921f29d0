import type { HostActor } from "../../client/actors";
import type { Client } from "../../client/client";
import type { HostItem } from "../../client/items";
import { getSpeaker, speakerActor, type HostMessage } from "../../client/messages";
import { fromUuid } from "../../client/uuids";
import { dataAt, getProperty, textAt } from "../../common/data";
import { escapeHTML } from "../../common/html";
import { addToStack, containerOf, createWithContents, quantityOf, withContents } from "../inventory";
import type { DropOptions } from "../system";
import { actions } from "./actions";
import { hasProperty } from "./prepare";

/** Flags, effects and price are not looked at, and those of the dropped item are lost. */
function stackFor(item: HostItem, actor: HostActor, container: string): HostItem | undefined {
  const { compendiumSource } = item._stats;
  if (item.type !== "consumable" || !compendiumSource) return undefined;
  return actor.items.find(
    (carried) =>
      carried._stats.compendiumSource === compendiumSource &&
      carried.name === item._source.name &&
      containerOf(carried) === container,
  );
}

/** An NPC's weapon or armour is swapped for its compendium's, unless it is marked to be preserved. */
async function asGear(item: HostItem): Promise<HostItem> {
  const { compendiumSource } = item._stats;
  const isSwapped = hasProperty(item, "gear") && /^(weapon|equipment)$/.test(item.type) && compendiumSource;
  if (!isSwapped || getProperty(item.flags, "dnd5e.gear.preserve") === true) return item;
  return ((await fromUuid(item.host, String(compendiumSource))) as HostItem | null) ?? item;
}

/** A drop from another actor copies the item. */
export async function dropItem(item: HostItem, actor: HostActor, options: DropOptions): Promise<HostItem | undefined> {
  const stack = stackFor(item, actor, options.container?.id ?? "");
  if (stack) return addToStack(stack, Math.max(1, quantityOf(item)));
  const sources = await withContents(await asGear(item), options.container);
  for (const key of ["attuned", "equipped", "prepared"]) Reflect.deleteProperty(dataAt(sources[0], "system"), key);
  return createWithContents(actor, sources);
}

/** A hotbar macro holds the name that was stored when it was made, and uses the speaker's first item of that name. */
export async function runItemMacro(host: Client, name: string): Promise<HostMessage | undefined> {
  const warn = (text: string) => host.notify("warn", escapeHTML(text));
  const actor = speakerActor(host, getSpeaker(host));
  const [item, ...others] = actor?.items.filter((carried) => textAt(carried._source, "name") === name) ?? [];
  if (!item) warn(actor ? `${actor.name} has no item named ${name}.` : "No actor is selected.");
  if (others.length) warn(`More than one item is named ${name}. The first is used.`);
  return item && actions.use(item);
}
