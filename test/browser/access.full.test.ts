import { AxeBuilder } from "@axe-core/playwright";
import { expect, it } from "vitest";
import { demoWorld, idFor } from "../host";
import { tableFor } from "./table";
import { tour } from "./tour";

const LEAD = "Wren Tallow-Featherstonehaugh, Third Artificer of the Drowned Quarter";
const PISTOL = "TheExtraordinarilyUnbrokenlyNamedRepeatingClockworkPistolOfTheDrownedQuarter";

it.each(["dark", "light"] as const)(
  "has no serious axe violation, and nothing spills over, in the %s theme with long names",
  async (theme) => {
    const world = demoWorld("dnd5e");
    world.actors.find(({ _id }) => _id === idFor("Wren Tallow"))!.name = LEAD;
    world.items.find(({ _id }) => _id === idFor("Clockwork Pistol"))!.name = PISTOL;
    const { seat } = await tableFor({ world });
    const found: string[] = [];
    let visits = 0;

    await tour(
      await seat("gm", { theme }),
      await seat("player1", { theme }),
      async (name, { page }, subject) => {
        const { violations } = await new AxeBuilder({ page }).include(".make-and-mend").setLegacyMode().analyze();
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        found.push(...serious.map(({ id, nodes }) => `${name}: ${id} ${nodes[0].html.slice(0, 120)}`));
        const spills = await subject
          .locator(".mm-body, .mm-footer, .mm-stack")
          .evaluateAll((boxes) =>
            boxes.some(
              (box) =>
                box.scrollWidth > box.clientWidth + 1 ||
                (box.matches(".mm-footer") && box.getBoundingClientRect().bottom > innerHeight),
            ),
          );
        if (spills) found.push(`${name}: spills over`);
        visits++;
      },
      LEAD,
      PISTOL,
    );
    expect([found, visits > 30]).toEqual([[], true]);
  },
);
