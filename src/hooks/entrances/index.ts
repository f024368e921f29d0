import { startOptional } from "../../foundry/start-up";
import { addContextMenus } from "./context-menus";
import { addInventoryMenu } from "./inventory-menu";
import { addSettingsMenus } from "./settings-menus";
import { addHeaderButtons } from "./sheet-headers";
import { addDirectoryButton, addKeybindings, addSceneControls } from "./shortcuts";

const ENTRANCES = [
  addSceneControls,
  addKeybindings,
  addDirectoryButton,
  addContextMenus,
  addInventoryMenu,
  addHeaderButtons,
  addSettingsMenus,
];

/** Every way into the module's windows. Foundry asks for most of them before `ready`. */
export function addEntrances(): void {
  for (const add of ENTRANCES) void startOptional("entrances", add);
}
