import { LOT } from "../../domain/items/appearance";
import { mayWriteSettings } from "../../foundry/permissions";

const ITEM_PILES = "item-piles";
const SETTING = "itemSimilarities";

/** Item Piles merges items that agree in a list of fields, so the condition is added to its list. */
async function addSimilarity(): Promise<void> {
  const fields = game.settings.get(ITEM_PILES, SETTING);
  // With an empty list it merges nothing, and with ours alone it would merge everything.
  if (!Array.isArray(fields) || !fields.length || fields.includes(LOT)) return;
  await game.settings.set(ITEM_PILES, SETTING, [...fields, LOT]);
}

/** On its first use in a world, Item Piles writes its defaults over the list, a moment after the game is ready. */
export async function teachItemPiles(): Promise<void> {
  if (!game.modules.get(ITEM_PILES)?.active || !mayWriteSettings(game.user)) return;
  for (const hook of ["createSetting", "updateSetting"] as const) {
    Hooks.on(hook, ({ key }: { key: string }) => void (key === `${ITEM_PILES}.${SETTING}` && addSimilarity()));
  }
  await addSimilarity();
}
