import { withWindows, type Windows } from "../../applications/load";
import { MODULE_ID } from "../../core/flags";
import { LANGUAGE_ROOT } from "../../foundry/words";

const MENUS: { name: string; icon: string; open(all: Windows): unknown }[] = [
  { name: "settings", icon: "gear", open: (all) => all.openSettings() },
  { name: "overview", icon: "clipboard-list", open: (all) => all.openBoard() },
  { name: "exchange", icon: "scroll", open: (all) => all.openExchange() },
  { name: "places", icon: "map-location-dot", open: (all) => all.openPlaces() },
  { name: "activity", icon: "calendar-days", open: (all) => all.openActivities() },
  { name: "check", icon: "stethoscope", open: (all) => all.openCheck() },
];

export function addSettingsMenus(): void {
  for (const { name, icon, open } of MENUS) {
    // A menu must name a window class at start-up, before ours are loaded.
    class Launcher extends foundry.applications.api.ApplicationV2 {
      override async render(): Promise<this> {
        await withWindows(open);
        return this;
      }
    }
    const [title, hint] = [`${LANGUAGE_ROOT}.${name}.title`, `${LANGUAGE_ROOT}.${name}.hint`];
    game.settings.registerMenu(MODULE_ID, `${name}Menu`, {
      name: title,
      label: title,
      hint,
      icon: `fa-solid fa-${icon}`,
      type: Launcher,
      restricted: true,
    });
  }
}
