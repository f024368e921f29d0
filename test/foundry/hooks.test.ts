import { expect, it } from "vitest";
import { record } from "../host/testing";
import { ID, itemUuid, WREN } from "../rig";
import { d6, itemsNamed, start, wealthOf, work } from "../rig/steps";
import { freshTable } from "../rig/table";

const table = freshTable();
const HOOKS = ["preStart", "projectStarted", "checkResolved", "itemFinished", "itemDamaged"].map(
  (name) => `${ID}.${name}`,
);

it("tells other modules of each event once, on the executor's client", async () => {
  const { rig, gm, player1 } = table;
  const [heard, elsewhere] = [record(gm, ...HOOKS), record(player1, ...HOOKS)];
  const project = await start(player1, WREN, "Ferry Sword");
  gm.scriptDice(...d6(3, 3, 3, 6, 6, 6));
  await work(player1, WREN, project);
  const item = itemsNamed(gm, WREN, "Ferry Sword")[0].uuid;
  await rig.clock.settle(player1.api.checkReliability(item));
  expect(heard.map(({ hook }) => hook)).toEqual(HOOKS);
  expect(heard.map(({ args }) => args[0])).toMatchObject([
    { actor: WREN, source: itemUuid("Ferry Sword"), job: { price: 15 } },
    { actor: WREN, project },
    { project, outcome: "success" },
    { project, item },
    { actor: WREN, item, event: "check" },
  ]);
  expect(elsewhere).toEqual([]);
});

it("lets another module veto a start, with nothing taken", async () => {
  const { gm, player1 } = table;
  const before = wealthOf(gm, WREN);
  gm.globals.Hooks.on(`${ID}.preStart`, () => false);
  await expect(start(player1, WREN, "Ferry Sword")).rejects.toThrow("Another module does not allow");
  expect([wealthOf(gm, WREN), gm.api.projects(WREN)]).toEqual([before, []]);
});
