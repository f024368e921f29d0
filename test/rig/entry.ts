// The module without its windows, bundled so that each seat of a test can run its own copy.

import { install } from "../../src/api/install";
import { started } from "../../src/foundry/started";

Hooks.once("init", install);
Hooks.once("ready", async () => (await import("../../src/start")).start());

export { api } from "../../src/api";
export { liveEnv, me } from "../../src/foundry/world";
export { reader } from "../../src/foundry/store";
export { say } from "../../src/foundry/words";
export const loaded = started.then(async () => ({
  ...(await import("../../src/foundry/orders")),
  ...(await import("../../src/foundry/checks/run")),
  ...(await import("../../src/foundry/catalogue")),
  ...(await import("../../src/foundry/chat")),
  ...(await import("../../src/applications/kit/act")),
  ...(await import("../../src/hooks/greeting")),
  ...(await import("../../src/hooks/native-settings")),
}));

/** For `screen.ts`, which first gives the seat a window class. */
export const loadWindows = async () => ({
  ...(await import("../../src/applications")),
  ...(await import("../../src/chat/card")),
});
