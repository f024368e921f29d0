import { expect, it } from "vitest";
import { Link } from "../../host";
import { activateItemPiles } from "../../host/actions/item-piles";
import { BRAM, Rig, WREN } from "../../rig";
import { drop, setQuality } from "../../rig/campaign";
import { actorAt, itemsNamed, quantityOf } from "../../rig/steps";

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
