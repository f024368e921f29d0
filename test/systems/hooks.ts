import { vi } from "vitest";
import type { Values } from "../../src/core/json";
import type { CombatListener } from "../../src/model/ports/adapter";
import { recorder } from "./documents";

type Listener = (...args: unknown[]) => unknown;

/** Bare hooks and a chat log, for sequences that the stand-in host's systems do not play. */
export function watch(watchCombat: (listener: CombatListener) => void) {
  const listeners: [string, Listener][] = [];
  const log: object[] = [];
  vi.stubGlobal("Hooks", { on: (name: string, listener: Listener) => listeners.push([name, listener]) });
  vi.stubGlobal("game", { user: { id: "me" }, messages: { contents: log } });
  const { listener, ...record } = recorder();
  watchCombat(listener);

  const items: FakeItem[] = [];
  const actor = { uuid: "hero", items: Object.assign(items, { get: (id: string) => items.find((i) => i.id === id) }) };
  function give(id: string, type: string, system: Values): FakeItem {
    const item = { id, uuid: id, type, flags: {}, parent: actor, _source: { system: { quantity: 1, ...system } } };
    items.push(item);
    return item;
  }
  /** False when a listener vetoed. */
  const call = (name: string, ...args: unknown[]) =>
    listeners.every(([heard, listen]) => heard !== name || listen(...args) !== false);
  return { ...record, actor, give, call, log };
}

export interface FakeItem {
  id: string;
  _source: { system: Values };
}
