// The module without its windows, bundled so that each seat of a test can run its own copy.

import * as act from "../../src/applications/kit/act";
import * as catalogue from "../../src/foundry/catalogue";
import * as chat from "../../src/foundry/chat";
import * as checks from "../../src/foundry/checks/run";
import { dice } from "../../src/foundry/dice";
import * as orders from "../../src/foundry/orders";
import * as greeting from "../../src/hooks/greeting";
import * as nativeSettings from "../../src/hooks/native-settings";
import * as newWorld from "../../src/hooks/upkeep/new-world";
import { init, start } from "../../src/start";

Hooks.once("init", init);
Hooks.once("ready", start);

export { api } from "../../src/api";
export { started } from "../../src/foundry/start-up";
export { liveEnv, me } from "../../src/foundry/world";
export { reader } from "../../src/foundry/store";
export { say } from "../../src/foundry/words";
export const parts = {
  dice,
  ...orders,
  ...checks,
  ...catalogue,
  ...chat,
  ...act,
  ...greeting,
  ...nativeSettings,
  ...newWorld,
};

/** For `screen.ts`, which first gives the seat a window class. */
export const loadWindows = async () => ({
  ...(await import("../../src/applications")),
  ...(await import("../../src/chat/card")),
});
