import { needsRepair } from "../../domain/items/hit-points";
import { itemData } from "../../foundry/documents";
import { t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { ItemData } from "../../model/ports/world";
import { menuEntries } from "./context-menus";
import { isCarried, itemEntrances, type Entrance } from "./entrances";

/** For menus only: a sheet's header is not drawn again when its item is damaged or mended. */
function repairEntrance(): Entrance<ItemData> {
  return {
    name: "repair",
    label: t("rules.task.repair"),
    icon: "wrench",
    appliesTo: (item) => isCarried(item) && needsRepair(liveEnv(), item),
    open: (all, item) => all.openCraft({ item, task: "repair" }),
  };
}

/** dnd5e builds this menu at each click, and so do Tidy 5e's sheets. */
export function addInventoryMenu(): void {
  Hooks.on("dnd5e.getItemContextOptions", (item, entries) => {
    entries.push(...menuEntries([repairEntrance(), ...itemEntrances()], () => itemData(item)));
  });
}
