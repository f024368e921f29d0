import { expect, it } from "vitest";
import { Link } from "../../host";
import { activateItemPiles, applyItemPilesDefaults } from "../../host/actions/item-piles";
import { BRAM, RAIDER, Rig, WREN } from "../../rig";
import { campaign, drop, setQuality } from "../../rig/campaign";
import { savePlace } from "../../rig/places";
import { give } from "../../rig/products";
import { actorAt, itemsNamed, quantityOf, wealthOf } from "../../rig/steps";

it("keeps Item Piles from merging a damaged item into a sound stack, and no sound one out of it", async () => {
  const rig = new Rig();
  const gm = await rig.join("gm", new Link(), ({ globals }) => activateItemPiles(globals));
  await (await drop(gm, "Marsh Bow", WREN)).update({ "system.quantity": 3 });
  const damaged = await drop(gm, "Marsh Bow", BRAM);
  await setQuality(gm, damaged, { current: "poor" });
  await gm.actions.pileTransfer(damaged, actorAt(gm, WREN));
  await gm.actions.pileTransfer(await drop(gm, "Marsh Bow", BRAM), actorAt(gm, WREN));

  const bows = itemsNamed(gm, WREN, "Marsh Bow").map((bow) => [bow.name, quantityOf(bow)]);
  expect(bows).toEqual([
    ["Marsh Bow", 4],
    ["Marsh Bow (Poor)", 1],
  ]);
  expect(rig.errors).toEqual([]);
});

it("adds the condition to Item Piles' list again when that is written over", async () => {
  const rig = new Rig();
  const gm = await rig.join("gm", new Link(), ({ globals }) => activateItemPiles(globals));
  await rig.clock.settle(applyItemPilesDefaults(gm.globals));
  await rig.clock.pass(100);
  expect(gm.globals.game.settings.get("item-piles", "itemSimilarities")).toContain("flags.make-and-mend.lot");
});

it("sells as many for one price as an Item Piles merchant says", async () => {
  const { rig, gm, player1 } = await campaign();
  await actorAt(gm, RAIDER).update({ "flags.item-piles.data": { enabled: true, type: "merchant" } });
  const flags = { "item-piles": { system: { quantityForPrice: 10 } } };
  const nails = await give(gm, RAIDER, {
    name: "Nails",
    type: "loot",
    flags,
    system: { price: { value: 2 }, quantity: 50 },
  });
  await savePlace(rig, gm, { name: "Town", merchants: [{ actor: RAIDER }] });
  const before = wealthOf(gm, WREN);
  await player1.do("buyFromMerchant", WREN, { ware: nails.uuid, count: 20 });
  expect(before - wealthOf(gm, WREN)).toBe(4_00);
});
