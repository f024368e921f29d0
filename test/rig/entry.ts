// The module without its windows, bundled so that each seat of a test can run its own copy.

import { install } from "../../src/ui/api/install";
import { runtime } from "../../src/ui/lazy";

Hooks.once("init", install);

export { api } from "../../src/ui/api";
export { liveEnv, me } from "../../src/foundry/world";
export { reader } from "../../src/foundry/store";
export { say } from "../../src/foundry/words";
export const loaded = runtime.then(async () => ({
  ...(await import("../../src/foundry/orders")),
  ...(await import("../../src/foundry/contracts")),
  ...(await import("../../src/foundry/catalogue")),
  ...(await import("../../src/foundry/chat")),
  ...(await import("../../src/ui/kit/act")),
  ...(await import("../../src/ui/greeting")),
}));

/** For `screen.ts`, which first gives the seat a window class. */
export const loadWindows = async () => ({
  ...(await import("../../src/ui/windows")),
  ...(await import("../../src/ui/chat/card")),
  ...(await import("../../src/ui/kit/view")),
});
