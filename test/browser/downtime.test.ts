import { describe, expect, it } from "vitest";
import { d6 } from "../rig/steps";
import { begin, button, carried, craftDialog, labelled, menu, press, workshopOf } from "./clicks";
import { GENERATIONS, tableFor } from "./table";

const [WREN, BRAM, ISOLDE] = ["Wren Tallow", "Bram Ironwood", "Isolde Marsh"];

describe.each(GENERATIONS)("downtime on v%i", (generation) => {
  it("runs two weeks for three characters under three rulesets", async () => {
    const { server, seat } = await tableFor({ generation });
    const [gm, player, other] = [await seat("gm"), await seat("player1"), await seat("player2")];
    const overview = await menu(gm, "GM overview", "Downtime");
    await labelled(overview, "Working days").fill("14");
    await button(overview, "Grant time").click();

    for (const [tab, actor, item] of [
      [player, WREN, "Pulse Carbine"],
      [player, BRAM, "Robotic Arm"],
      [other, ISOLDE, "Clockwork Pistol"],
    ] as const) {
      const dialog = await craftDialog(tab, item);
      await labelled(dialog, "Character").selectOption(actor);
      if (actor === WREN) await labelled(dialog, "Hire the workshop").uncheck();
      await begin(dialog);
      const workshop = await workshopOf(tab, actor);
      await button(workshop, "Queue").click();
      await workshop.getByText(`1. ${item}`).waitFor();
      await tab.closeWindow(workshop);
    }
    await press(gm, "Approve");

    // In the order of the characters' names: two weeks of the arm, the pistol's three checks, and the carbine's one.
    await gm.scriptDice(...d6(4, 4, 3, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3), [16, 20], [1, 2], [1, 2]);
    await labelled(overview, "Move the world clock by the granted time, once").check();
    const cards = server.dump().messages.length;
    await button(overview, "Run all queues").click();
    const summary = player.messages.filter({ hasText: "What came of 14 days" }).last();
    await summary.locator(".mm-card").waitFor();
    expect(await summary.innerText()).toMatch(
      /Robotic Arm: Paused.*Clockwork Pistol: Finished.*Pulse Carbine: Paused/s,
    );
    expect([server.dump().messages.length - cards, carried(server, ISOLDE, "Clockwork")]).toEqual([
      1,
      [["Clockwork Pistol", 1]],
    ]);

    await press(player, "Save 30 gp of materials");
    await press(gm, "Approve");
    await button(overview, "Run all queues").click();
    await expect.poll(() => carried(server, WREN, "Pulse")).toEqual([["Pulse Carbine", 1]]);
    await expect.poll(() => overview.innerText()).toMatch(/Bram.*0 of 14.*Isolde.*11 of 14.*Wren.*12 of 14/s);
    expect(server.dump().settings["core.time"]).toBe(14 * 86_400);

    await button(gm.messages.last(), "Undo").waitFor();
    await press(gm, "Undo");
    expect(carried(server, WREN, "Pulse")).toEqual([]);
  });
});
