import type { Env } from "../../../model/ports/env";
import type { Source } from "../../../model/records/source";
import { optionsIn } from "../../blueprints/patch";
import { GATHERED } from "../../items/blueprint-for";
import { isNew } from "../../places/finds";
import type { ItemToCreate } from "../../places/item-maker";
import { byTypedName, foldTypedName } from "../../typing/names";
import type { Preview } from "../preview";
import type { ImportFile } from "./reader";

/** The names of what the changes refer to and no item answers to. */
function namesWanted({ rows, changes }: Preview): { needed: string[]; found: string[] } {
  const options = rows.flatMap(({ blueprint }) => optionsIn(blueprint));
  const sources = changes.flatMap(({ entry }) =>
    entry ? ((entry.values.sources ?? [entry.values]) as Partial<Source>[]) : [],
  );
  return {
    needed: [
      ...rows.flatMap(({ key, blueprint }) => (key ? [] : blueprint.name)),
      ...options.flatMap((option) => ("uuid" in option && !option.uuid ? option.name : [])),
    ],
    found: sources.flatMap(({ finds = [] }) =>
      finds.flatMap((find) => (isNew(find) && "name" in find ? find.name : [])),
    ),
  };
}

/** The items that an import would create, each with whatever its file says of it. */
export function itemsToCreate(env: Env, preview: Preview, described: ImportFile["items"]): ItemToCreate[] {
  const { needed, found } = namesWanted(preview);
  const items = new Map<string, ItemToCreate>([
    ...found.map((name): [string, ItemToCreate] => [foldTypedName(name), { name, tags: [GATHERED] }]),
    ...needed.map((name): [string, ItemToCreate] => [foldTypedName(name), { name }]),
  ]);
  for (const { ifNeeded, ...item } of described.toReversed()) {
    if (!ifNeeded || items.has(foldTypedName(item.name))) items.set(foldTypedName(item.name), item);
  }
  for (const name of byTypedName(env.world.worldItems()).keys()) items.delete(name);
  return [...items.values()];
}
