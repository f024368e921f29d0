import { describe, expect, it } from "vitest";
import { idFor } from "../../host";
import { BRAM, ISOLDE, itemUuid, WREN } from "../../rig";
import {
  actorAt,
  cardsOf,
  configure,
  countOf,
  finish,
  itemsNamed,
  projectOf,
  rule,
  start,
  stockOf,
  wealthOf,
  work,
} from "../../rig/steps";
import { freshTable } from "../../rig/table";

const table = freshTable();
const fatigue = (actor: string) => (actorAt(table.gm, actor).flags["make-and-mend"] as { fatigue?: string }).fatigue;

describe("FuturePath work", () => {
  it("keeps the choice of saving open across a reload", async () => {
    const { rig, gm, player1 } = table;
    const id = await start(player1, WREN, "Pulse Carbine", { given: { hireWorkshop: false } });
    await work(gm, WREN, id, { entered: { total: 22 } });
    player1.disconnect();
    const again = await rig.join("player1");
    const [choice] = projectOf(again, WREN, id).asks;
    expect(choice).toMatchObject({ kind: "choice", options: ["materials", "days"] });
    await rig.clock.settle(again.api.answer(WREN, id, choice.id, "materials"));
    expect(stockOf(gm, WREN)).toBe(30);
  });

  it("pays the workshop by the day, tires the worker, and exhausts them in a fight", async () => {
    const { rig, gm, player1 } = table;
    const id = await start(gm, WREN, "Pulse Carbine", { given: { heavy: true } });
    await rule(gm, WREN, id, "success");
    const before = wealthOf(gm, WREN);
    await work(player1, WREN, id, { minutes: 480 });
    expect([before - wealthOf(gm, WREN), fatigue(WREN), countOf(gm, WREN, "Pulse Carbine")]).toEqual([
      500,
      "fatigued",
      0,
    ]);
    await gm.globals.game.combats.contents[0].startCombat();
    await rig.clock.pass(100);
    expect(fatigue(WREN)).toBe("exhausted");
    player1.globals.Hooks.callAll("dnd5e.restCompleted", actorAt(player1, WREN), { longRest: true });
    await rig.clock.pass(100);
    expect(fatigue(WREN)).toBeUndefined();
  });

  it("says what was really paid when a failure is cancelled with too little for its fee", async () => {
    const { gm } = table;
    const id = await start(gm, WREN, "Pulse Carbine");
    await rule(gm, WREN, id, "failure");
    await gm.do("fund", WREN, { worth: wealthOf(gm, WREN) / 100 - 2, out: true });
    await gm.do("cancel", WREN, { project: id });
    expect([wealthOf(gm, WREN), cardsOf(gm).at(-1)]).toEqual([0, expect.stringContaining("Paid 2 gp")]);
  });

  it("counts a team's rolls that come at the same moment", async () => {
    const { rig, gm, player1, player2 } = table;
    const id = await start(gm, WREN, "Pulse Carbine", { crew: [{ uuid: ISOLDE }], given: { help: "share" } });
    await rig.clock.settle(Promise.all([player1, player2].map(({ api }) => api.work(WREN, id))));
    expect(projectOf(gm, WREN, id).checks).toBe(2);
  });

  it("reads a rank from the data path that the GM names", async () => {
    const { gm } = table;
    await configure(gm, "paths:futurepath", {
      mechanical: "system.attributes.prof",
      modifier: "system.abilities.str.mod",
    });
    expect(gm.api.jobFor(BRAM, itemUuid("Pulse Carbine"))).toMatchObject({ rank: 2, modifier: 3 });
    await expect(configure(gm, "paths:futurepath", { mechanical: "__proto__.x" })).rejects.toThrow(
      "must be a data path",
    );
  });

  it("improves an item that exists, for the difference in price", async () => {
    const { gm } = table;
    await configure(gm, "world", { ruleset: "futurepath" });
    const id = await start(gm, WREN, null, {
      item: itemUuid("Clockwork Pistol", WREN),
      task: "improve",
      given: { upTech: 1 },
    });
    expect(gm.api.quote(projectOf(gm, WREN, id).job)).toMatchObject({ materials: 100 });
    await configure(gm, "world", { ruleset: "ashen-age" });
    await finish(gm, WREN, id);
    expect(gm.api.condition(itemsNamed(gm, WREN, "Clockwork Pistol")[0])).toMatchObject({ upTech: 1 });
  });

  it("keeps an unmarked product under its blueprint's ruleset", async () => {
    const { gm } = table;
    await finish(gm, WREN, await start(gm, WREN, "Pulse Carbine"));
    expect(gm.api.condition(itemsNamed(gm, WREN, "Pulse Carbine")[0]).ruleset).toBe("futurepath");
  });

  it("scars an item, which stays repairable under its own ruleset after the world changes", async () => {
    const { gm } = table;
    const pistol = itemUuid("Clockwork Pistol", WREN);
    await configure(gm, "world", { ruleset: "futurepath" });
    for (const damage of [4, 5, 9, 5])
      await gm.do("wear", WREN, { item: idFor("Clockwork Pistol"), event: { kind: "aimed", damage }, byHand: true });
    await configure(gm, "world", { ruleset: "ashen-age" });
    expect(gm.api.condition(pistol)).toMatchObject({ ruleset: "futurepath", scars: 3, broken: true });
    await finish(gm, WREN, await start(gm, WREN, null, { item: pistol, task: "repair" }));
    expect(gm.api.condition(pistol)).toMatchObject({ scars: 0, broken: false });
  });
});
