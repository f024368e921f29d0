import { text } from "../core/text";
import { readCondition, wearContext } from "../domain/items/condition";
import { faceOf } from "../domain/items/marks";
import { recoilOf } from "../domain/wear/triggers";
import type { Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import type { WearEvent, WearReport } from "../rules/contract/wear";
import { reactButtons } from "./item-actions";
import { button, commandButton, present, type Button } from "./kit/buttons";

// "Fired, thrown, used, hit for N": the rules of a fight, for what the game system does not report.

const ICONS: Record<WearEvent["kind"], string> = {
  fired: "crosshairs",
  thrown: "baseball",
  glanced: "burst",
  used: "hand",
  struck: "shield",
  aimed: "bullseye",
  check: "dice",
};

export function reportsOn(env: Env, item: ItemData): WearReport[] {
  const condition = readCondition(env, item);
  return condition && item.actor ? condition.rules.reports(condition.values, wearContext(env, item, condition)) : [];
}

export function reportButtons(env: Env, item: ItemData): Button[] {
  const about = faceOf(env, item).name;
  return reportsOn(env, item).map(({ kind }) =>
    button(text(`wear.event.${kind}`), "report", { item: item.uuid, kind }, { icon: ICONS[kind], about }),
  );
}

/** For what happens to an actor, and to no item in particular. */
export function fightButtons(env: Env, actor: string): Button[] {
  const unarmed = commandButton(
    text("wear.event.unarmed"),
    { type: "wear", actor, input: { item: null, event: { kind: "glanced" }, byHand: true } },
    { icon: "hand-fist" },
  );
  return [...present(recoilOf(env) && unarmed), ...reactButtons(env, actor)];
}
