import { sectionOf } from "../domain/settings/entries";
import { useSystem } from "../foundry/system";
import { readSetting } from "../foundry/world";
import { adapterFor } from "../systems";

export function useWorldsSystem(): void {
  useSystem(() => adapterFor(game.system.id, () => sectionOf({ setting: readSetting }, "system", "system")));
}
