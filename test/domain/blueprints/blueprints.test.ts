import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { lister } from "../../../src/queries/catalogue";
import { prospector } from "../../../src/queries/prospects";
import { idFor } from "../../host";
import { BRAM, itemUuid, Rig, STASH, WREN, type Player } from "../../rig";
import {
  actorAt,
  configure,
  countOf,
  finish,
  itemsNamed,
  parts,
  projectOf,
  rule,
  start,
  stockOf,
  wealthOf,
} from "../../rig/steps";
import { freshTable } from "../../rig/table";

const table = freshTable();
const BOW = itemUuid("Marsh Bow");
const INGOT = { uuid: itemUuid("Copper Ingot"), name: "Copper Ingot" };

const save = (blueprint: object, more = {}, key = BOW) =>
  table.gm.do("saveBlueprint", null, { key, blueprint: { name: "Bow", ...blueprint }, ...more });

async function catalogue(player: Player) {
  const env = player.liveEnv();
  const entries = lister(
    env,
    player.me(),
    WREN,
    await player.parts.catalogueItems(env, ["world.chandlery"]),
  )(Infinity).entries;
  const prospect = prospector(env, player.me(), WREN);
  return {
    names: entries.map(({ item }) => item.source.name),
    ready: entries.filter((entry) => prospect(entry).reach === "ready").map(({ item }) => item.source.name),
  };
}

describe("a blueprint", () => {
  it("takes its ingredients, keeps its tools, and gives its yield at the price of them all", async () => {
    const { gm, player1 } = table;
    await save({ tags: ["File"] }, {}, itemUuid("Tinker's Roll"));
    await save({
      yield: 3,
      ingredients: [{ count: 3, any: [{ tag: "silver" }, INGOT] }],
      tools: [{ count: 1, any: [{ tag: "file" }] }],
    });
    const before = wealthOf(gm, WREN);
    await finish(gm, WREN, await start(player1, WREN, "Marsh Bow"));
    expect([countOf(gm, STASH, "Copper Ingot"), countOf(gm, WREN, "Tinker"), countOf(gm, WREN, "Marsh Bow")]).toEqual([
      1, 1, 3,
    ]);
    expect(before - wealthOf(gm, WREN)).toBe(3750);
  });

  it.each([
    [0, 4],
    [1, 2],
  ])("gives ingredients back on cancelling after %i checks: %i", async (checks, back) => {
    const { gm } = table;
    await save({ ingredients: [{ count: 4, any: [INGOT] }] });
    const id = await start(gm, WREN, "Marsh Bow");
    if (checks) await rule(gm, WREN, id, "failure");
    await gm.do("cancel", WREN, { project: id });
    expect(countOf(gm, STASH, "Copper Ingot")).toBe(back);
  });

  it("uses up neither a full bag, which may still be a tool, nor an unidentified item", async () => {
    const { gm, player1 } = table;
    const copies = ["Delver's Pack", "Ring of Embers"].map((name) =>
      gm.globals.game.items.get(idFor(name))!.toObject(),
    );
    const [pack] = await actorAt(gm, BRAM).createEmbeddedDocuments("Item", copies, { keepId: true });
    await pack.update({ "system.currency.gp": 300 });
    const bag = [{ count: 1, any: [{ uuid: itemUuid("Delver's Pack"), name: "Pack" }] }];
    await save({ ingredients: [...bag, { count: 1, any: [{ tag: "mgc" }] }] });
    await expect(start(player1, BRAM, "Marsh Bow")).rejects.toThrow(/Pack \(needs 1, has 0\).*mgc \(needs 1, has 0\)/);
    await save({ tools: bag });
    expect(projectOf(gm, BRAM, await start(player1, BRAM, "Marsh Bow")).status).toBe("active");
  });

  it("keeps half its ingredients after a FuturePath failure, though the bill is odd", async () => {
    const { gm } = table;
    await save({ ruleset: "futurepath", fields: { price: 20 }, ingredients: [{ count: 2, any: [INGOT] }] });
    const id = await start(gm, WREN, "Marsh Bow");
    await rule(gm, WREN, id, "failure");
    await finish(gm, WREN, id);
    expect(countOf(gm, STASH, "Copper Ingot")).toBe(3);
  });

  it("is needed, or must be learned, where the GM says so", async () => {
    const { gm, player1 } = table;
    await save({});
    await configure(gm, "world", { policy: "blueprints" });
    await expect(start(player1, WREN, "Ferry Sword")).rejects.toThrow("has no blueprint");
    await start(player1, WREN, "Marsh Bow");
    await configure(gm, "world", { policy: "learned" });
    await expect(start(player1, WREN, "Marsh Bow")).rejects.toThrow("does not know how");
    await save({}, { learnedBy: [WREN] });
    expect((await catalogue(player1)).names).toEqual(["Marsh Bow"]);
    expect(projectOf(gm, WREN, await start(player1, WREN, "Marsh Bow")).status).toBe("active");
  });

  it("that is wrong is refused by its field", async () => {
    await expect(save({ fields: { rarity: "mythic", wr: -1 } })).rejects.toThrow(/Rarity must be one of.*at least 1/);
  });
});

describe("the catalogue", () => {
  it("lists world and compendium items, but nothing unidentified, unpriced or inside a pack", async () => {
    const { names } = await catalogue(table.player1);
    expect(names).toEqual(expect.arrayContaining(["Boarding Sabre", "Ferry Sword"]));
    expect(names.filter((name) => /Ring|Keepsake|Rope|Bandage/.test(name))).toEqual([]);
  });

  it("says that an item can be made now exactly when a start without buying would be accepted", async () => {
    const { rig, gm, player1 } = table;
    await gm.do("give", WREN, { material: parts(), worth: 12.5 });
    await save({ ingredients: [{ count: 5, any: [INGOT] }] });
    const { names, ready } = await catalogue(player1);
    const accepted = [];
    for (const name of names) {
      const copy = new Rig({ world: rig.server.dump() });
      const [, player] = await copy.seats("gm", "player1");
      const item = gm.globals.game.items.getName(name)?.uuid ?? `Compendium.world.chandlery.Item.${idFor(name)}`;
      if (await player.do("start", WREN, { item }).catch(() => false)) accepted.push(name);
    }
    expect(ready).toEqual(accepted);
    expect([ready.includes("Boarding Sabre"), ready.includes("Marsh Bow")]).toEqual([true, false]);
  });
});

describe("salvage", () => {
  it("gives the house share of the materials, and half of that for a destroyed item", async () => {
    const { gm, player1 } = table;
    await gm.do("editCondition", BRAM, { item: idFor("Ferry Sword"), values: { destroyed: true } });
    await player1.do("salvage", BRAM, { item: idFor("Ferry Sword"), count: 1 });
    expect([stockOf(gm, BRAM), countOf(gm, BRAM, "Ferry Sword")]).toEqual([1.87, 0]);
  });

  it("gives nothing for what was scrounged, and takes no full pack", async () => {
    const { gm, player1 } = table;
    await rule(
      gm,
      WREN,
      await start(gm, WREN, "Ferry Sword", { given: { quality: "improvised" } }),
      "critical-success",
    );
    await finish(gm, WREN, await start(gm, WREN, "Delver's Pack"));
    const salvage = (name: string) => player1.do("salvage", WREN, { item: itemsNamed(gm, WREN, name)[0].id, count: 1 });
    await expect(salvage("Ferry Sword")).rejects.toThrow("would give nothing");
    await expect(salvage("Delver's Pack")).rejects.toThrow("Empty");
  });

  it("gains nothing in any loop of buying, crafting, cancelling and salvaging, even at 100%", async () => {
    const round = fc.record({
      name: fc.constantFrom("Ferry Sword", "Reed Arrows", "Delver's Pack", "Pulse Carbine", "Balanced Dagger"),
      quality: fc.constantFrom("normal", "improvised", "excellent"),
      buyParts: fc.boolean(),
      quantity: fc.integer({ min: 1, max: 50 }),
      total: fc.integer({ min: -10, max: 60 }),
      cancels: fc.boolean(),
    });
    const property = fc.asyncProperty(fc.array(round, { minLength: 1, maxLength: 3 }), async (rounds) => {
      const gm = await new Rig().join("gm");
      await configure(gm, "world", { salvage: 100 });
      const worth = () => wealthOf(gm, WREN) + Math.round(100 * stockOf(gm, WREN));
      const [owned, before] = [actorAt(gm, WREN).items.map(({ id }) => id), worth()];
      for (const { name, quality, buyParts, quantity, total, cancels } of rounds) {
        const given =
          name === "Pulse Carbine"
            ? { hireWorkshop: false }
            : { quality, buyParts, quantity: name === "Reed Arrows" ? quantity : 1 };
        const id = await start(gm, WREN, name, { given: given as never });
        await gm.do("work", WREN, { project: id, ask: projectOf(gm, WREN, id).asks[0].id, entered: { total } });
        if (cancels && projectOf(gm, WREN, id).status === "active") await gm.do("cancel", WREN, { project: id });
        await finish(gm, WREN, id);
        for (const made of actorAt(gm, WREN)
          .items.filter((item) => !owned.includes(item.id))
          .reverse()) {
          await gm
            .do("salvage", WREN, { item: made.id, count: (made.system as any).quantity })
            .catch(() => made.name.match(/Parts|materials/) ?? made.delete());
        }
        expect(worth()).toBeLessThanOrEqual(before);
      }
    });
    await fc.assert(property, { seed: 4, numRuns: 40 });
  });
});

describe.each(["dnd5e", "pf2e", "worldbuilding"] as const)("starter items in %s", (system) => {
  it("are created once, where players see them, and a kit among them is found", async () => {
    const rig = new Rig({ system });
    const [gm, player1] = await rig.seats("gm", "player1");
    const add = () => gm.do("addStarters", null, { rulesets: ["ashen-age", "futurepath", "assembly"] });
    expect([Number(await add()) > 20, await add()]).toEqual([true, 0]);
    const kit = player1.globals.game.items.find(({ name }) => /^chemical kit$/i.test(name))!;
    expect(kit.testUserPermission(player1.globals.game.user, "OBSERVER")).toBe(true);
    await actorAt(player1, WREN).createEmbeddedDocuments("Item", [kit.toObject()]);
    expect(player1.api.jobFor(WREN, itemUuid("Pulse Carbine"), { discipline: "chemical" }).kit).toBe("normal");
    expect(rig.errors).toEqual([]);
  });
});
