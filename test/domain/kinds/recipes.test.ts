import { beforeEach, describe, expect, it } from "vitest";
import { toCsv, toJson } from "../../../src/domain/exchange/files";
import { listedBlueprints } from "../../../src/domain/exchange/stored";
import { localeOf } from "../../../src/domain/typing/fields";
import { ISOLDE, Rig, WREN, type Player } from "../../rig";
import { cookbook, entry, formula, hand, importText } from "../../rig/recipes";
import { screenOf } from "../../rig/screen";
import {
  cardsOf,
  configure,
  countOf,
  itemsNamed,
  projectOf,
  rule,
  stockOf,
  undo,
  wealthOf,
  work,
} from "../../rig/steps";

let rig: Rig;
let gm: Player;
let player1: Player;
let player2: Player;

beforeEach(async () => {
  rig = new Rig();
  [gm, player1, player2] = await rig.seats("gm", "player1", "player2");
  await cookbook(rig, gm);
  return () => expect(rig.errors).toEqual([]);
});

const counts = (...names: string[]) => names.map((name) => countOf(gm, WREN, name));
const craft = (name: string, choices = {}, who = player1, actor = WREN) =>
  rig.clock.settle(who.api.craft(actor, entry(gm, name), choices));
const revise = async (text: string) => expect((await importText(rig, gm, text)).bad).toEqual([]);

describe("the Recipe ruleset", () => {
  it("makes an order in one step, with its by-products, and undoes it in one", async () => {
    await hand(gm, { Ore: 5, Coal: 2 });
    expect((await craft("Iron Bar", { quantity: 2 })).status).toBe("finished");
    expect(counts("Ore", "Coal", "Iron Bar", "Slag")).toEqual([1, 0, 4, 2]);
    expect(cardsOf(gm).at(-1)).toContain("Wren Tallow gives 4 × Ore, 2 × Coal.");
    await undo(gm, WREN);
    expect(counts("Ore", "Coal", "Iron Bar", "Slag")).toEqual([5, 2, 0, 0]);
  });

  it("refuses an item with no blueprint, asks the GM for one made of nothing, and finishes it on approval", async () => {
    await expect(craft("Ferry Sword")).rejects.toThrow("It has no blueprint");
    const { id, status } = await craft("Ore");
    expect(status).toBe("awaiting-approval");
    await rig.clock.settle(gm.api.approve(WREN, id));
    expect(counts("Ore")).toEqual([1]);
  });

  it.each([
    ["failure", [2, 0, 1, 0], 500],
    ["success", [0, 1, 0, 0], 1000],
    ["critical-success", [0, 1, 0, 1], 1000],
  ])("gives what the blueprint says on a %s", async (outcome, expected, cost) => {
    await hand(gm, { Sage: 4 });
    const before = wealthOf(gm, WREN);
    await rule(gm, WREN, (await craft("Elixir")).id, outcome);
    expect([counts("Sage", "Elixir", "Slag", "Tea"), before - wealthOf(gm, WREN)]).toEqual([expected, cost]);
  });

  it("counts single herbs together in what comes back, and stacks what it makes", async () => {
    for (let herb = 0; herb < 4; herb++) await hand(gm, { Sage: 1 });
    await rule(gm, WREN, (await craft("Elixir")).id, "failure");
    expect(cardsOf(gm).at(-1)).toMatch(/gets 5 gp, 2 × Sage, Slag\..*Lost: 5 gp, 2 × Sage\./s);
    await hand(gm, { Sage: 2 });
    for (let pot = 0; pot < 2; pot++) await craft("Tea");
    expect([itemsNamed(gm, WREN, "Tea").length, counts("Tea", "Sage")]).toEqual([1, [2, 0]]);
  });

  it("leaves artisans to make what has no recipe, and the GM to be asked about trade goods", async () => {
    const place = await rig.clock.settle(
      gm.api.savePlace({ name: "Town", artisans: [{ id: "smith", name: "Smith" }] }),
    );
    await gm.do("goTo", null, { place: place.id });
    for (const name of ["Ferry Sword", "Copper Ingot"])
      await player1.do("commission", WREN, { item: entry(gm, name), artisan: "smith" });
    expect(gm.api.projects(WREN).map(({ status }) => status)).toEqual(["active", "awaiting-approval"]);
  });

  it("puts a better product in the product's place", async () => {
    await revise("name,outputs\nElixir,2 x Saffron (critical-instead)");
    await hand(gm, { Sage: 4 });
    await rule(gm, WREN, (await craft("Elixir")).id, "critical-success");
    expect(counts("Elixir", "Saffron")).toEqual([0, 2]);
  });

  it("gives all back when cancelled before any work, and half after", async () => {
    await revise("name,dc\nElixir,");
    await hand(gm, { Sage: 4 });
    await player1.do("cancel", WREN, { project: (await craft("Elixir")).id });
    expect(counts("Sage")).toEqual([4]);
    const { id } = await craft("Elixir");
    await work(player1, WREN, id, { minutes: 30 });
    await player1.do("cancel", WREN, { project: id });
    expect(counts("Sage")).toEqual([2]);
  });

  it("lists recipes to players who cannot see their items, and not what is only tagged", async () => {
    await gm.globals.fromUuidSync(entry(gm, "Steel Helm")).update({ "ownership.default": 0 });
    const shown = await (await screenOf(rig, player1)).look((all) => all.openWorkshop(WREN), "Make", "Craftable");
    expect(["Steel Helm", "Tea (Strong)", ">Saffron<", ">Ferry Sword<"].map((name) => shown.includes(name))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });
});

describe("ingredients under another ruleset", () => {
  beforeEach(async () => {
    await configure(gm, "world", { ruleset: "ashen-age" });
    await revise("name,ingredients,outputs\nFerry Sword,4 x Ore,1 x Slag (failure)");
    await hand(gm, { Ore: 4 });
  });
  const bill = () => gm.api.quote(gm.api.jobFor(WREN, entry(gm, "Ferry Sword"))).materials;

  it("add to the bill unless the blueprint says that they replace it", async () => {
    expect(bill()).toBeGreaterThan(0);
    await revise("name,replacesBill\nFerry Sword,yes");
    expect(bill()).toBe(0);
    const before = wealthOf(gm, WREN);
    const { id } = await craft("Ferry Sword");
    expect([counts("Ore"), wealthOf(gm, WREN)]).toEqual([[0], before]);
    await rule(gm, WREN, id, "failure");
    await player1.do("cancel", WREN, { project: id });
    expect(counts("Ore", "Slag")).toEqual([2, 0]);
  });

  it("leave the product of failure when the work is ruined", async () => {
    const { id } = await craft("Ferry Sword", { buyMissing: true });
    while (projectOf(gm, WREN, id).status === "active") await rule(gm, WREN, id, "critical-failure");
    expect([projectOf(gm, WREN, id).status, counts("Slag")]).toEqual(["ruined", [1]]);
  });
});

describe("an ingredient by tag", () => {
  beforeEach(() => hand(gm, { Saffron: 2, Sage: 3 }));

  it("is the cheapest unless the player picks another", async () => {
    await craft("Tea");
    expect(counts("Saffron", "Sage")).toEqual([2, 1]);
    await craft("Tea", { use: itemsNamed(gm, WREN, "Saffron") });
    expect(counts("Saffron", "Sage")).toEqual([0, 1]);
  });
});

describe("several blueprints", () => {
  beforeEach(() => hand(gm, { Saffron: 1, Sage: 2 }));

  it("are chosen by label in any letter case, and otherwise the first is used", async () => {
    await craft("Tea", { blueprint: " strong" });
    expect(counts("Tea", "Saffron", "Sage")).toEqual([3, 0, 2]);
    await craft("Tea");
    expect(counts("Tea", "Sage")).toEqual([4, 0]);
  });

  it("keep a hidden one from a player, as if it did not exist", async () => {
    await revise("name,blueprint,hidden\nTea,Strong,yes");
    for (const blueprint of ["Strong", "Weak"]) {
      await expect(craft("Tea", { blueprint })).rejects.toThrow(
        `knows no blueprint of Tea that is called “${blueprint}”`,
      );
    }
    expect(
      await (await screenOf(rig, player1)).look((all) => all.openCraft({ item: entry(gm, "Tea") }, WREN)),
    ).not.toContain("Strong");
  });

  it.each([
    ["hidden", () => revise("name,hidden\nTea,yes")],
    ["deleted", () => gm.do("saveBlueprint", null, { key: entry(gm, "Tea"), blueprint: null })],
  ])("fall to the second when the first is %s", async (_how, remove) => {
    await remove();
    await craft("Tea");
    expect(counts("Tea", "Saffron")).toEqual([3, 0]);
  });

  it("do not lend their yield to the salvage of materials", async () => {
    await configure(gm, "world", { ruleset: "ashen-age", policy: "learned" });
    await revise("name,blueprint,yield\nFerry Sword,,1\nFerry Sword,By the dozen,12");
    await gm.do("saveBlueprint", null, { key: `${entry(gm, "Ferry Sword")}#2`, learn: [WREN] });
    await hand(gm, { "Ferry Sword": 1 });
    const stock = stockOf(gm, WREN);
    await rig.clock.settle(player1.api.salvage(itemsNamed(player1, WREN, "Ferry Sword")[0]));
    expect(stockOf(gm, WREN) - stock).toBe(15 / 4);
  });

  it("refuse a label twice, a second without one, and more than twenty", async () => {
    const save = (label: string) =>
      gm.do("saveBlueprint", null, { key: `${entry(gm, "Tea")}#3`, blueprint: { name: "Tea", label } });
    await expect(save("STRONG")).rejects.toThrow("another blueprint called");
    await expect(save("")).rejects.toThrow("Give this blueprint a name");
    const rows = Array.from({ length: 20 }, (_, number) => `Tea,Blend ${number}`);
    const { imported, bad } = await importText(rig, gm, ["name,blueprint", ...rows, "Tea,blend 0"].join("\n"));
    expect([imported, bad.map(({ line }) => line)]).toEqual([18, [20, 21, 22]]);
  });
});

describe("listed salvage", () => {
  const salvage = (name: string, count: number) =>
    rig.clock.settle(player1.api.salvage(itemsNamed(player1, WREN, name)[0], count));

  it("takes the place of materials, and is counted for the whole yield", async () => {
    await revise("name,outputs\nRivet,1 x Iron Bar (salvage)");
    await hand(gm, { "Steel Helm": 1, Rivet: 7 });
    const stock = stockOf(gm, WREN);
    await salvage("Steel Helm", 1);
    await expect(salvage("Rivet", 3)).rejects.toThrow("would give nothing");
    await salvage("Rivet", 4);
    expect([counts("Steel Helm", "Ore", "Rivet", "Iron Bar"), stockOf(gm, WREN)]).toEqual([[0, 2, 3, 1], stock]);
  });

  it("loses nothing when what it lists has been deleted, or when nothing is listed", async () => {
    await hand(gm, { "Steel Helm": 1, Tea: 1 });
    await gm.globals.fromUuidSync(entry(gm, "Ore")).delete();
    await expect(salvage("Steel Helm", 1)).rejects.toThrow("no longer exists");
    await expect(salvage("Tea", 1)).rejects.toThrow("The GM can list");
    expect(counts("Steel Helm", "Tea")).toEqual([1, 1]);
  });
});

describe("a formula", () => {
  const learn = (who: Player, actor: string) =>
    rig.clock.settle(who.api.learn(actor, itemsNamed(who, actor, "Old Notes")[0]));

  it("teaches its holder, is kept, and tells the table no more than that", async () => {
    const notes = await formula(gm, ["Elixir", "Rivet"]);
    await hand(gm, { Sage: 4 });
    await expect(craft("Elixir")).rejects.toThrow("does not know how");
    await notes.update({ name: "Old Notes, dog-eared" });
    await learn(player1, WREN);
    expect((await craft("Elixir")).status).toBe("active");
    await expect(learn(player1, WREN)).rejects.toThrow("already knows everything");
    await expect(craft("Elixir", {}, player2, ISOLDE)).rejects.toThrow("does not know how");

    const [own, other] = [await (await screenOf(rig, player1)).chat(), await (await screenOf(rig, player2)).chat()];
    expect(own).toMatch(/Can now make: .*Elixir/);
    expect(other).toContain("learned 2 blueprints");
    expect(other).not.toMatch(/Elixir|Rivet|Old Notes|\{text\}/);
    expect(counts("Old Notes")).toEqual([1]);
  });

  it("is sold like anything else, and still teaches once its world item is gone", async () => {
    const merchant = (await gm.globals.Actor.create({ name: "Bookseller", type: "npc" })).uuid;
    const { uuid } = await formula(gm, ["Tea"], merchant);
    await gm.globals.fromUuidSync(entry(gm, "Old Notes")).delete();
    await gm.do("goTo", null, {
      place: await gm.do("savePlace", null, { name: "Town", merchants: [{ actor: merchant, name: "" }] }),
    });
    await player2.do("buyFromMerchant", ISOLDE, { ware: uuid, count: 1 });
    await learn(player2, ISOLDE);
    const shown = await (await screenOf(rig, player2)).look((all) => all.openWorkshop(ISOLDE), "Make", "Craftable");
    expect(shown).toMatch(/Tea<\/span>(?:(?!<\/li>).)*Known/s);
  });

  it("is not crafted, and is learned only by whoever carries it", async () => {
    const notes = await formula(gm, ["Tea"]);
    await expect(craft("Old Notes", {}, gm)).rejects.toThrow("is a formula");
    await expect(rig.clock.settle(gm.api.learn(ISOLDE, notes))).rejects.toThrow("must carry");
    await expect(player2.do("learn", WREN, { item: notes.id })).rejects.toThrow();
    await gm.do("saveBlueprint", null, { key: entry(gm, "Tea"), blueprint: null });
    await expect(learn(player1, WREN)).rejects.toThrow("teaches nothing");
  });
});

describe.each([
  ["CSV", (seat: Player) => toCsv(listedBlueprints(seat.liveEnv()), localeOf(seat.liveEnv()))],
  ["JSON", (seat: Player) => toJson(listedBlueprints(seat.liveEnv()))],
])("a %s export", (_kind, exported) => {
  it("changes nothing in its own world, and gives another the same recipes and formulas", async () => {
    await revise("name,replacesBill,formulas\nTea,yes,Herbal\nElixir,,herbal; Alchemist's Scrap; Alchemist’s scrap");
    await gm.do("makeFormula", null, { keys: [entry(gm, "Rivet")], name: "Herbal" });
    const file = exported(gm);
    expect(await importText(rig, gm, file)).toMatchObject({ imported: 0, bad: [] });

    const other = new Rig({ seed: 99 });
    const [otherGM] = await other.seats("gm");
    await configure(otherGM, "world", { ruleset: "recipe" });
    expect(await importText(other, otherGM, file)).toMatchObject({ imported: 12, bad: [] });
    const bare = (text: string) => text.replace(/Item\.\w+/g, "").replace(/,\s*"type": "\w+"/g, "");
    expect(bare(exported(otherGM))).toBe(bare(file));
    expect(otherGM.globals.game.items.filter(({ name }) => /herbal|scrap/i.test(name))).toHaveLength(3);
    await hand(otherGM, { Herbal: 1 });
    await other.clock.settle(otherGM.api.learn(WREN, itemsNamed(otherGM, WREN, "Herbal")[0]));
    expect(cardsOf(otherGM).join()).toContain("learned 2 blueprints");
  });
});
