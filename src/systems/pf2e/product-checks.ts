import { withValues } from "../../core/paths";
import { text } from "../../core/text";
import { expect, present } from "../../foundry/checks/check";
import { liveEnv } from "../../foundry/world";
import type { Check, Scratch } from "../../model/ports/adapter";
import { stored } from "../common/read";
import { facts, hitPointsOf, newItem } from "./items";
import { scribing } from "./scrolls";

async function checkScroll(scratch: Scratch): Promise<void> {
  const { world } = liveEnv();
  const spell = world.prepare({
    _id: "scratchSpell0000",
    name: "spell",
    type: "spell",
    system: { level: { value: 2 } },
  });
  const { items } = await scratch.actor([scribing.inscribe(world, undefined, spell)]);
  const scroll = present(items[0], "Actor.items");
  expect([stored(scroll, "spell.name"), stored(scroll, "spell.system.location.heightenedLevel")], ["spell", 2]);
}

async function checkRunes(scratch: Scratch): Promise<void> {
  const plain = newItem({ name: "weapon", price: 1, weight: 1, role: "weapon" });
  const runes = { potency: 1, striking: 0, property: ["ghostTouch"] };
  const shield = { name: "shield", type: "shield", system: { hp: { value: 3, max: 12 } } };
  const { items } = await scratch.actor([withValues(plain, { "system.runes": runes }), shield]);
  const named = (name: string) =>
    present(
      items.find(({ source }) => source.name === name),
      name,
    );
  const { value, max } = present(hitPointsOf(named("shield")), "hp");
  expect([facts(named("weapon"))?.price, value, max], [35 + 75, 3, 12]);
}

export const PRODUCT_CHECKS: Check[] = [
  { name: text("systems.checks.scroll"), run: checkScroll },
  { name: text("systems.checks.runes"), run: checkRunes },
];
