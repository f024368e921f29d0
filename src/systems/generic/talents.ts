import { valueAt } from "../../core/paths";
import { text } from "../../core/text";
import type { ActorData } from "../../model/ports/world";
import { crafterRecord } from "../../model/records/crafter";
import type { Talent } from "../../rules/contract/ruleset";
import { numberIn, unwrapped } from "./fields";
import type { Setup } from "./setup";

/** Those typed on the actor come first, so they win over mapped ones of the same name. */
export function talents(actor: ActorData, { skills }: Setup, areModifiers: boolean): Talent[] {
  const live = { ...actor.source, ...(!!actor.prepared && { system: actor.prepared }) };
  const typed = crafterRecord.read(actor).skills.map(({ name, target }) => [name, target, false] as const);
  const mapped = skills.map(([name, path]) => [name, valueAt(live, unwrapped(live, path)), areModifiers] as const);
  return [...typed, ...mapped].flatMap(([name, found, isModifier]): Talent | [] => {
    const value = numberIn(found);
    if (!name || value === undefined) return [];
    return isModifier
      ? { name, modifier: value, lines: [text("systems.talent.modifier", { name, value: { signed: value } })] }
      : { name, modifier: value - 10, target: value, lines: [text("systems.talent.target", { name, value })] };
  });
}
