import { describe, expect, it } from "vitest";
import { Rig } from "../rig";
import { substanceOf } from "../rig/compare";

describe.each([13, 14] as const)("the contract checks on v%i", (generation) => {
  it.each(["dnd5e", "pf2e", "worldbuilding"] as const)("all pass with %s, and leave nothing behind", async (system) => {
    const rig = new Rig({ system, generation });
    const [gm] = await rig.seats("gm", "player1");
    const before = rig.server.dump();
    const results = await rig.clock.settle(gm.parts.runChecks());
    expect(results.filter(({ status }) => status !== "passed")).toEqual([]);
    const after = rig.server.dump();
    delete after.settings["make-and-mend.probe"];
    expect([substanceOf(after, before), after.messages]).toEqual([substanceOf(before, before), []]);
  });
});

it("reports a check that fails, and one that cannot run", async () => {
  const rig = new Rig();
  const gm = await rig.join("gm");
  gm.globals.Hooks.on("preCreateItem", () => false);
  const results = await rig.clock.settle(gm.parts.runChecks());
  const statusOf = (name: string) => results.find((result) => result.name.key === `check.names.${name}`)?.status;
  expect([statusOf("items"), statusOf("sender"), statusOf("flags")]).toEqual(["failed", "skipped", "passed"]);
});
