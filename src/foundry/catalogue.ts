import { ORIGINAL_NAME_PATH } from "../core/babele";
import { MODULE_ID } from "../core/flags";
import { blueprintKeys } from "../domain/items/blueprint-for";
import { optionsOf } from "../domain/settings/options";
import type { Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import { entryIn } from "../model/records/blueprint-key";
import { indexOf, itemPacks, packOf } from "./packs";

export { itemPacks };

/** Only indexes are loaded. */
export async function catalogueItems(env: Env, chosen = optionsOf(env).packs): Promise<ItemData[]> {
  const { system, world } = env;
  const keys = new Set(blueprintKeys(env).map(entryIn));
  const cited = new Set([...keys].map((key) => packOf(key)?.collection));
  const fields = [
    ...system.indexFields(),
    ...(system.containerPath ? [system.containerPath] : []),
    `flags.${MODULE_ID}`,
    ORIGINAL_NAME_PATH,
    "img",
  ];
  const indexes = itemPacks().map(async (pack) => {
    const whole = chosen.includes(pack.collection);
    return whole || cited.has(pack.collection)
      ? (await indexOf(pack, fields)).filter(({ uuid }) => whole || keys.has(uuid))
      : [];
  });
  return [world.worldItems(), ...(await Promise.all(indexes))].flat();
}
