import { text } from "../../core/text";
import { conditionOf } from "../../domain/items/condition";
import { ownEffect } from "../../ledger/effects";
import { itemData } from "../documents";
import { store } from "../store";
import { currentSystem } from "../system";
import { say, t } from "../words";
import { expect, type WorldCheck, type WorldScratch } from "./check";
import { damage, smithWithWeapon } from "./smith";

async function checkWrites(scratch: WorldScratch): Promise<void> {
  const { uuid } = (await smithWithWeapon(scratch)).weapon();
  // Created, updated, and then deleted. It is found by the id that it was given.
  for (const label of ["a", "b", undefined]) {
    const effect = label ? currentSystem().conditionEffect?.(label, 1, { attack: 1, damage: 1, armour: 0 }) : undefined;
    await store.setEffect(uuid, effect ?? null);
    expect({ effect: ownEffect(store.read(uuid))?.name }, { effect: effect?.name });
  }
}

async function checkName(scratch: WorldScratch): Promise<void> {
  const smith = await smithWithWeapon(scratch);
  await damage(smith);
  const { suffix } = conditionOf(smith.env(), itemData(smith.weapon())).summary;
  expect(smith.weapon().name, `${t("check.scratchItem")} (${say(suffix ?? "")})`);
}

/** For a system that shows a condition as an effect, as dnd5e does. */
export function effectChecks(): WorldCheck[] {
  if (!currentSystem().conditionEffect) return [];
  return [
    { name: text("systems.checks.effects"), run: checkWrites },
    { name: text("systems.checks.shownName"), run: checkName },
  ];
}
