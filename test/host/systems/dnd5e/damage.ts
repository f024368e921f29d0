import type { HostActor } from "../../client/actors";
import { listAt, numberAt, type Data } from "../../common/data";
import { DND5E } from "./config";

export interface DamagePart {
  value: number;
  type?: string;
  properties?: Set<string>;
  active?: { multiplier: number };
}

type Damages = DamagePart[] & { amount: number; temp: number; tempMax: number };

function adjust(actor: HostActor, part: DamagePart, options: Data): void {
  const { type = "" } = part;
  const has = (trait: string) =>
    options.ignore !== true &&
    listAt<string>(actor.system, `traits.${trait}.value`).includes(type) &&
    !listAt<string>(actor.system, `traits.${trait}.bypasses`).some((key) => part.properties?.has(key));
  const scale = has("di") ? 0 : numberAt(options, "multiplier", 1);
  const factor = (has("dv") ? 2 : 1) * (type === "healing" ? -1 : 1);
  part.value = (has("dr") ? Math.trunc((part.value * scale) / 2) : part.value * scale) * factor;
  part.active = { multiplier: scale * factor * (has("dr") ? 0.5 : 1) };
}

/** Both hooks get the same list, changed in place between them: before resistance, then after. */
export function calculateDamage(actor: HostActor, parts: DamagePart[], options: Data = {}): Damages | false {
  const { hooks } = actor.host;
  const copies = parts.map((part) => ({ ...part }));
  const damages = Object.assign(copies, { amount: 0, temp: 0, tempMax: 0 });
  if (!hooks.call("dnd5e.preCalculateDamage", actor, damages, options)) return false;
  for (const part of damages) {
    adjust(actor, part, options);
    damages[part.type === "temphp" ? "temp" : "amount"] += part.value;
  }
  damages.amount = Math.trunc(damages.amount);
  return hooks.call("dnd5e.calculateDamage", actor, damages, options) && damages;
}

export function hitPointsAfter(actor: HostActor, amount: number, temp: number): Data {
  const hp = (key: string) => numberAt(actor.system, `attributes.hp.${key}`);
  const absorbed = Math.min(hp("temp"), Math.max(0, amount));
  return {
    "system.attributes.hp.temp": Math.max(hp("temp") - absorbed, temp),
    "system.attributes.hp.tempmax": hp("tempmax"),
    "system.attributes.hp.value": Math.max(0, Math.min(hp("max"), hp("value") - amount + absorbed)),
  };
}

export async function applyDamage(actor: HostActor, given: DamagePart[] | number, options: Data = {}): Promise<void> {
  if (!actor.system.attributes) return;
  const { hooks } = actor.host;
  if (typeof given === "number") options.ignore ??= true;
  const damages = calculateDamage(actor, typeof given === "number" ? [{ value: given }] : given, options);
  if (!damages) return;

  const { amount } = damages;
  const updates = hitPointsAfter(actor, amount, damages.temp);
  if (!hooks.call("dnd5e.preApplyDamage", actor, amount, updates, options)) return;
  const bar = { attribute: "attributes.hp", value: amount, isDelta: false, isBar: true };
  if (!hooks.call("modifyTokenAttribute", bar, updates)) return;
  await actor.update(updates);
  hooks.callAll("dnd5e.applyDamage", actor, amount, options);
}

export const DAMAGE_TYPES = Object.keys({ ...DND5E.damageTypes, ...DND5E.healingTypes });
