import { isRecord, type Values } from "../core/json";
import { valueAt, withValue } from "../core/paths";

/** The id of the one Active Effect that the module may own on an item. */
export const EFFECT_ID = "makeAndMendWear0";

export function effectsOf(item: unknown): Values[] {
  const effects = valueAt(item, "effects");
  return Array.isArray(effects) ? (effects.filter(isRecord) as Values[]) : [];
}

export function effectOn(item: unknown, id: string): Values | null {
  return effectsOf(item).find(({ _id }) => _id === id) ?? null;
}

export function ownEffect(item: unknown): Values | null {
  return effectOn(item, EFFECT_ID);
}

/** The same object when there are none to add. */
export function withEffects<T extends object>(item: T, added: Values[]): T {
  return added.length ? withValue(item, "effects", [...effectsOf(item), ...added]) : item;
}

/** The same object when there is no effect to add or remove. */
export function withOwnEffect<T extends object>(item: T, effect: Values | null): T {
  if (!effect && !ownEffect(item)) return item;
  const others = effectsOf(item).filter(({ _id }) => _id !== EFFECT_ID);
  return withValue(item, "effects", effect ? [...others, { ...effect, _id: EFFECT_ID }] : others);
}
