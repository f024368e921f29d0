import { MODULE_ID } from "../core/flags";
import { sectionOf } from "../domain/settings/entries";
import { registerSettings } from "../foundry/settings";
import { useSystem } from "../foundry/system";
import { readSetting } from "../foundry/world";
import { adapterFor } from "../systems";
import { api } from ".";

/** All that the module needs at `init` to work, short of anything that is drawn. */
export function install(): void {
  registerSettings();
  useSystem(() => adapterFor(game.system.id, () => sectionOf({ setting: readSetting }, "system", "system")));
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
  Hooks.callAll(`${MODULE_ID}.init`, api);
}
