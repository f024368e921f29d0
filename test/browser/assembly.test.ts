import type { Locator } from "playwright-core";
import { describe, expect, it } from "vitest";
import { d6 } from "../rig/steps";
import { begin, button, carried, craftDialog, figure, labelled, press, workshopOf } from "./clicks";
import { fromMenu, openBoard } from "./party";
import { tableFor } from "./table";

const WREN = "Wren Tallow";

describe("Assembly", () => {
  it("builds the robotic arm through all four outcomes, a change and a rejection", async () => {
    const { server, seat } = await tableFor();
    const [gm, player] = [await seat("gm"), await seat("player1")];
    const dialog = await craftDialog(player, "Robotic Arm");
    await figure(dialog, "Time 10 weeks usually").waitFor();
    await begin(dialog);
    await gm.chat.getByText("It makes 1 × Robotic Arm, listed at 2,500 gp.").waitFor();
    await button(gm.chat, "Change").click();
    const correction = gm.window("Change: Robotic Arm");
    await labelled(correction, "Lead's modifier").fill("0");
    await button(correction, "Approve with changes").click();

    const roll = async (...faces: number[]) => {
      await gm.scriptDice(...d6(...faces));
      const card = await press(player, "Work once");
      await card.getByText("Waiting for the GM").waitFor();
      expect(await card.getByRole("button", { name: /Approve|Change|Reject|Work/ }).count()).toBe(0);
      return card.innerText();
    };
    const weeksLeftOn = async (card: Locator) =>
      /(\d+) weeks? left of/.exec(await card.locator(".mm-project-progress").innerText())?.[1];
    const left = async (answer: string) => weeksLeftOn(await press(gm, answer));
    expect(await roll(1, 1, 1)).toMatch(/Severe failure: in the first unit.*margin -8/s);
    expect(await left("Approve")).toBe("10");
    for (const [faces, words, weeks] of [
      [[6, 6, 2], "Exemplary", "8"],
      [[4, 4, 3], "Standard success", "7"],
      [[3, 3, 3], "Standard failure", "7"],
      [[2, 3, 3], "Severe", "8"],
    ] as const) {
      expect([await roll(...faces), await left("Approve")]).toEqual([expect.stringContaining(words), weeks]);
    }
    await roll(6, 6, 6);
    await button(gm.chat, "Reject").click();
    await button(gm.window("Reject: Robotic Arm"), "Reject").click();
    expect(await weeksLeftOn(gm.messages.filter({ hasText: "The roll is void" }))).toBe("8");

    await roll(1, 1, 1);
    await button(gm.chat, "Change").click();
    await labelled(correction, "Check 1").selectOption({ index: 0 });
    await labelled(correction, "Reason").fill("A flash of insight");
    await labelled(correction, "Reason").press("Enter");
    await player.chat.getByText("Reason: A flash of insight").waitFor();

    const workshop = await workshopOf(player, WREN);
    await workshop.getByText("chance to finish").click();
    await workshop.getByText("Units left: 6 after 30 working days").waitFor();
    await gm.scriptDice(...d6(6, 6, 6, 6, 6, 6, 6, 6, 6));
    await button(workshop, "Roll several").click();
    await button(player.window("Roll several"), "Roll").click();
    await press(gm, "Approve");
    expect(carried(server, WREN, "Robotic")).toEqual([["Robotic Arm", 1]]);
  });
});

it("starts projects with no item, approves all at once, and changes a crew part-way", async () => {
  const { seat } = await tableFor();
  const [gm, player, other] = [await seat("gm"), await seat("player1"), await seat("player2")];
  const workshop = await workshopOf(player, WREN);
  for (const [name, rating] of [
    ["Rope bridge", "11"],
    ["Moon ladder", "30"],
  ]) {
    await button(workshop, "Projects").click();
    await button(workshop, "New project").click();
    const dialog = player.page.locator(".mm-craft-dialog");
    await labelled(dialog, "Name").fill(name);
    await labelled(dialog, "Work Rating").fill("10");
    await labelled(dialog, "Difficulty Rating").fill(rating);
    await (rating === "30" ? dialog.getByText("almost certain to fail") : figure(dialog, "Chance 100%")).waitFor();
    await begin(dialog);
    await gm.messages.filter({ hasText: name }).waitFor();
  }
  await button(await openBoard(gm), "Approve all 2").click();

  await button(workshop, "Projects").click();
  await fromMenu(workshop, "Rope bridge", "Crew and tools");
  const amend = player.window("Crew and tools: Rope bridge");
  const dragged = (await player.sidebar("Actors")).getByText("Isolde Marsh");
  await dragged.dragTo(amend.locator(".mm-drop"));
  await amend.getByText(/first extra crew.*20%/).waitFor();
  await button(amend, "Save").click();
  const theirs = await workshopOf(other, "Isolde Marsh");
  await button(theirs, "Agree").click();
  await theirs.getByText("8 hours left of 8").waitFor();
});
