import { expect, it } from "vitest";
import { dryRun } from "../../src/commands/dispatch/dry-run";
import { plainName } from "../../src/domain/items/marks";
import type { Receipt } from "../../src/model/work/receipt";
import type { Player } from "../rig";
import { stockOf, wealthOf } from "../rig/steps";
import { prepare, SCENARIOS, seatsFor } from "./faults";

/** By actor and thing: coins and materials in smallest coins, and items by their count. */
type Tally = Record<string, number>;

function add(tally: Tally, key: string, amount: number): void {
  tally[key] = Math.round((tally[key] ?? 0) + amount);
  if (!tally[key]) delete tally[key];
}

function count(seat: Player, tally: Tally, sign: number): void {
  const { world, system } = seat.liveEnv();
  const { coins, main } = system.currency();
  const inCoins = coins.find(({ id }) => id === main).worth;
  for (const uuid of new Set(
    [...seat.globals.game.actors.contents, ...world.actorsOnScene()].map(({ uuid }) => uuid),
  )) {
    add(tally, `${uuid} coins`, sign * wealthOf(seat, uuid));
    add(tally, `${uuid} materials`, sign * inCoins * stockOf(seat, uuid));
    for (const item of world.actor(uuid).items) {
      const facts = system.facts(item);
      const isMaterial = item.source.flags?.["make-and-mend"]?.material;
      if (facts && !facts.money && !isMaterial) add(tally, `${uuid} ${plainName(item)}`, sign * facts.quantity);
    }
  }
}

function tallyOf(seat: Player, { holders }: Receipt): Tally {
  const { coins, main } = seat.liveEnv().system.currency();
  const inCoins = coins.find(({ id }) => id === main).worth;
  const tally: Tally = {};
  for (const { actor, gave, got } of holders) {
    for (const [entries, sign] of [
      [gave, -1],
      [got, 1],
    ] as const) {
      for (const { amount, item, material } of entries) {
        if (item) add(tally, `${actor} ${plainName(item)}`, sign * amount);
        else add(tally, `${actor} ${material ? "materials" : "coins"}`, sign * amount * inCoins);
      }
    }
  }
  return tally;
}

it("gives every command a receipt that is the real change in everyone's coins, materials and items", async () => {
  let changed = 0;
  for (const name of Object.keys(SCENARIOS)) {
    const prepared = await prepare(name);
    const { rig, writer, asker } = await seatsFor(prepared, "gm");
    for (const seat of [writer, asker]) seat.globals.CONFIG.Dice.randomUniform = () => 0.6;
    const { type, actor, input } = prepared;
    const order = { type, actor, input } as never;
    const { receipt } = await rig.clock.settle(dryRun(writer.liveEnv(), asker.me(), order, writer.parts.dice.roll));
    const real: Tally = {};
    count(writer, real, -1);
    await rig.clock.settle(prepared.send(asker));
    count(writer, real, 1);
    expect(tallyOf(writer, receipt), name).toEqual(real);
    changed += Number(Object.keys(real).length > 0);
  }
  expect(changed).toBeGreaterThan(30);
});
