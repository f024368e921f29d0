import { clamp } from "../../core/numbers";
import type { CombatListener } from "../../model/ports/adapter";
import { asString, fromGlobal, isPhysicalDamage } from "../common/read";
import { isBodyPart, isPhysical, isUnarmed, kindOf } from "./items";

// What an attack and its damage come to, whether the system applies them or midi-qol does.

export interface Activity {
  id: string;
  type: string;
  item: FoundryItem;
  attack?: { type: { value?: string; classification?: string } };
}

export interface DamagePart {
  type?: string;
  value: number;
}

/** The UUID of the weapon that was swung, or of the actor who struck bare-handed. */
export type Swing = { weapon: string } | { unarmed: string };

const HARMLESS = /^(healing|temphp|maximum|midi-none)$/;

export const dataOf = (item: FoundryItem): { source: object } => ({ source: item._source });

/** Hooks may pass a clone, or an item that has been used up. This gives the gear that the actor holds now. */
export function held(item: FoundryItem | undefined, id = item?.id): FoundryItem | undefined {
  const live = item?.parent?.items.get(id ?? "");
  return live && isPhysical(live.type) && !isBodyPart(dataOf(live)) ? live : undefined;
}

export function reachOf({ attack, item }: Activity, mode: unknown): "thrown" | "fired" | "melee" {
  if (asString(mode).startsWith("thrown")) return "thrown";
  return mode === "ranged" || (attack?.type.value || kindOf(item.type, dataOf(item))) === "ranged" ? "fired" : "melee";
}

/** Before resistance. Undefined when nothing in it does harm. */
export function physicalDamage(parts: DamagePart[], multiplier: number): number | undefined {
  const harm = parts.filter(({ type = "" }) => !HARMLESS.test(type));
  if (!harm.length) return undefined;
  const physical = harm.filter(
    ({ type }) => fromGlobal(`CONFIG.DND5E.damageTypes.${type}.isPhysical`) ?? isPhysicalDamage(type),
  );
  return Math.floor(physical.reduce((sum, part) => sum + part.value, 0) * multiplier);
}

/** What is tested when the activity hits for no damage. Only a melee attack has anything. */
export function swingOf(activity: Activity | undefined, mode: unknown): Swing | undefined {
  if (activity?.type !== "attack" || reachOf(activity, mode) !== "melee") return undefined;
  const { item, attack } = activity;
  if (attack?.type.classification === "unarmed" || isUnarmed(dataOf(item)))
    return item.parent ? { unarmed: item.parent.uuid } : undefined;
  return held(item)?.type === "weapon" ? { weapon: item.uuid } : undefined;
}

export function reportGlance(listener: CombatListener, swing: Swing): void {
  if ("unarmed" in swing) listener.recoiled(swing.unarmed);
  else listener.happened(swing.weapon, { kind: "glanced" });
}

/** What has been taken off each part of a blow's damage, by its type and amount. */
export type Absorbed = Map<string, number>;

export const totalAbsorbed = (absorbed: Absorbed | undefined): number =>
  [...(absorbed?.values() ?? [])].reduce((sum, taken) => sum + taken, 0);

/**
 * Takes an amount off the damage before resistance, as the system's own modifications do. A blow may be calculated in
 * pieces, or again: a part that is in `absorbed` loses the same as before, and the others share what is left.
 */
export function absorb(parts: DamagePart[], amount: number, absorbed: Absorbed): void {
  const seen: string[] = [];
  for (const part of parts.filter(({ type = "" }) => !HARMLESS.test(type))) {
    const alike = `${part.type} ${part.value}`;
    const key = `${alike} ${seen.filter((other) => other === alike).length}`;
    const taken = absorbed.get(key) ?? clamp(amount - totalAbsorbed(absorbed), 0, Math.max(0, part.value));
    seen.push(alike);
    absorbed.set(key, taken);
    part.value -= taken;
  }
}
