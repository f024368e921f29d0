import { textAt, type Data, type Source } from "../common/data";
import { isGM } from "../common/ownership";
import { isLocked, itemIdsOf } from "../common/packs";
import type { World, Write } from "../common/protocol";
import { Store } from "../common/store";
import { checkWrite } from "./permissions";

/** Applies a GM's write to an unlocked compendium of items, and gives the items that it leaves changed. */
export function writeToPack(pack: World["packs"][number], user: Source, write: Write, settings: Data): Source[] {
  if (isLocked(settings["core.compendiumConfiguration"], pack.id))
    throw new Error(`The compendium ${pack.id} is locked.`);
  if (!isGM(user)) throw new Error(`User ${textAt(user, "name")} lacks permission to write to ${pack.id}`);
  if (pack.type !== "Item") throw new Error("The stand-in host writes only to compendiums of items.");
  const store = new Store({
    users: [],
    actors: [],
    items: pack.documents,
    messages: [],
    scenes: [],
    combats: [],
    tables: [],
  });
  checkWrite(store, user, write, settings["core.permissions"]);
  store.apply(write);
  pack.documents = store.toDocuments().items;
  return pack.documents.filter(({ _id }) => itemIdsOf(write).includes(_id));
}
