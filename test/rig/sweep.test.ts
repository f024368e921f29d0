import { expect, it } from "vitest";
import { sweep } from "./sweep";

it.each(["dnd5e", "dnd5e-6", "pf2e", "sf2e"] as const)(
  "sweeps the demo compendium in %s with no fault",
  async (system) => {
    const results = await sweep({ system }, { packs: ["world.chandlery"] });
    expect(results.filter(({ outcome }) => outcome === "fault")).toEqual([]);
    expect(results.filter(({ outcome }) => outcome === "finished").length).toBeGreaterThan(1);
  },
);
