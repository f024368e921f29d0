import { describe, expect, it } from "vitest";
import { worldFaults } from "../../../src/queries/faults";
import worn from "../../fixtures/worn-v1.json";
import { demoWorld, idFor, type HostItem, type Source, type SystemId } from "../../host";
import { getProperty } from "../../host/common/data";
import { ID, ISOLDE, Rig, WREN, type Player } from "../../rig";
import { campaign, repair } from "../../rig/campaign";
import { actorAt, countOf, finish, itemsNamed, projectOf, start, stockOf, undo } from "../../rig/steps";

// The fixture holds Isolde as 1.0.0 stored her in each system, and is never rewritten. She has made a Fine keepsake at
// a price that the GM gave, her dagger is destroyed, and her 25 gp bow went to Poor and then to Improvised.

function worldWith(system: SystemId) {
  const actors = demoWorld(system).actors.map((actor) =>
    actor._id === idFor("Isolde Marsh") ? (worn[system] as Source) : actor,
  );
  return { system, world: { actors } };
}

async function opened(system: SystemId) {
  const table = await campaign(worldWith(system));
  await table.rig.clock.pass(2000);
  return table;
}

const itemOf = (seat: Player, name: string): HostItem => itemsNamed(seat, ISOLDE, name)[0];
const shownPrice = (seat: Player, { uuid }: HostItem) =>
  seat.liveEnv().system.facts(seat.liveEnv().world.peek(uuid)!)?.price;

describe.each(["dnd5e", "pf2e", "worldbuilding"] as const)("gear that 1.0.0 damaged and repriced in %s", (system) => {
  it("gets its own name back, and keeps its condition, worth and maker", async () => {
    const { gm } = await opened(system);
    const [bow, dagger, keepsake] = ["Marsh Bow", "Balanced Dagger", "Odd Keepsake"].map((name) => itemOf(gm, name));
    expect([bow, dagger, keepsake].map(({ _source }) => _source.name)).toEqual([
      "Marsh Bow",
      "Balanced Dagger",
      "Odd Keepsake",
    ]);
    expect(bow.name).toBe(system === "dnd5e" ? "Marsh Bow (Improvised)" : "Marsh Bow");
    expect([gm.api.condition(bow).current, shownPrice(gm, bow), gm.api.jobFor(ISOLDE, bow).price]).toEqual([
      "improvised",
      6.25,
      25,
    ]);
    expect([gm.api.condition(dagger).destroyed, gm.api.condition(keepsake).maker]).toEqual([true, "Isolde Marsh"]);
    expect([stockOf(gm, ISOLDE), getProperty(itemOf(gm, "Parts")._source, "flags.item-piles.item.canStack")]).toEqual([
      0.4,
      "no",
    ]);
    expect(worldFaults(gm.liveEnv(), gm.reader)).toEqual([]);
  });

  it("is repaired to its plain price, and believed", async () => {
    const { gm, player2 } = await opened(system);
    const bow = itemOf(gm, "Marsh Bow");
    await repair(gm, bow);
    expect(shownPrice(gm, bow)).toBe(25);
    for (const { uuid } of [bow, itemOf(gm, "Odd Keepsake")]) {
      expect(projectOf(gm, ISOLDE, await start(player2, ISOLDE, null, { item: uuid })).status).toBe("active");
    }
  });

  it("can still have each of its old steps undone", async () => {
    const { rig, gm } = await opened(system);
    const bow = itemOf(gm, "Marsh Bow");
    const undone = async () => {
      await undo(gm, ISOLDE);
      await rig.clock.pass(2000);
      return [bow._source.name, gm.api.condition(bow).current, shownPrice(gm, bow)];
    };
    expect(await undone()).toEqual(["Marsh Bow", "poor", 25]);
    expect(await undone()).toEqual(["Marsh Bow", "normal", 25]);
    for (let step = 0; step < 3; step++) await undone();
    expect([bow.name, itemOf(gm, "Balanced Dagger").name, countOf(gm, ISOLDE, "Odd Keepsake")]).toEqual([
      "Marsh Bow",
      "Balanced Dagger",
      0,
    ]);
  });

  it("is read and copied rightly before any GM has come", async () => {
    const rig = new Rig(worldWith(system));
    const player2 = await rig.join("player2");
    const id = await start(player2, ISOLDE, null, { item: itemOf(player2, "Marsh Bow").uuid });
    expect(projectOf(player2, ISOLDE, id)).toMatchObject({ name: "Marsh Bow", status: "active", job: { price: 25 } });
    const gm = await rig.join("gm");
    await finish(gm, ISOLDE, id);
    expect(itemsNamed(gm, ISOLDE, "Marsh Bow").map((bow) => shownPrice(gm, bow))).toEqual([6.25, 25]);
  });
});

it("does not undo an old step over a name that was changed since", async () => {
  const { gm } = await opened("dnd5e");
  await itemOf(gm, "Marsh Bow").update({ name: "Old Faithful" });
  await expect(undo(gm, ISOLDE)).rejects.toThrow("Old Faithful");
});

it("takes the rune's price back out of a pf2e shield that arrives from an old world", async () => {
  const { rig, gm } = await campaign({ system: "pf2e" });
  const condition = { v: 1, ruleset: "ashen-age", current: "improvised" };
  const [shield] = await actorAt(gm, WREN).createEmbeddedDocuments("Item", [
    {
      name: "Steel Shield (Improvised)",
      type: "shield",
      system: { baseItem: "steel-shield", runes: { reinforcing: 1 }, price: { value: { gp: 19, sp: 2, cp: 5 } } },
      flags: { [ID]: { condition, mark: { v: 1, suffix: " (Improvised)", price: 77 } } },
    },
  ]);
  await rig.clock.pass(2000);
  await repair(gm, shield);
  expect([shield.name, shownPrice(gm, shield)]).toEqual(["Minor Reinforcing Steel Shield", 77]);
});
