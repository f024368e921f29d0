import { addContextMenus } from "./context-menus";
import { addSettingsMenus } from "./settings-menus";
import { addHeaderButtons } from "./sheet-headers";
import { addDirectoryButton, addKeybindings, addSceneControls } from "./shortcuts";

/** Every way into the module's windows. Foundry asks for most of them before `ready`. */
export function addEntrances(): void {
  addSceneControls();
  addKeybindings();
  addDirectoryButton();
  addContextMenus();
  addHeaderButtons();
  addSettingsMenus();
}
