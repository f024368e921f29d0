import { describe, expect, it } from "vitest";
import { idFor } from "../../host";
import { BRAM, ISOLDE, itemUuid, ODO, STASH, WREN } from "../../rig";
import {
  actorAt,
  asSeen,
  cardsOf,
  configure,
  countOf,
  d6,
  finish,
  itemsNamed,
  parts,
  projectOf,
  rule,
  start,
  stockOf,
  wealthOf,
  work,
} from "../../rig/steps";
import { freshTable } from "../../rig/table";

const table = freshTable();

describe("making an item", () => {
  it("costs half the price and gives the whole item, marked with its maker", async () => {
    const { gm, player1 } = table;
    const before = wealthOf(gm, BRAM);
    const id = await start(player1, BRAM, "Ember Tonic", { given: { quantity: 2 } });
    expect(before - wealthOf(gm, BRAM)).toBe(5000);
    gm.scriptDice(...d6(3, 3, 3));
    await work(player1, BRAM, id);
    const [made] = itemsNamed(gm, BRAM, "Ember Tonic");
    const source = gm.globals.game.items.getName("Ember Tonic")!._source;
    expect(made._source).toMatchObject({
      effects: source.effects,
      system: { ...(source.system as object), quantity: 2 },
    });
    expect(gm.api.condition(made)).toMatchObject({ built: "normal", current: "normal", maker: "Bram Ironwood" });
    expect(projectOf(gm, BRAM, id).status).toBe("finished");
  });

  it.each([
    ["Delver's Pack", "Item", "Tallow Candle", 5],
    ["Medic's Satchel", "Compendium.world.chandlery.Item", "Linen Bandage", 4],
  ])("fills a %s with its contents", async (name, where, content, count) => {
    const { gm } = table;
    await finish(gm, WREN, await start(gm, WREN, null, { item: `${where}.${idFor(name)}` }));
    const [[pack], [inside]] = [itemsNamed(gm, WREN, name), itemsNamed(gm, WREN, content)];
    expect(inside._source.system).toMatchObject({ container: pack.id, quantity: count });
  });

  it("names and prices the product by its quality", async () => {
    const { gm } = table;
    await rule(gm, WREN, await start(gm, WREN, "Ferry Sword", { given: { quality: "excellent" } }), "critical-success");
    await rule(
      gm,
      WREN,
      await start(gm, WREN, "Marsh Bow", { given: { quality: "improvised", buyParts: true } }),
      "success",
    );
    expect(itemsNamed(gm, WREN, "Ferry Sword")[0].name).toBe("Ferry Sword (Masterwork)");
    const { world, system } = gm.liveEnv();
    const bow = world.actor(WREN)!.items.find(({ name }) => name === "Marsh Bow (Improvised)")!;
    expect(system.facts(bow)?.price).toBe(6.25);
    expect(gm.api.jobFor(WREN, bow.uuid).price).toBe(25);
  });

  it("puts a typed price on the product", async () => {
    const { gm } = table;
    await finish(gm, WREN, await start(gm, WREN, "Odd Keepsake", { given: { price: 100 } }));
    expect(itemsNamed(gm, WREN, "Odd Keepsake")[0]._source.system).toMatchObject({
      price: { value: 100, denomination: "gp" },
    });
  });

  it("loses everything on a critical failure, and tells the GM of a dangerous item", async () => {
    const { gm } = table;
    const id = await start(gm, BRAM, "Ember Tonic", { given: { dangerous: true } });
    await rule(gm, BRAM, id, "critical-failure");
    expect([projectOf(gm, BRAM, id).status, stockOf(gm, BRAM), countOf(gm, BRAM, "Ember Tonic")]).toEqual([
      "ruined",
      0,
      0,
    ]);
    const last = gm.globals.game.messages.contents.at(-1)!;
    expect([last.content, last.whisper]).toEqual([
      expect.stringContaining("complication"),
      [idFor("gm"), idFor("gm2")],
    ]);
  });

  it("uses the lowest ML that serves, and gives back the kind that it took", async () => {
    const { gm } = table;
    for (const grade of [1, 2, 3]) await gm.do("give", WREN, { material: parts(grade), worth: 5 });
    const held = () => gm.api.materials(WREN).map(({ grade, value }) => [grade, value]);
    const id = await start(gm, WREN, "Ferry Sword", { given: { ml: 2 } });
    expect(held()).toEqual([
      [1, 5],
      [3, 2.5],
    ]);
    await gm.do("cancel", WREN, { project: id });
    expect(held()).toEqual([
      [1, 5],
      [2, 5],
      [3, 5],
    ]);
  });

  it("is untouched by a change to its source or to the settings", async () => {
    const { gm } = table;
    const id = await start(gm, WREN, "Ferry Sword");
    await gm.globals.game.items.getName("Ferry Sword")!.delete();
    await configure(gm, "rules:ashen-age", { dieFaces: 20 });
    gm.scriptDice(...d6(3, 3, 3));
    await work(gm, WREN, id);
    expect(countOf(gm, WREN, "Ferry Sword")).toBe(1);
  });

  it("works until done on one card, with as many writes for 500 checks as for 5", async () => {
    const { gm } = table;
    await gm.do("give", WREN, { material: parts(), worth: 30_000 });
    const writes = [];
    for (const price of [500, 50_000]) {
      const id = await start(gm, WREN, "Ferry Sword", { given: { price } });
      const [before, cards] = [gm.link.writes, cardsOf(gm).length];
      gm.globals.CONFIG.Dice.randomUniform = () => 0.6;
      await work(gm, WREN, id, { checks: 10_000 });
      expect([projectOf(gm, WREN, id).checks, cardsOf(gm).length - cards]).toEqual([price / 100, 1]);
      writes.push(gm.link.writes - before);
    }
    expect(writes[1]).toBe(writes[0]);
  });
});

describe("a refusal", () => {
  it.each([
    ["too few parts", WREN, "Ferry Sword", { buyMissing: false }, /Not enough Parts.*7 gp 5 sp is missing/],
    ["a negative quantity", WREN, "Reed Arrows", { given: { quantity: -2 } }, /Quantity must be at least 1/],
    ["a fractional quantity", WREN, "Reed Arrows", { given: { quantity: 2.5 } }, /Quantity must be a whole number/],
    ["a deleted source", WREN, "No Such Thing", {}, /does not exist, has been deleted/],
    ["another's actor", ISOLDE, "Ferry Sword", {}, /You do not own Isolde Marsh/],
    ["no price", WREN, "Odd Keepsake", {}, /no price/],
    ["an unknown choice", WREN, "Ferry Sword", { given: { speed: "fast" } }, /no choice called “speed”/],
    ["an unidentified item", WREN, "Ring of Embers", {}, /^Sooty Ring must be identified first.$/],
    ["parts that are not sold", WREN, "Ferry Sword", { given: { ml: 3 } }, /Not enough Parts \(ML 3\).*ML/],
    [
      "every want at once",
      BRAM,
      "Pulse Carbine",
      { given: { masterwork: 3, discipline: "chemical" } },
      /rank.*kit.*Not enough.*cannot pay/is,
    ],
  ])("for %s names the cause and writes nothing", async (_name, actor, item, jobInput, message) => {
    const { rig, player1 } = table;
    const before = rig.server.dump();
    await expect(start(player1, actor, item, jobInput)).rejects.toThrow(message);
    expect(rig.server.dump()).toEqual(before);
  });

  it("for what is no thing comes from its quote, and from starting it", async () => {
    const { gm } = table;
    const fist = (await gm.globals.Item.create({
      name: "Fist",
      type: "weapon",
      system: { type: { value: "natural" } },
    }))!;
    expect(gm.api.quote(gm.api.jobFor(WREN, fist))).toMatchObject({
      ok: false,
      reasons: [{ key: "rules.needsPrice" }],
    });
    await expect(start(gm, WREN, null, { item: fist.uuid })).rejects.toThrow("Fist is not a physical item");
  });

  it("stops work in combat, unless the GM overrules and the card says so", async () => {
    const { gm, player1 } = table;
    const id = await start(player1, WREN, "Clockwork Pistol");
    await gm.globals.game.combats.contents[0].startCombat();
    await expect(work(player1, WREN, id)).rejects.toThrow("Wren Tallow is in combat");
    await expect(start(player1, WREN, "Ferry Sword")).rejects.toThrow("in combat");
    await expect(work(player1, WREN, id, { overrule: true })).rejects.toThrow("Only a GM");
    await work(gm, WREN, id, { overrule: true });
    expect(cardsOf(gm).at(-1)).toContain("The GM overruled: Wren Tallow is in combat");
  });
});

describe("the market", () => {
  it("marks parts up above Common ML and does not sell them above Highest", async () => {
    const { gm, player1 } = table;
    await configure(gm, "rules:ashen-age", { commonMl: 2, highestMl: 4 });
    const before = wealthOf(gm, WREN);
    await player1.do("buy", WREN, { material: parts(4), worth: 10 });
    expect([before - wealthOf(gm, WREN), stockOf(gm, WREN)]).toEqual([1500, 10]);
    await expect(player1.do("buy", WREN, { material: parts(5), worth: 10 })).rejects.toThrow("above the Highest ML");
  });

  it("keeps whole units in one stack and the rest as a stack of one", async () => {
    const { gm, player1 } = table;
    for (const worth of [2.75, 1.5]) await player1.do("buy", WREN, { material: parts(), worth });
    expect(itemsNamed(gm, WREN, "Parts").map(({ system }) => system)).toMatchObject([{ quantity: 4 }, { quantity: 1 }]);
    expect(stockOf(gm, WREN)).toBe(4.25);
  });

  it("buys all that the shopping list lacks, counting each part once", async () => {
    const { gm, player1 } = table;
    await gm.do("give", WREN, { material: parts(), worth: 10 });
    for (const name of ["Ferry Sword", "Marsh Bow", "Pulse Carbine"])
      await player1.do("addToShoppingList", WREN, { item: itemUuid(name) });
    await player1.do("buyAll", WREN, {});
    expect(gm.api.materials(WREN).map(({ kind, value }) => [kind, value])).toEqual([
      ["parts", 20],
      ["mechanical", 150],
    ]);
    await expect(player1.do("buyAll", WREN, {})).rejects.toThrow("nothing to buy");
  });
});

describe("a request", () => {
  it.each([
    ["a magic item", "Lantern of Tides", {}],
    ["a trade good", "Copper Ingot", {}],
    ["dear scrounging", "Riveted Mail", { given: { quality: "improvised" } }],
    ["a changed price", "Ferry Sword", { given: { price: 1 } }],
    ["a changed skill", "Ferry Sword", { given: { skills: [{ name: "Smithing", target: 18 }] } }],
    ["a claimed workshop", "Ferry Sword", { given: { workshop: true } }],
    ["another ruleset", "Ferry Sword", { ruleset: "futurepath" }],
  ])("for %s takes nothing until the GM agrees, who needs none", async (_name, item, jobInput) => {
    const { gm, player1 } = table;
    const before = wealthOf(gm, WREN);
    const id = await start(player1, WREN, item, jobInput);
    expect([projectOf(gm, WREN, id).status, wealthOf(gm, WREN)]).toEqual(["awaiting-approval", before]);
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    expect(projectOf(gm, WREN, id).status).toBe("active");
    expect(projectOf(gm, ODO, await start(gm, ODO, item, jobInput)).status).toBe("active");
  });

  it.each([
    ["a common potion", "Ember Tonic", {}],
    ["cheap scrounging", "Marsh Bow", { given: { quality: "improvised" } }],
    ["a figure typed as it already is", "Ferry Sword", { given: { price: 15, pace: "slow" } }],
  ])("is not needed for %s", async (_name, item, jobInput) => {
    expect(projectOf(table.gm, WREN, await start(table.player1, WREN, item, jobInput)).status).toBe("active");
  });

  it("is not needed again for an item that is always allowed, unless a figure is changed", async () => {
    const { gm, player1 } = table;
    await gm.do("approve", WREN, { ...asSeen(gm, WREN, await start(player1, WREN, "Copper Ingot")), always: true });
    const ids = [
      await start(player1, WREN, "Copper Ingot"),
      await start(player1, WREN, "Copper Ingot", { given: { price: 1 } }),
    ];
    expect(ids.map((id) => projectOf(gm, WREN, id).status)).toEqual(["active", "awaiting-approval"]);
  });

  it("is needed for a player's own item once its price differs from its source's", async () => {
    const { gm, player1 } = table;
    const own = async () =>
      projectOf(gm, BRAM, await start(player1, BRAM, null, { item: itemUuid("Ferry Sword", BRAM) })).status;
    expect(await own()).toBe("active");
    await itemsNamed(player1, BRAM, "Ferry Sword")[0].update({ "system.price.value": 1 });
    expect(await own()).toBe("awaiting-approval");
  });

  it("is needed for a container that the GM has filled with loot, and not for a plain pack", async () => {
    const { gm, player1 } = table;
    const status = async () => projectOf(gm, WREN, await start(player1, WREN, "Delver's Pack")).status;
    expect(await status()).toBe("active");
    await gm.globals.game.items.getName("Riveted Mail")!.update({ "system.container": idFor("Delver's Pack") });
    expect([await status(), cardsOf(gm).at(-1)]).toEqual([
      "awaiting-approval",
      expect.stringContaining("contents are worth 76 gp"),
    ]);
  });

  it("is needed once for numbers that a player typed on their crafter", async () => {
    const { gm, player1 } = table;
    await player1.do("setCrafter", WREN, { profiles: { "ashen-age": { ownWorkshop: true } } });
    await gm.do("approve", WREN, asSeen(gm, WREN, await start(player1, WREN, "Ferry Sword")));
    expect(projectOf(gm, WREN, await start(player1, WREN, "Ferry Sword"))).toMatchObject({
      status: "active",
      job: { workshop: true },
    });
  });

  it("cannot be slipped past by typing numbers after the start, or after the GM has seen them", async () => {
    const { gm, player1 } = table;
    const type = (target: number) => player1.do("setCrafter", WREN, { skills: [{ name: "Tinker's Tools", target }] });
    await type(12);
    const id = await start(player1, WREN, "Clockwork Pistol");
    expect(cardsOf(gm).at(-1)).toMatch(/Tools: 12,/);
    await type(99);
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    await player1.do("amend", WREN, { project: id, crew: [] });
    expect(projectOf(gm, WREN, id).job.skills).toMatchObject([{ target: 12 }]);
    expect(projectOf(gm, WREN, await start(player1, WREN, "Ferry Sword")).status).toBe("awaiting-approval");
  });

  it("is needed for an outcome that a player enters", async () => {
    const { gm, player1 } = table;
    const id = await start(player1, WREN, "Ferry Sword");
    await work(player1, WREN, id, { entered: { total: 5 } });
    expect(countOf(gm, WREN, "Ferry Sword")).toBe(0);
    await gm.do("approve", WREN, asSeen(gm, WREN, id));
    expect(countOf(gm, WREN, "Ferry Sword")).toBe(1);
  });
});

describe("a crew", () => {
  it("starts once another's character agrees, and each rolls their own share", async () => {
    const { gm, player1, player2 } = table;
    const id = await start(player1, WREN, "Clockwork Pistol", { crew: [{ uuid: ISOLDE, role: "share" }] });
    await expect(player1.do("consent", WREN, { project: id, member: ISOLDE, agree: true })).rejects.toThrow(
      "You do not own Isolde",
    );
    await player2.do("consent", WREN, { project: id, member: ISOLDE, agree: true });
    await expect(work(player1, WREN, id, { who: 1 })).rejects.toThrow("Someone else must answer");
    gm.scriptDice(...d6(3, 3, 3));
    await work(player2, WREN, id);
    expect(cardsOf(gm).at(-1)).toMatch(/Isolde Marsh: .*9 Success/);
  });

  it("goes on without a helper who declines or is deleted", async () => {
    const { gm, player1, player2 } = table;
    const id = await start(player1, WREN, "Clockwork Pistol", {
      crew: [{ uuid: ISOLDE }, { uuid: BRAM }],
      given: { helpers: 2 },
    });
    await player2.do("consent", WREN, { project: id, member: ISOLDE, agree: false });
    expect(projectOf(gm, WREN, id)).toMatchObject({ status: "awaiting-approval", job: { helpers: 1 } });
    await player1.do("proceed", WREN, { project: id });
    await actorAt(gm, BRAM).delete();
    gm.scriptDice(...d6(3, 3, 3));
    await work(player1, WREN, id);
    expect(projectOf(gm, WREN, id)).toMatchObject({ checks: 1, job: { helpers: 0 } });
    expect(cardsOf(gm).at(-1)).toContain("Bram Ironwood has left the project");
  });

  it("can answer while the lead is short, who starts once they can", async () => {
    const { gm, player1, player2 } = table;
    const id = await start(player1, WREN, "Clockwork Pistol", { crew: [{ uuid: ISOLDE }] });
    await player1.do("fund", WREN, { worth: 450, out: true });
    await player2.do("consent", WREN, { project: id, member: ISOLDE, agree: true });
    expect([projectOf(gm, WREN, id).status, cardsOf(gm).at(-1)]).toEqual([
      "awaiting-approval",
      expect.stringContaining("cannot pay"),
    ]);
    await player1.do("fund", WREN, { worth: 450 });
    await player1.do("proceed", WREN, { project: id });
    expect(projectOf(gm, WREN, id)).toMatchObject({ status: "active", job: { helpers: 1 } });
  });

  it("names a skill and takes each one's own number for it", async () => {
    const { gm } = table;
    await gm.do("setCrafter", WREN, { skills: [{ name: "Chemistry", target: 12 }] });
    const skills = [
      { name: "chemistry", target: null },
      { name: "Tinker's Tools", target: null },
    ];
    await gm.do("saveBlueprint", null, {
      key: itemUuid("Clockwork Pistol"),
      blueprint: { name: "", fields: { skills } },
    });
    const job = gm.api.jobFor(WREN, itemUuid("Clockwork Pistol"));
    expect([(job.skills as { target: number }[]).map(({ target }) => target), gm.api.quote(job)]).toMatchObject([
      [12, 15],
      { checks: 4 },
    ]);
  });

  it("delivers to the stash when asked", async () => {
    const { gm, player1 } = table;
    await finish(gm, WREN, await start(player1, WREN, "Ferry Sword", { toStash: true }));
    expect([countOf(gm, STASH, "Ferry Sword"), countOf(gm, WREN, "Ferry Sword")]).toEqual([1, 0]);
  });
});
