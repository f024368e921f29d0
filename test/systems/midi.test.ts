import { describe, expect, it } from "vitest";
import { debtsOf } from "../../src/domain/wear/debts";
import { actorOf, itemOf, tokenActor } from "../host/testing";
import { Rig } from "../rig";
import { cardsOf, configure } from "../rig/steps";

const BRAM = "Bram Ironwood";
const RAIDERS = ["Rust Raider A", "Rust Raider B"];

describe.each([
  { attacker: "player1", namesCard: false },
  { attacker: "player1", namesCard: true },
  { attacker: "gm", namesCard: true },
])("with midi-qol, %o", ({ attacker, namesCard }) => {
  async function table() {
    const rig = new Rig();
    const [gm, player] = await rig.seats("gm", "player1");
    await configure(gm, "world", { allGear: true });
    const seat = attacker === "gm" ? gm : player;
    const raiders = RAIDERS.map((name) => tokenActor(gm, name));
    async function hit(weapon: string, die: [number, number], targets: string[]): Promise<void> {
      seat.scriptDice(die);
      const actors = targets.map((name) => tokenActor(seat, name));
      await rig.clock.settle(seat.actions.midiDamage(itemOf(seat, BRAM, weapon), actors, { namesCard }));
      await rig.clock.pass(5_000);
    }
    const owed = (uuid: string) => debtsOf(gm.liveEnv(), uuid).map(({ check }) => check.event);
    return { rig, gm, raiders, hit, owed, bram: actorOf(gm, BRAM).uuid };
  }

  it("a heavy blow tests each target's armour once, by its damage before resistance", async () => {
    const { rig, gm, raiders, hit, owed, bram } = await table();
    await itemOf(gm, BRAM, "Ferry Sword").update({ "system.damage.base.denomination": 20 });
    await raiders[1]!.update({ "system.traits.dr.value": ["slashing"] });
    await hit("Ferry Sword", [12, 20], RAIDERS);
    const damage = gm.globals.game.messages.contents[0]?.rolls[0]?.total;
    expect(damage).toBeGreaterThanOrEqual(12);
    expect(raiders.map(({ uuid }) => owed(uuid))).toEqual(raiders.map(() => [{ kind: "struck", damage }]));
    expect([owed(bram), cardsOf(gm).length, rig.errors]).toEqual([[], 1, []]);
  });

  it("a swing that harms nobody tests the weapon once, and the next swing again", async () => {
    const { raiders, hit, owed, bram } = await table();
    for (const raider of raiders) await raider.update({ "system.traits.di.value": ["slashing"] });
    await hit("Ferry Sword", [1, 8], RAIDERS);
    expect(owed(bram)).toEqual([{ kind: "glanced" }]);
    await hit("Ferry Sword", [1, 8], RAIDERS);
    expect(owed(bram)).toEqual([{ kind: "glanced" }, { kind: "glanced" }]);
  });
});
