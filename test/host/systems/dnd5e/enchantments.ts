import type { HostEffect } from "../../client/effects";
import { HostItem } from "../../client/items";
import { fromUuid } from "../../client/uuids";
import { dataAt, getProperty, listAt, textAt, type Data } from "../../common/data";
import { changesOf, type Change } from "../../common/effects";
import { applyChange } from "./changes";
import type { Activity } from "./prepare";
import { isVersion6 } from "./version";

const FOR_ACTIVITIES = /^activities\[(\w+)\]\.(.+)/;

export function isAppliedEnchantment({ type, origin, transfer, parent, host }: HostEffect): boolean {
  return type === "enchantment" && (isVersion6(host) ? transfer : origin !== null && origin !== parent?.uuid);
}

function changesOn(item: HostItem): Change[] {
  return item.effects
    .filter((effect) => isAppliedEnchantment(effect) && effect.active)
    .flatMap((effect) => changesOf(effect._source, item.host.generation))
    .sort((a, b) => a.priority - b.priority);
}

export function enchantedName(item: HostItem): string {
  const shown = { name: textAt(item._source, "name") };
  for (const change of changesOn(item)) if (change.key === "name") applyChange(shown, change);
  return shown.name;
}

/** `activities[attack].x` stands for `x` of every attack. */
function keysFor(system: Data, key: string): string[] {
  const [, type, path] = FOR_ACTIVITIES.exec(key) ?? [];
  if (!type) return key.startsWith("system.") ? [key] : [];
  return Object.entries(dataAt(system, "activities"))
    .filter(([, activity]) => textAt(activity, "type") === type)
    .map(([id]) => `system.activities.${id}.${path}`);
}

export function applyEnchantments(item: HostItem, system: Data): void {
  for (const change of changesOn(item)) {
    for (const key of keysFor(system, change.key)) applyChange({ system }, { ...change, key });
  }
}

export function canEnchant(activity: Activity, { type, system }: HostItem): boolean {
  const properties = listAt<string>(system, "properties");
  const wantedType = textAt(activity, "restrictions.type");
  const categories = listAt<string>(activity, "restrictions.categories");
  const wantedProperties = listAt<string>(activity, "restrictions.properties");
  if (properties.includes("mgc") && !getProperty(activity, "restrictions.allowMagical")) return false;
  if (wantedType && wantedType !== type) return false;
  if (categories.length && !categories.includes(textAt(system, "type.value"))) return false;
  return !wantedProperties.length || wantedProperties.some((key) => properties.includes(key));
}

/** An applied enchantment is enabled, or dropped in silence if the activity that it names does not allow it. */
export async function preCreateEffect(effect: HostEffect): Promise<boolean> {
  if (!isAppliedEnchantment(effect) || !(effect.parent instanceof HostItem)) return true;
  const origin = (await fromUuid(
    effect.host,
    effect.origin ?? textAt(effect._source, "system.origin.activity"),
  )) as Activity | null;
  if (origin?.type === "enchant" && !canEnchant(origin, effect.parent)) return false;
  effect.updateSource({ disabled: false });
  return true;
}
