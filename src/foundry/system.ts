import type { SystemAdapter } from "../model/ports/adapter";

let choose: (() => SystemAdapter) | undefined;
let chosen: SystemAdapter | undefined;

/** Adapters lie in the layer above, so the entry point says how to pick one. */
export function useSystem(chooser: () => SystemAdapter): void {
  [choose, chosen] = [chooser, undefined];
}

/** Picks again, as when another module has registered an adapter. */
export function resetSystem(): void {
  chosen = undefined;
}

export function currentSystem(): SystemAdapter {
  if (!choose) throw new Error("Make & Mend has not been initialised.");
  chosen ??= choose();
  return chosen;
}
