import { dice } from "../../foundry/dice";
import { liveEnv } from "../../foundry/world";
import type { Field } from "../../rules/field";
import { text } from "../../rules/text";
import type { WearEvent } from "../../rules/wear";
import type { Env } from "../../workshop/env";
import { readCondition } from "../../workshop/items/condition";
import { wearContext } from "../../workshop/wear/triggers";
import type { ItemData } from "../../workshop/world";
import { act } from "../kit/act";
import { field, named } from "../kit/form";
import { ask } from "../kit/prompt";
import type { Button, View } from "../kit/view";

const EVENTS = {
  fired: "crosshairs",
  thrown: "baseball",
  glanced: "burst",
  used: "hand",
  struck: "shield",
  aimed: "bullseye",
  check: "dice",
} as const;

/** The events that a table reports for each kind of item. The rules would check a sword that was "fired", too. */
const USUAL: Record<string, string[]> = { fired: ["ranged"], thrown: ["thrown", "melee"] };

export function locationField(locations: readonly string[]): Field {
  return field("location", "wear.location", "select", null, { options: locations.map((name) => named(name, name)) });
}

async function eventFor(kind: WearEvent["kind"], item: ItemData): Promise<WearEvent | undefined> {
  if (kind !== "struck" && kind !== "aimed") return { kind };
  const env = liveEnv();
  const condition = readCondition(env, item);
  const locations =
    "key" in condition ? [] : (condition.rules.defence?.(wearContext(env, item, condition).settings).locations ?? []);
  const where = locations.length ? [locationField(locations)] : [];
  const values = await ask({
    title: text(`wear.event.${kind}`),
    fields: [field("damage", "wear.damage", "integer", 1, { min: 0, max: 1e6 }), ...where],
    ok: text("wear.report"),
  });
  return values
    ? { kind, damage: Number(values.damage), ...(values.location ? { location: String(values.location) } : {}) }
    : undefined;
}

/** "Fired, thrown, used, hit for N": the rules of a fight, for a system that reports none. */
export function eventButtons(view: View, env: Env, item: ItemData): Button[] {
  const condition = readCondition(env, item);
  const { actor } = item;
  if ("key" in condition || !actor) return [];
  const context = wearContext(env, item, condition);
  const itemKind = String(condition.values.kind ?? context.gear.kind);
  return Object.entries(EVENTS).flatMap(([name, icon]) => {
    const kind = name as WearEvent["kind"];
    const usual = itemKind === "other" || (USUAL[kind]?.includes(itemKind) ?? true);
    if (!usual || !condition.rules.test(condition.values, { kind, damage: 1e6 } as WearEvent, context)) return [];
    const report = async (): Promise<void> => {
      const event = await eventFor(kind, item);
      if (event) await act("wear", actor, { item: item.source._id, event, byHand: true }, dice.newId());
    };
    return view.button(text(`wear.event.${kind}`), report, { icon });
  });
}
