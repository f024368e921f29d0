import * as v from "valibot";
import { beforeEach, describe, expect, it } from "vitest";
import { isWritablePath } from "../../src/core/data-path";
import type { Values } from "../../src/core/json";
import { valueAt } from "../../src/core/paths";
import { counterOf } from "../../src/domain/wear/counter";
import { Changes } from "../../src/ledger/transaction";
import { tokenActor } from "../host/testing";
import { ID, ISOLDE, type Player } from "../rig";
import { actorAt, configure, countOf, finish, itemsNamed, parts, start, undo, wealthOf } from "../rig/steps";
import { freshTable } from "../rig/table";

const table = freshTable({ system: "worldbuilding" });
const METALS = "gp = 100, sp = 10, cp = 1";

const fund = (gm: Player, actor: string, worth: number, out = false) => gm.do("fund", actor, { worth, out });
const buy = (player: Player, worth: number) => player.do("buy", ISOLDE, { material: parts(), worth });

/** Stores a section unchecked, as an earlier version may have. */
async function stored(setting: string, section: string, values: Values): Promise<void> {
  const json = JSON.stringify({ v: 1, [section]: values });
  await table.rig.clock.settle(table.gm.globals.game.settings.set(ID, setting, json));
}

// The demo world comes with its coins named and its purse mapped.
beforeEach(() => stored("system", "system", {}));

describe("coins that are items", () => {
  const coin = (name: string, quantity: number) => ({ name, type: "item", system: { quantity, weight: 0.02 } });
  const counts = () => ["Gold Crown", "Silver Shilling", "Penny"].map((name) => countOf(table.gm, ISOLDE, name));

  async function withCrowns(): Promise<void> {
    const { gm, rig } = table;
    await configure(gm, "system", { coins: METALS, coinItems: "gp = Gold Crown, sp = silver shilling, cp = Penny" });
    await rig.clock.settle(gm.globals.Item.createDocuments([coin("Silver Shilling", 50)]));
    const crowns = [coin("Gold Crown", 2), coin("Gold Crown", 3)];
    await rig.clock.settle(actorAt(gm, ISOLDE).createEmbeddedDocuments("Item", crowns));
  }

  it("are counted and paid, with change that undo takes back", async () => {
    const { gm, player2 } = table;
    await withCrowns();
    expect(wealthOf(gm, ISOLDE)).toBe(500);
    await buy(player2, 3.25);
    expect(counts()).toEqual([1, 7, 5]);
    expect(itemsNamed(gm, ISOLDE, "Silver Shilling")[0]?._source.system).toMatchObject({ weight: 0.02 });
    await undo(gm, ISOLDE);
    expect(counts()).toEqual([5, 0, 0]);
  });

  it("are never crafted or salvaged", async () => {
    const { gm } = table;
    await withCrowns();
    const [crown] = itemsNamed(gm, ISOLDE, "Gold Crown");
    const refusal = { reasons: [{ key: "workshop.isMaterial" }] };
    await expect(start(gm, ISOLDE, null, { item: crown!.uuid })).rejects.toMatchObject(refusal);
    await expect(gm.do("salvage", ISOLDE, { item: crown!.id, count: 1 })).rejects.toMatchObject(refusal);
  });
});

describe("a purse in one field", () => {
  const OMNS = "system.attributes.omns.value";

  it("takes coins of every kind, and the change from those that the module kept", async () => {
    const { gm } = table;
    await configure(gm, "system", { coins: METALS });
    await fund(gm, ISOLDE, 3);
    await configure(gm, "system", { purse: OMNS });
    await fund(gm, ISOLDE, 12.5);
    await fund(gm, ISOLDE, 213.25, true);
    expect([wealthOf(gm, ISOLDE), valueAt(actorAt(gm, ISOLDE)._source, OMNS)]).toEqual([225, 2.25]);
  });

  it("can be spent to the last coin at a ratio that decimals cannot hold", async () => {
    const { gm } = table;
    await configure(gm, "system", { coins: "gc = 240, bp = 1", purse: OMNS });
    for (const pence of [1, 1, 1, 47_997]) await fund(gm, ISOLDE, pence / 240, true);
    expect(valueAt(actorAt(gm, ISOLDE)._source, OMNS)).toBe(0);
  });
});

describe("a change of coins keeps the worth of 3.45 in a purse that the module holds", () => {
  it.each<[string, string, string[], number]>([
    ["naming them for the first time", "", ["omn"], 345],
    ["naming several", "", [METALS], 345],
    ["naming several at odd ratios", "", ["gc = 240, ss = 12, bp = 1"], 828],
    ["renaming one", METALS, ["crown = 100, sp = 10, cp = 1"], 345],
    ["swapping names", METALS, ["sp = 100, gp = 10, cp = 1"], 345],
    ["moving names down", METALS, ["pp = 100, gp = 10, sp = 1"], 345],
    ["swapping names and removing one", METALS, ["cp = 100, gp = 1"], 345],
    ["removing one", METALS, ["gp = 100, cp = 1"], 345],
    ["removing the main one", METALS, ["sp = 10, cp = 1"], 345],
    ["removing the smallest and bringing it back", METALS, ["gp = 10, sp = 1", METALS], 345],
    ["adding one", METALS, ["pp = 1000, " + METALS], 345],
    ["going back to the default", METALS, ["omn", ""], 345],
    ["a new ratio, which keeps the coins themselves", METALS, ["gp = 200, sp = 10, cp = 1"], 645],
  ])("%s", async (_what, first, later, smallest) => {
    const { gm } = table;
    const holders = [ISOLDE, tokenActor(gm, "Rust Raider A").uuid];
    await stored("system", "system", { coins: first });
    for (const holder of holders) await fund(gm, holder, 3.45);
    for (const coins of later) await configure(gm, "system", { coins });
    expect(holders.map((holder) => wealthOf(gm, holder))).toEqual([smallest, smallest]);

    const { coins, main } = gm.liveEnv().system.currency();
    const each = 1 / coins.find(({ id }) => id === main)!.worth;
    await fund(gm, ISOLDE, 111 * each);
    await fund(gm, ISOLDE, 7 * each, true);
    expect(wealthOf(gm, ISOLDE)).toBe(smallest + 104);
    await fund(gm, ISOLDE, (smallest + 104) * each, true);
    expect(wealthOf(gm, ISOLDE)).toBe(0);
  });

  it("and a purchase from before it can be undone", async () => {
    const { gm, player2 } = table;
    await fund(gm, ISOLDE, 3.45);
    await buy(player2, 2);
    await configure(gm, "system", { coins: METALS });
    await undo(gm, ISOLDE);
    expect(wealthOf(gm, ISOLDE)).toBe(345);
  });
});

describe("a path that cannot be written", () => {
  it.each(["system.gold", "system.münzen.0", `flags.${ID}.gold`, "flags.world.gold", `flags.${ID}x.gold`, "img"])(
    "is told as the ledger tells it: %s",
    (path) => {
      const change = { kind: "update", actor: ISOLDE, item: null, name: "", edits: [{ path, by: 1 }] };
      expect(isWritablePath(path)).toBe(v.is(Changes, [change]));
    },
  );

  it.each([
    ["system", "purse"],
    ["system", "quantity"],
    ["rules:ashen-age", "poolPath"],
  ])("is refused in %s for %s", async (section, field) => {
    await expect(configure(table.gm, section, { [field]: "flags.world.gold" })).rejects.toMatchObject({
      reasons: [{ key: "settings.path.unwritable", field }],
    });
  });

  it.each(["purse", "quantity", "price", "weight", "health"])("stops no play when stored for %s", async (field) => {
    const { gm, rig } = table;
    const foreign = { "flags.world.gold": 8 };
    await stored("system", "system", { [field]: "flags.world.gold" });
    await rig.clock.settle(actorAt(gm, ISOLDE).update(foreign));
    const sword = gm.globals.game.items.find(({ name }) => name === "Ferry Sword")!;
    await rig.clock.settle(sword.update(foreign));

    await fund(gm, ISOLDE, 100);
    for (const worth of [10.25, 0.25]) await buy(gm, worth);
    await finish(gm, ISOLDE, await start(gm, ISOLDE, "Ferry Sword"));
    const [made] = itemsNamed(gm, ISOLDE, "Ferry Sword");
    await gm.do("editCondition", ISOLDE, { item: made!.id, values: { current: "improvised" } });
    await gm.do("salvage", ISOLDE, { item: made!.id, count: 1 });
    expect([wealthOf(gm, ISOLDE), countOf(gm, ISOLDE, "Ferry Sword")]).toEqual([8950, 0]);
    const { system, world } = gm.liveEnv();
    expect(Object.keys(system.wounded?.(world.actor(ISOLDE)!, 1) ?? {})).not.toContain("flags.world.gold");
  });

  it("leaves the Defence Pool to the module when stored for it", async () => {
    await stored("options", "rules:ashen-age", { parry: true, poolPath: "flags.world.pool" });
    const env = table.gm.liveEnv();
    expect(counterOf(env, env.world.actor(ISOLDE)!)).toMatchObject({ path: `flags.${ID}.pool`, left: 3 });
  });
});

describe("saving a ruleset's settings", () => {
  it.each<[string, Values, string, string]>([
    ["ashen-age", { reliabilityRoll: "3d6 +" }, "reliabilityRoll", "settings.unrollable"],
    ["ashen-age", { recoil: "MAX(1d4,2)" }, "recoil", "settings.unrollable"],
    ["assembly", { formula: "3d6 + (@modifier" }, "formula", "settings.unrollable"],
    ["ashen-age", { commonMl: 3, highestMl: 2 }, "highestMl", "settings.below"],
    ["ashen-age", { commonMl: 2 }, "highestMl", "settings.below"],
  ])("of %s refuses %j", async (id, values, field, key) => {
    await expect(configure(table.gm, `rules:${id}`, values)).rejects.toMatchObject({ reasons: [{ key, field }] });
  });

  it("takes a formula that names the modifier, and equal levels", async () => {
    const { gm } = table;
    await configure(gm, "rules:assembly", { formula: "2d10 + @modifier" });
    await configure(gm, "rules:ashen-age", { commonMl: 3, highestMl: 3 });
    expect(JSON.parse(gm.reader.setting("options"))).toMatchObject({
      "rules:assembly": { formula: "2d10 + @modifier" },
      "rules:ashen-age": { commonMl: 3, highestMl: 3 },
    });
  });
});
