import { expect } from "vitest";
import type { HostItem } from "../../host";
import { getProperty } from "../../host/common/data";
import { worldItem } from "../../host/testing";
import { Rig, WREN, type Player, type RigOptions } from "../../rig";
import { actorAt, quantityOf, stockOf, wealthOf } from "../../rig/steps";
import { luckOf, seeded } from "../../rules/chance";

// A player plays alone and edits their own items at will. The test knows what each item truly is by a flag that every
// copy inherits, and holds each step to what Ashen Age gives for that. Amounts are in gp.

const TRUE_PRICES = { "Balanced Dagger": 2, "Ferry Sword": 15, "Marsh Bow": 25, "Riveted Mail": 75 };
const IMPROVISED_LIMIT = 25;
const ROUNDING = 0.011;

const truePrice = (item: HostItem): number => Number(getProperty(item._source, "flags.world.price") ?? 0);
const gearOf = (player: Player): HostItem[] => actorAt(player, WREN).items.filter((item) => truePrice(item) > 0);
const ownedWorth = (player: Player): number =>
  gearOf(player).reduce((sum, item) => sum + truePrice(item) * quantityOf(item), 0);
const means = (player: Player): number => wealthOf(player, WREN) / 100 + stockOf(player, WREN);

async function lonePlayer(options: RigOptions): Promise<Player> {
  const rig = new Rig(options);
  const gm = await rig.visit("gm");
  for (const [name, price] of Object.entries(TRUE_PRICES))
    await worldItem(gm, name).update({ "flags.world.price": price });
  gm.disconnect();
  return rig.join("player1");
}

async function play(seed: number, patch?: RigOptions["patch"]): Promise<Record<string, number>> {
  const random = seeded(seed);
  const { pick } = luckOf(random);
  const player = await lonePlayer({ seed, patch });
  const attempt = (type: string, input: object) =>
    player.do(type as never, WREN, input as never).catch(() => undefined);
  const done: Record<string, number> = { crafted: 0, repaired: 0, salvaged: 0, asked: 0 };
  let improvised = 0;

  async function workOff(id: unknown): Promise<void> {
    const ask = player.api.projects(WREN).find((project) => project.id === id)?.asks[0]?.id;
    if (ask && random() < 0.8) await attempt("work", { project: id, ask, checks: 100 });
    await attempt("cancel", { project: id });
  }

  /** Gives what the start took, or undefined when it did not go ahead. */
  async function begin(jobInput: object): Promise<{ id: unknown; took?: number }> {
    const before = means(player);
    const id = await attempt("start", { ...jobInput, buyMissing: true });
    const status = player.api.projects(WREN).find((project) => project.id === id)?.status;
    if (status === "awaiting-approval") done.asked++;
    return { id, took: status === "active" ? before - means(player) : undefined };
  }

  const moves: ((item: HostItem) => Promise<unknown>)[] = [
    () => player.actions.dropItem(worldItem(player, pick(Object.keys(TRUE_PRICES))), actorAt(player, WREN)),
    (item) => item.update({ "system.quantity": 1 + Math.floor(random() * 3) }),
    (item) => player.actions.duplicateItem(item),
    (item) =>
      item.update(
        pick([
          { "system.price.value": pick([0.01, 1, 400, 40_000, truePrice(item)]) },
          { "system.price.denomination": pick(["cp", "pp"]) },
          { "system.rarity": pick(["", "rare"]) },
          { "system.damage.base.number": 10 },
          { name: pick(Object.keys(TRUE_PRICES)) },
        ]),
      ),
    async (item) => {
      player.scriptDice([6, 6], [6, 6], [6, 6]);
      await attempt("wear", { item: item.id, event: { kind: "thrown" }, byHand: true });
      player.globals.CONFIG.Dice.randomUniform = random;
    },
    async function craft(item) {
      const given = { quality: pick(["normal", "improvised", "fine"]), buyParts: random() < 0.5 };
      const [price, known] = [truePrice(item), gearOf(player).map(({ id }) => id)];
      const isHonest =
        item.type !== "weapon" || Number(getProperty(item._source, "system.damage.base.number") ?? 1) === 1;
      const { id, took } = await begin({ item: item.uuid, given });
      await workOff(id);
      if (took === undefined) return;
      expect(isHonest, "an edited weapon was copied").toBe(true);
      if (given.quality === "improvised") improvised += price;
      expect(improvised, "Improvised work").toBeLessThanOrEqual(IMPROVISED_LIMIT);
      for (const made of gearOf(player).filter(({ id }) => !known.includes(id))) {
        const shown = player.liveEnv().system.facts(player.liveEnv().world.peek(made.uuid)!)?.price ?? 0;
        expect(shown, "a product's price").toBeLessThanOrEqual(2 * took + ROUNDING);
        if (given.quality !== "improvised") expect(took, "a product's parts").toBeCloseTo(price / 2);
        done.crafted++;
      }
    },
    async function repair(item) {
      const share = player.api.condition(item).built === "improvised" ? 1 / 40 : 1 / 10;
      const { id, took } = await begin({ item: item.uuid, task: "repair" });
      if (took !== undefined)
        expect(took, "a repair's parts").toBeGreaterThanOrEqual(truePrice(item) * share - ROUNDING);
      if (took !== undefined) done.repaired++;
      await workOff(id);
    },
    async function salvage(item) {
      const [before, owned] = [means(player), ownedWorth(player)];
      await attempt("salvage", { item: item.id, count: 1 });
      const gained = means(player) - before;
      expect(gained, "a salvage").toBeLessThanOrEqual((owned - ownedWorth(player)) / 4 + ROUNDING);
      if (gained > 0) done.salvaged++;
    },
  ];

  for (let step = 0; step < 120; step++) {
    const item = pick(gearOf(player));
    const before = means(player);
    const move = item ? pick(moves) : moves[0];
    await move(item);
    if (move.name !== "salvage") expect(means(player), "coins and materials").toBeLessThanOrEqual(before + 1e-6);
  }
  return done;
}

export async function playAll(patch?: RigOptions["patch"]): Promise<Record<string, number>> {
  const totals: Record<string, number> = {};
  for (let seed = 1; seed <= 8; seed++) {
    for (const [name, count] of Object.entries(await play(seed, patch))) totals[name] = (totals[name] ?? 0) + count;
  }
  return totals;
}
