import { HostActor } from "./actors";
import type { Client } from "./client";
import type { HostDocument } from "./document";
import { HostItem } from "./items";
import type { IndexEntry } from "./packs";
import { HostScene, HostToken } from "./scenes";

const IN_PACK =
  /^Compendium\.([^.]+\.[^.]+)\.(?:(?:Item|Macro|JournalEntry|RollTable|ActiveEffect)\.)?(\w+)((?:\.\w+)*)$/;

function childOf(parent: HostDocument, name: string, id: string): HostDocument | null | undefined {
  if (parent instanceof HostActor && name === "Item") return parent.items.get(id);
  if (parent instanceof HostItem && name === "ActiveEffect") return parent.effects.get(id);
  if (parent instanceof HostScene && name === "Token") return parent.tokens.get(id);
  if (parent instanceof HostToken && name === "Actor") {
    if (parent.actorLink) throw new Error(`The token ${parent.uuid} is linked, and has no actor of its own.`);
    return parent.actor;
  }
  // What a system embeds, such as an activity, has a UUID and is not quite a document.
  return parent.host.system.embedded?.(parent, name, id) as HostDocument | undefined;
}

/** Follows the rest of a UUID, which is pairs of a kind and an id. */
export function descend(top: HostDocument | null | undefined, path: string[]): HostDocument | null {
  const [name, id = "", ...rest] = path;
  if (!top || name === undefined) return top ?? null;
  return descend(childOf(top, name, id), rest);
}

function inPack(host: Client, uuid: string) {
  const [, packId = "", id = "", rest = ""] = IN_PACK.exec(uuid) ?? [];
  return { pack: host.packs.get(packId), id, path: rest.split(".").slice(1) };
}

export async function fromUuid(host: Client, uuid: string): Promise<HostDocument | null> {
  const { pack, id, path } = inPack(host, uuid);
  return pack ? descend(await pack.getDocument(id), path) : host.find(uuid);
}

export function fromUuidSync(host: Client, uuid: string, strict: boolean): HostDocument | IndexEntry | null {
  const { pack, id, path } = inPack(host, uuid);
  if (!pack) return host.find(uuid);
  if (!path.length) return pack.get(id) ?? pack.index.get(id) ?? null;
  if (strict) throw new Error(`${uuid} is embedded in a compendium's document, and cannot be read synchronously.`);
  return null;
}
