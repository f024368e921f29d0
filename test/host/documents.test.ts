import { describe, expect, it } from "vitest";
import { connect, createServer, idFor } from ".";
import { actorOf, itemOf, record, seatsOn, tokenActor } from "./testing";

const WREN = "Wren Tallow";

describe("updates", () => {
  it("merge deeply, split dotted keys and send only the difference", async () => {
    const [player, gm] = await seatsOn(createServer(), "player1", "gm");
    const wren = actorOf(player, WREN);
    await wren.update({ "flags.world": { kept: 1, "Actor.abc": 2 } });
    const seen = record(gm, "updateActor");
    await wren.update({ "flags.world": { kept: 1, added: 3 } });

    expect(actorOf(gm, WREN).flags.world).toEqual({ kept: 1, Actor: { abc: 2 }, added: 3 });
    expect(seen[0]?.args.slice(1)).toEqual([{ _id: wren.id, flags: { world: { added: 3 } } }, {}, idFor("player1")]);
    expect(await wren.update({ "flags.world.kept": 1 })).toBeUndefined();
    expect(player.link.writes).toBe(2);
  });

  it("delete and replace with special keys on v13", async () => {
    const [player] = await seatsOn(createServer(), "player1");
    const wren = actorOf(player, WREN);
    await wren.update({ "flags.world": { a: 1, b: { x: 1 } } });
    await wren.update({ "flags.world.-=a": null, "flags.world.==b": { y: 2 } });
    expect(wren.flags.world).toEqual({ b: { y: 2 } });
    expect(player.globals).not.toHaveProperty("_del");
  });

  it("take only operators on v14", async () => {
    const [player] = await seatsOn(createServer({ generation: 14 }), "player1");
    const { _del, _replace } = player.globals;
    const wren = actorOf(player, WREN);
    await wren.update({ "flags.world": { a: 1, b: { x: 1 } } });
    await wren.update({ "flags.world.a": _del, "flags.world.b": _replace?.({ y: 2 }) });
    expect(wren.flags.world).toEqual({ b: { y: 2 } });
    await expect(wren.update({ "flags.world.-=b": null })).rejects.toThrow("deprecated");
  });

  it("change an actor and its items in one request, with no item hooks", async () => {
    const [player] = await seatsOn(createServer(), "player1");
    const seen = record(player, "updateItem", "updateActor");
    const dagger = itemOf(player, WREN, "Balanced Dagger");
    expect(dagger.system.quantity).toBe(3);
    await actorOf(player, WREN).update({ "system.currency.gp": 1, items: [{ _id: dagger.id, "system.quantity": 7 }] });
    expect(dagger.system.quantity).toBe(7);
    expect(seen.map(({ hook }) => hook)).toEqual(["updateActor"]);
  });
});

describe("creating", () => {
  const nail = { _id: idFor("Nail"), name: "Nail", type: "loot" };

  it("keeps an id only when asked, and refuses it twice", async () => {
    const [player] = await seatsOn(createServer(), "player1");
    const create = (options = {}) => actorOf(player, WREN).createEmbeddedDocuments("Item", [nail], options);
    expect((await create())[0]?.id).not.toBe(nail._id);
    expect((await create({ keepId: true }))[0]?.id).toBe(nail._id);
    await expect(create({ keepId: true })).rejects.toThrow("already exists");
  });

  it("leaves out what a pre-hook vetoes", async () => {
    const [player] = await seatsOn(createServer(), "player1");
    player.globals.Hooks.on("preCreateItem", (item: { name: string }) => item.name !== "Nail");
    const made = await actorOf(player, WREN).createEmbeddedDocuments("Item", [nail, { ...nail, name: "Screw" }]);
    expect(made.map(({ name }) => name)).toEqual(["Screw"]);
  });
});

describe("permissions", () => {
  it("keep a player from what is not theirs", async () => {
    const [player] = await seatsOn(createServer(), "player2");
    const { ChatMessage, Item, game } = player.globals;
    const attempts = [
      actorOf(player, WREN).update({ name: "Mine" }),
      itemOf(player, WREN, "Ember Tonic").delete(),
      actorOf(player, "Isolde Marsh").delete(),
      Item.create({ name: "Nail", type: "loot" }),
      ChatMessage.create({ content: "Forged", author: idFor("gm") }),
      game.time.advance(6),
    ];
    await Promise.all(attempts.map((attempt) => expect(attempt).rejects.toThrow("lacks permission")));
  });

  it("let a GM post for a player, who can then rewrite the card", async () => {
    const [gm, player] = await seatsOn(createServer(), "gm", "player1");
    const card = await gm.globals.ChatMessage.create({ content: "Ruined", author: idFor("player1") });
    await player.globals.game.messages.contents[0]?.update({
      content: '<b onclick="x()">Made</b><script>x()</script>',
    });
    expect(card?.content).toBe("<b>Made</b>");
  });
});

describe("an unlinked token", () => {
  it("changes alone, follows its base otherwise, and survives a dump", async () => {
    const server = createServer();
    const [gm] = await seatsOn(server, "gm");
    const [first, second] = [tokenActor(gm, "Rust Raider A"), tokenActor(gm, "Rust Raider B")];
    const seen = record(gm, "updateActor", "deleteItem");
    await first.update({ "system.currency.gp": 99 });
    await first.items.getName("Ferry Sword")?.delete();
    await actorOf(gm, "Rust Raider").update({ "system.currency": { gp: 5, sp: 6 } });

    expect(seen.map(({ hook }) => hook)).toEqual(["updateActor", "deleteItem", "updateActor"]);
    expect(first.system.currency).toMatchObject({ gp: 99, sp: 6 });
    expect(second.system.currency).toMatchObject({ gp: 5, sp: 6 });
    const later = await connect(createServer({ world: server.dump() }), "gm");
    expect(await later.globals.fromUuid(`${first.uuid}.Item.${idFor("Ferry Sword")}`)).toBeNull();
    expect(await later.globals.fromUuid(`${second.uuid}.Item.${idFor("Ferry Sword")}`)).not.toBeNull();
  });
});

describe("a compendium", () => {
  it("gives index entries until a document is loaded, and is locked", async () => {
    const [{ globals }] = await seatsOn(createServer(), "player1");
    const uuid = `Compendium.world.chandlery.Item.${idFor("Brass Spyglass")}`;
    expect(globals.fromUuidSync(uuid)).not.toHaveProperty("system");
    await globals.game.packs.get("world.chandlery")?.getIndex({ fields: ["system.price"] });
    expect(globals.fromUuidSync(uuid)).toHaveProperty("system", { price: { value: 200, denomination: "gp" } });
    const spyglass = await globals.fromUuid(uuid);
    expect(spyglass?.uuid).toBe(uuid);
    await expect(spyglass?.update({ name: "Mine" })).rejects.toThrow("locked");
  });
});

it("throws for unknown members, language keys and templates", async () => {
  const [player] = await seatsOn(createServer(), "player1");
  const { game, foundry } = player.globals;
  for (const target of [game, foundry.utils, actorOf(player, WREN)]) {
    expect((): unknown => Reflect.get(target, "nonsense")).toThrow('no "nonsense"');
  }
  expect(() => game.i18n.localize("MAKE.Missing")).toThrow("missing");
  await expect(foundry.applications.handlebars.renderTemplate("modules/make-and-mend/no.hbs", {})).rejects.toThrow();
});
