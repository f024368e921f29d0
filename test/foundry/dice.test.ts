import { expect, it } from "vitest";
import { settingMap } from "../../src/core/records";
import { idFor } from "../host";
import { ID, Rig, WREN } from "../rig";

it("refuses a formula that validates and then throws, and writes nothing", async () => {
  const rig = new Rig();
  const [gm, player] = await rig.seats("gm", "player1");
  // The settings window no longer saves such a formula, but an earlier version did.
  await gm.globals.game.settings.set(
    ID,
    "options",
    settingMap.json({ "rules:ashen-age": { reliabilityRoll: "MAX(1d4,2)" } }),
  );
  expect(gm.globals.Roll.validate("MAX(1d4,2)")).toBe(true);
  const before = rig.server.dump();

  const check = player.do("wear", WREN, { item: idFor("Clockwork Pistol"), event: { kind: "fired" }, byHand: true });
  await expect(check).rejects.toThrow("The formula MAX(1d4,2) cannot be rolled.");
  expect([rig.server.dump(), rig.errors]).toEqual([before, []]);
});
