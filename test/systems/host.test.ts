import { afterEach, describe, expect, it, vi } from "vitest";
import type { ItemSource } from "../../src/core/item-source";
import { isRecord } from "../../src/core/json";
import { valueAt } from "../../src/core/paths";
import { useSystem } from "../../src/foundry/system";
import type { Scratch } from "../../src/model/ports/adapter";
import type { ActorData } from "../../src/model/ports/world";
import { adapterFor } from "../../src/systems";
import { createServer, type HostActor, type SystemId } from "../host";
import { actorOf, itemOf, seatsOn, tokenActor } from "../host/testing";
import { recorder } from "./documents";

const WREN = "Wren Tallow";
const UNSET = {};

afterEach(() => vi.unstubAllGlobals());

/** The adapter listens in the GM's first tab. */
async function sit(system: SystemId) {
  const [gm, secondTab] = await seatsOn(createServer({ system }), "gm", "gm");
  for (const [name, value] of Object.entries(gm.globals)) vi.stubGlobal(name, value);
  const adapter = adapterFor(system, () => UNSET);
  const { listener, ...record } = recorder();
  await adapter.watchCombat?.(listener);
  return { gm, secondTab, adapter, ...record };
}

function dataOf({ uuid, name, type, _source, system, items }: HostActor): ActorData {
  const carried = items.map((item) => ({
    uuid: item.uuid,
    actor: uuid,
    source: item._source as ItemSource,
    prepared: item.system,
  }));
  return { uuid, name, img: "", type, source: _source, prepared: system, items: carried };
}

describe.each(["dnd5e", "pf2e", "worldbuilding"] as const)("in %s", (system) => {
  it("passes its checks", async () => {
    const { gm, adapter } = await sit(system);
    const scratch: Scratch = {
      actor: async (items = []) =>
        dataOf((await gm.globals.Actor.implementation.create({ name: "Scratch", type: "character", items }))!),
    };
    useSystem(() => adapter);
    const checks = await adapter.checks!();
    expect(checks.length).toBeGreaterThan(0);
    for (const check of checks) await check.run(scratch);
  });

  it("asks an index for no field together with a part of it", async () => {
    const fields = (await sit(system)).adapter.indexFields();
    expect(fields.filter((field) => fields.some((whole) => field.startsWith(`${whole}.`)))).toEqual([]);
  });

  it("reads what a hero carries", async () => {
    const { gm, adapter } = await sit(system);
    const wren = dataOf(actorOf(gm, WREN));
    const pistol = wren.items.find(({ source }) => source.name === "Clockwork Pistol")!;
    expect(adapter.facts(pistol)).toMatchObject({ price: 300, quantity: 1 });
    for (const item of wren.items) expect(adapter.talentFor(wren, item).modifier).not.toBeNaN();
    if (system === "worldbuilding") return;
    const worth = (id: string) => adapter.currency().coins.find((coin) => coin.id === id)!.worth;
    expect(adapter.purse(wren).reduce((sum, { coin, count }) => sum + count * worth(coin), 0)).toBe(50230);
    expect(adapter.gear(pistol).kind).toBe("ranged");
    expect(adapter.party?.()).toBe(actorOf(gm, "The Lantern Company").uuid);
  });
});

describe.each(["dnd5e", "pf2e"] as const)("combat in %s", (system) => {
  it("follows a shot to one of two unlinked tokens", async () => {
    const { gm, heard } = await sit(system);
    const pistol = itemOf(gm, WREN, "Clockwork Pistol");
    const raider = tokenActor(gm, "Rust Raider A");
    gm.scriptDice([18, 20]);
    await gm.actions.use(pistol, { targets: [raider] });
    const card = (await gm.actions.rollDamage(pistol))!;
    await gm.actions.applyDamage([raider], card);
    await gm.actions.applyDamage([raider], { amount: 1, type: "healing" });
    expect(heard).toEqual([
      ["fired", pistol.uuid],
      ["threatened", raider.uuid, false],
      ["struck", raider.uuid, card.rolls[0]?.total],
    ]);
  });

  it("tells a stab that does no damage from a throw", async () => {
    const { gm, heard } = await sit(system);
    const dagger = itemOf(gm, WREN, "Balanced Dagger");
    const raider = tokenActor(gm, "Rust Raider B");
    await raider.update(
      system === "dnd5e"
        ? { "system.traits.di.value": ["piercing"] }
        : { "system.attributes.resistances": [{ type: "piercing", value: 50 }] },
    );
    for (const thrown of [true, false]) {
      await gm.actions.attack(dagger, { thrown });
      await gm.actions.applyDamage([raider], (await gm.actions.rollDamage(dagger, { thrown }))!);
    }
    expect(heard.filter(([kind]) => kind !== "struck")).toEqual([
      ["thrown", dagger.uuid, ...(system === "dnd5e" ? ["spent"] : [])],
      ...(system === "pf2e" ? [["wielded", dagger.uuid]] : []),
      ["glanced", dagger.uuid],
    ]);
  });

  it("says nothing of what the same user does in another tab", async () => {
    const { gm, secondTab, heard } = await sit(system);
    await secondTab.actions.attack(itemOf(secondTab, WREN, "Clockwork Pistol"));
    await vi.waitFor(() => expect(gm.globals.game.messages.size).toBe(1));
    expect(heard).toEqual([]);
  });
});

it("finds in pf2e the very price that it wrote, so that undo sees no outside edit", async () => {
  const { gm, adapter } = await sit("pf2e");
  const pistol = itemOf(gm, WREN, "Clockwork Pistol");
  for (const price of [12.5, 3, 0]) {
    const fields = Object.entries(adapter.priced(pistol._source as ItemSource, price));
    const whole = fields.map(([path, value]) => [isRecord(value) ? path.replace(/\w+$/, "==$&") : path, value]);
    await pistol.update(Object.fromEntries(whole));
    for (const [path, value] of fields) expect(valueAt(pistol._source, path)).toEqual(value);
  }
});

it("reports a pf2e bomb once the system has taken it off its stack", async () => {
  const { gm, adapter } = await sit("pf2e");
  const bomb = itemOf(gm, WREN, "Balanced Dagger");
  await bomb.update({ "system.quantity": 1, "system.traits.value": ["thrown", "consumable"] });
  const seen: unknown[] = [];
  await adapter.watchCombat?.({
    ...recorder().listener,
    happened: (_item, _event, options) => seen.push([options?.spent, bomb.system.quantity]),
  });
  await gm.actions.attack(bomb);
  await gm.actions.attack(bomb);
  expect(seen).toEqual([
    [true, 0],
    [false, 0],
  ]);
});

it("gives a dnd5e NPC a new item unequipped", async () => {
  const { gm, adapter } = await sit("dnd5e");
  const made = adapter.newItem({ name: "Club", price: 1, weight: 1, role: "weapon" });
  const items = await tokenActor(gm, "Rust Raider A").createEmbeddedDocuments("Item", [
    made,
    { name: "Stick", type: "weapon" },
  ]);
  expect(items.map(({ system }) => system.equipped)).toEqual([false, true]);
});

it("stops a jammed weapon in dnd5e, from the sheet and from a card", async () => {
  const { gm, unusable } = await sit("dnd5e");
  const pistol = itemOf(gm, WREN, "Clockwork Pistol");
  unusable.add(pistol.uuid);
  expect([await gm.actions.use(pistol), await gm.actions.attack(pistol)]).toEqual([undefined, undefined]);
});
