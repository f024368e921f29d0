import { cachedPer } from "../../core/cache";
import { stringAt } from "../../core/paths";
import type { ActorData, ItemData } from "../../model/ports/world";
import { asList, derived, entryAt, FLAGS } from "../common/read";

const ORIGINS = ["_stats.compendiumSource", "_stats.duplicateSource", "flags.core.sourceId", `${FLAGS}.mark.source`];

/** What ends the names of an item's versions, weakest first. Others are numbered, as in "+1" and "4th-Rank Spell". */
const GRADES = ["minor", "lesser", "", "moderate", "greater", "major", "supreme", "true"];
const SCALES = [
  GRADES,
  ["low-grade", "standard-grade", "high-grade"],
  ["type i", "type ii", "type iii", "type iv", "type v"],
];

/** Older formulas name a compendium's item without the word "Item". */
const sameEntry = (uuid: string | undefined): string | undefined => uuid?.replace(".Item.", ".");

/** "Healing Potion (Lesser)" is of one family with "Healing Potion (Minor)", and one step stronger. */
function versionOf(name: string): { family: string; step: number } {
  const [, stem = "", ending = ""] = /^(.*?)(?: \(([^()]*)\))?$/.exec(name.toLowerCase()) ?? [];
  const scale = SCALES.findIndex((words) => words.includes(ending));
  if (scale >= 0) return { family: `${stem} ${scale}`, step: SCALES[scale]?.indexOf(ending) ?? 0 };
  return { family: `${stem} ${ending.replace(/\d+(st|nd|rd|th)?/, "")}`, step: Number(/\d+/.exec(ending)?.[0] ?? 0) };
}

// A catalogue asks about thousands of items.
const formulaBookOf = cachedPer((actor: ActorData) => {
  const uuids = asList(derived(actor, "crafting.formulas")).flatMap((formula) => stringAt(formula, "uuid") ?? []);
  const versions = uuids.flatMap((uuid) => stringAt(entryAt(uuid), "name") ?? []).map(versionOf);
  return { uuids: new Set(uuids.map(sameEntry)), versions };
});

/** A formula covers its item, and that item's stronger versions. */
export function hasFormula(actor: ActorData, item: ItemData | undefined): boolean {
  const { uuids, versions } = formulaBookOf(actor);
  if (!item || !uuids.size) return false;
  const names = [item.uuid, ...ORIGINS.flatMap((path) => stringAt(item.source, path) ?? [])];
  const { family, step } = versionOf(item.source.name);
  return (
    names.some((name) => uuids.has(sameEntry(name))) ||
    versions.some((known) => known.family === family && known.step < step)
  );
}
