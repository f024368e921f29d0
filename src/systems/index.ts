import { isRecord, type Values } from "../core/json";
import type { SystemAdapter } from "../model/ports/adapter";
import { dnd5e } from "./dnd5e";
import { generic } from "./generic";
import { pf2e, sf2e } from "./pf2e";

const registered = new Map<string, SystemAdapter>();

const UNSET: Values = {};

/** The adapter takes the place of any other for its system, a built-in one too. */
export function registerSystem(adapter: SystemAdapter): void {
  registered.set(adapter.id, adapter);
}

/** `config` gives the GM's stored configuration, as the same object until it changes. */
export function adapterFor(systemId: string, config: () => Values): SystemAdapter {
  const values = () => {
    const stored = config();
    return isRecord(stored) ? stored : UNSET;
  };
  const adapter = registered.get(systemId);
  if (adapter) return adapter;
  if (systemId === "dnd5e") return dnd5e(values);
  return [pf2e, sf2e].find(({ id }) => id === systemId) ?? generic(systemId, values);
}
