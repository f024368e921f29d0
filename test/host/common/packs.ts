import { clone, getProperty, isData, setProperty, type Source } from "./data";
import type { Write } from "./protocol";
import { splitItemUuid } from "./store";

/** A compendium is locked until the setting `core.compendiumConfiguration` says otherwise. */
export const isLocked = (configuration: unknown, pack: string): boolean =>
  !isData(configuration) || getProperty(configuration[pack], "locked") !== false;

/** The items that a write to a compendium touches, themselves or through their effects. */
export const itemIdsOf = ({ parent, entries }: Write): string[] =>
  parent ? [splitItemUuid(parent).id] : entries.map(({ _id }) => _id);

export function indexOf(documents: Source[], fields: string[]): Source[] {
  return documents.map((source) => {
    const entry: Source = { _id: source._id };
    for (const path of ["name", "type", "img", ...fields]) {
      const value = getProperty(source, path);
      if (value !== undefined) setProperty(entry, path, clone(value));
    }
    return entry;
  });
}
