import { expect, it } from "vitest";
import { demoWorld } from "../host";
import { button, labelled, workshopOf } from "./clicks";
import { tableFor } from "./table";

it.each([true, false])("lists the system's equipment in a new world's catalogue, if ticked (%s)", async (isTicked) => {
  const demo = demoWorld("dnd5e");
  const documents = [
    { ...demo.items.find(({ name }) => name === "Ferry Sword"), _id: "systemsOwnSword0", name: "Arming Sword" },
  ];
  const packs = [{ id: "dnd5e.equipment24", title: "Equipment", type: "Item", documents }];
  const { seat } = await tableFor({ world: { ...demo, packs, settings: {} } });
  const gm = await seat("gm");
  const welcome = gm.window("Welcome to Make & Mend");
  await labelled(welcome, "List “Equipment” in the Workshop").setChecked(isTicked);
  await button(welcome, "Begin").click();
  await welcome.waitFor({ state: "detached" });

  const workshop = await workshopOf(await seat("player1"), "Wren Tallow", "Make");
  await button(workshop, "Craftable").click();
  await button(workshop, "Ferry Sword").waitFor();
  expect(await button(workshop, "Arming Sword").count()).toBe(Number(isTicked));
});
