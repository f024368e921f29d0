import { text } from "../../core/text";
import { readCondition, wearContext } from "../../domain/items/condition";
import { dice } from "../../foundry/dice";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { WearEvent, WearReport } from "../../rules/contract/wear";
import { act } from "../kit/act";
import { field } from "../kit/form";
import { ask } from "../kit/prompt";
import type { Button, View } from "../kit/view";
import { fillIn } from "./actions";

const ICONS: Record<WearEvent["kind"], string> = {
  fired: "crosshairs",
  thrown: "baseball",
  glanced: "burst",
  used: "hand",
  struck: "shield",
  aimed: "bullseye",
  check: "dice",
};

async function eventFor({ kind, fields }: WearReport): Promise<WearEvent | undefined> {
  if (kind !== "struck" && kind !== "aimed") return { kind };
  const values = await ask({
    title: text(`wear.event.${kind}`),
    fields: [field("damage", "wear.damage", "integer", 1, { min: 0, max: 1e6 }), ...fields],
    ok: text("wear.report"),
  });
  if (!values) return undefined;
  const given = Object.entries(values).filter(([, value]) => value !== null);
  return { ...Object.fromEntries(given), kind, damage: Number(values.damage) };
}

async function reportByHand(item: ItemData, report: WearReport): Promise<void> {
  const event = (await fillIn(item, report.missing)) && (await eventFor(report));
  if (event) await act("wear", item.actor, { item: item.source._id, event, byHand: true }, dice.newId());
}

/** "Fired, thrown, used, hit for N": the rules of a fight, for a system that reports none. */
export function eventButtons(view: View, env: Env, item: ItemData): Button[] {
  const condition = readCondition(env, item);
  if (!condition || !item.actor) return [];
  return condition.rules
    .reports(condition.values, wearContext(env, item, condition))
    .map((report) =>
      view.button(text(`wear.event.${report.kind}`), () => reportByHand(item, report), { icon: ICONS[report.kind] }),
    );
}
