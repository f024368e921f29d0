import { describe, expect, it } from "vitest";
import { demoWorld, idFor } from "../host";
import { d6 } from "../rig/steps";
import { button, carried, labelled, press } from "./clicks";
import { BOARD, craft, fromMenu, openBoard } from "./party";
import { tableFor } from "./table";

const [WREN, BRAM, ISOLDE, ODO] = ["Wren Tallow", "Bram Ironwood", "Isolde Marsh", "Odo Flint"];

it("passes a week for four crafters in two clicks from the canvas", async () => {
  const world = demoWorld("dnd5e");
  const actorNamed = (name: string) => world.actors.find(({ _id }) => _id === idFor(name))!;
  actorNamed(ODO).ownership = actorNamed(ISOLDE).ownership;
  const { server, seat } = await tableFor({ world });
  const gm = await seat("gm");
  const crafters = [WREN, BRAM, ISOLDE, ODO];
  for (const name of crafters) await craft(gm, name, "Hatch Shield");
  const shields = () => crafters.map((name) => carried(server, name, "Hatch Shield").length);
  const before = shields();
  await gm.page.evaluate(
    `CONFIG.Dice.randomUniform = () => 0.7; clicks = 0; addEventListener("click", () => clicks++, true)`,
  );

  await gm.page.getByRole("group", { name: "Token Controls" }).getByRole("button", { name: "Party board" }).click();
  await button(gm.window(BOARD), "Pass 7 days").click();
  await expect.poll(shields).toEqual(before.map((count) => count + 1));
  expect(await gm.page.evaluate("clicks")).toBe(2);
});

describe("downtime", () => {
  it("passes two weeks for three characters under three rulesets", async () => {
    const { server, seat } = await tableFor();
    const [gm, player, other] = [await seat("gm"), await seat("player1"), await seat("player2")];
    await craft(player, WREN, "Pulse Carbine", { hireWorkshop: false });
    await craft(player, BRAM, "Robotic Arm");
    await craft(other, ISOLDE, "Clockwork Pistol");
    const board = await openBoard(gm);
    await button(board, "Approve").click();
    await button(board, "Approve").waitFor({ state: "detached" });

    // In the order of the characters' names: two weeks of the arm, the pistol's three checks, and the carbine's one.
    await gm.scriptDice(...d6(4, 4, 3, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3), [16, 20], [1, 2], [1, 2]);
    await labelled(board, "Working days").fill("14");
    await board.getByText(/^For Bram/).click();
    await labelled(board, "Move the world clock too").check();
    await button(board, "Pass 14 days").click();
    const summary = other.messages.filter({ hasText: "14 days pass" });
    await expect
      .poll(() => summary.textContent())
      .toMatch(/Arm: Stopped.*waits for the GM.*Pistol: Finished.*Carbine: Stopped.*Wren Tallow must answer/s);
    expect(carried(server, ISOLDE, "Clockwork")).toEqual([["Clockwork Pistol", 1]]);
    expect(await other.messages.filter({ hasText: "has stopped" }).count()).toBe(0);

    await press(player, "Save 30 gp of materials");
    await button(board, "Approve").click();
    await button(board, "Approve").waitFor({ state: "detached" });
    await expect.poll(() => carried(server, WREN, "Pulse")).toEqual([["Pulse Carbine", 1]]);
    await expect.poll(() => board.innerText()).toMatch(/Bram.*0 days free.*Isolde.*11 days free.*Wren.*12 days free/s);
    expect(server.dump().settings["core.time"]).toBe(14 * 86_400);
  });
});

it("grants time for a player to spend in an order of their own", async () => {
  const { server, seat } = await tableFor();
  const [gm, player] = [await seat("gm"), await seat("player2")];
  for (const item of ["Ferry Sword", "Hatch Shield"]) await craft(player, ISOLDE, item);
  const board = await openBoard(gm);
  await board.getByRole("button", { name: "More", exact: true }).click();
  await button(board, "Give downtime").click();

  const own = await openBoard(player);
  await fromMenu(own, "Ferry Sword", "Set aside");
  await expect
    .poll(() => own.innerText())
    .toMatch(/Isolde Marsh.*7 days free\s+Hatch Shield.*Ferry Sword\s+Set aside/s);
  await gm.page.evaluate("CONFIG.Dice.randomUniform = () => 0.7");
  await own.getByRole("button", { name: "Hatch Shield", exact: true }).click();
  await button(own, "Run my queue").click();
  await expect.poll(() => carried(server, ISOLDE, "Hatch")).toEqual([["Hatch Shield", 1]]);
  expect(carried(server, ISOLDE, "Ferry")).toEqual([]);
});
