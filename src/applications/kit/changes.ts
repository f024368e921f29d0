import { onSettingsChange } from "../../foundry/settings";

const HOOKS = [
  "createActor",
  "updateActor",
  "deleteActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
  "updateCombat",
  "deleteCombat",
  "deleteToken",
  "userConnected",
] as const;
/** A transaction is several writes, and one redrawing serves them all. */
const SETTLE_MS = 40;

const watchers = new Set<() => void>();
let timer: ReturnType<typeof setTimeout> | undefined;

/** Has windows and cards look again, soon. */
export function changed(): void {
  timer ??= setTimeout(() => {
    timer = undefined;
    for (const watcher of watchers) watcher();
  }, SETTLE_MS);
}

for (const hook of HOOKS) Hooks.on(hook, changed);
onSettingsChange(changed);

/** Calls back soon after anything that a window or card may show has changed. Gives a way to stop. */
export function watchWorld(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}
