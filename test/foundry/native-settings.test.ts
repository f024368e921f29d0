import { expect, it } from "vitest";
import { optionsOf } from "../../src/domain/settings/options";
import { ID, Rig } from "../rig";

it("does not take its own late copy of an option for the GM's edit", async () => {
  const rig = new Rig();
  const gm = await rig.join("gm");
  const { settings } = gm.globals.game;
  gm.parts.addNativeSettings();
  await rig.clock.pass(1_000);
  const stored = JSON.parse(String(settings.get(ID, "options")));
  const withTimeOnly = (timeOnly: boolean) => JSON.stringify({ ...stored, world: { ...stored.world, timeOnly } });
  gm.link.delay = () => rig.clock.sleep(50);

  const turnedOn = settings.set(ID, "options", withTimeOnly(true));
  const turnedOff = settings.set(ID, "options", withTimeOnly(false));
  await rig.clock.settle(Promise.all([turnedOn, turnedOff]));
  await rig.clock.pass(5_000);

  expect([optionsOf(gm.liveEnv()).timeOnly, settings.get(ID, "timeOnly")]).toEqual([false, false]);
});
