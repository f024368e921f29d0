import { LOT } from "../../domain/items/appearance";
import { mayWriteSettings } from "../../foundry/permissions";

const ITEM_PILES = "item-piles";
const SETTING = "itemSimilarities";

/** Item Piles merges items that agree in a list of fields, so the condition is added to its list. */
export async function teachItemPiles(): Promise<void> {
  if (!game.modules.get(ITEM_PILES)?.active || !mayWriteSettings(game.user)) return;
  const fields = game.settings.get(ITEM_PILES, SETTING);
  // With an empty list it merges nothing, and with ours alone it would merge everything.
  if (!Array.isArray(fields) || !fields.length || fields.includes(LOT)) return;
  await game.settings.set(ITEM_PILES, SETTING, [...fields, LOT]);
}
