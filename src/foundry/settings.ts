import { MODULE_ID } from "../core/flags";
import { LEDGER_SETTINGS } from "../ledger/sections";
import { MAP_SETTINGS } from "../model/records/shards";

const watchers = new Set<() => void>();

export function onSettingsChange(watcher: () => void): void {
  watchers.add(watcher);
}

export function registerSettings(): void {
  const onChange = (): void => watchers.forEach((watcher) => watcher());
  // "probe" is scratch space for the contract checks.
  for (const name of [...MAP_SETTINGS, ...LEDGER_SETTINGS, "probe"]) {
    game.settings.register(MODULE_ID, name, { scope: "world", config: false, type: String, default: "", onChange });
  }
}
