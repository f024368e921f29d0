import { MODULE_ID } from "../core/flags";
import { registerSettings } from "../foundry/settings";
import { publishedApi as api, useEarlySystem } from "./published";

/** All that the module needs at `init` to work, short of anything that is drawn. */
export function install(): void {
  registerSettings();
  useEarlySystem();
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
  Hooks.callAll(`${MODULE_ID}.init`, api);
}
