import { registerSettings } from "../../foundry/settings";
import { useSystem } from "../../foundry/system";
import { readSetting } from "../../foundry/world";
import { MODULE_ID } from "../../ledger/paths";
import { adapterFor } from "../../systems";
import { sectionOf } from "../../workshop/settings/entries";
import { api } from ".";

/** All that the module needs at `init` to work, short of anything that is drawn. */
export function install(): void {
  registerSettings();
  useSystem(() => adapterFor(game.system.id, () => sectionOf({ setting: readSetting }, "system", "system")));
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
  Hooks.callAll(`${MODULE_ID}.init`, api);
}
