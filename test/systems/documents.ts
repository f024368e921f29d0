import { vi } from "vitest";
import type { ItemSource } from "../../src/core/item-source";
import type { Values } from "../../src/core/json";
import { withValues } from "../../src/core/paths";
import type { CombatListener } from "../../src/model/ports/adapter";
import type { ActorData, ItemData } from "../../src/model/ports/world";

export function itemOf(type: string, system: Values, prepared?: unknown, id = "thing"): ItemData {
  const source: ItemSource = { _id: id, name: "Thing", type, img: "thing.webp", system };
  return { uuid: `Actor.maker.Item.${id}`, actor: "Actor.maker", source, prepared };
}

export function actorOf(source: Values, items: ItemData[] = [], prepared?: unknown): ActorData {
  return { uuid: "Actor.maker", name: "Maker", img: "", type: "character", source, items, prepared };
}

export function changed(item: ItemData, changes: Values): ItemData {
  return { ...item, source: withValues(item.source, changes) };
}

/** A listener that writes down what it hears, and refuses the items in `unusable`. */
export function recorder() {
  const heard: unknown[][] = [];
  const unusable = new Set<string>();
  const listener: CombatListener = {
    mayUse: vi.fn((item: string) => !unusable.has(item)),
    happened: (item, event, options) => heard.push([event.kind, item, ...(options?.spent ? ["spent"] : [])]),
    wielded: (item) => heard.push(["wielded", item]),
    struck: (actor, damage) => heard.push(["struck", actor, damage]),
    recoiled: (actor) => heard.push(["recoiled", actor]),
    threatened: (actor, melee) => heard.push(["threatened", actor, melee]),
  };
  return { heard, unusable, listener };
}
