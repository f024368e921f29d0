import type { InputOf } from "../../src/commands";
import { itemUuid, WREN } from "../rig";
import {
  dentedShield,
  give,
  kitData,
  runeData,
  runedSword,
  spellData,
  tidalTemplate,
  worldEntry,
} from "../rig/products";
import { actorAt, configure, finish, lastStep, nextAsk, start, undo } from "../rig/steps";
import type { SCENARIOS, Seats } from "./scenarios";

type Scenario = (typeof SCENARIOS)[string];
type Choices = Partial<InputOf<"start">>;

async function finished({ gm }: Seats, choices: Choices): Promise<string> {
  const project = await start(gm, WREN, null, { overrule: true, ...choices });
  await finish(gm, WREN, project);
  return project;
}

/** The check that delivers the product. */
const lastCheck =
  (choose: (seats: Seats) => Promise<Choices>): Scenario =>
  async (seats) => {
    const project = await finished(seats, await choose(seats));
    await undo(seats.gm, WREN);
    return ["gm", "work", WREN, { ...nextAsk(seats.gm, WREN, project), entered: { outcome: "success" } }];
  };

async function ownSword({ gm }: Seats): Promise<Choices> {
  const sword = await gm.actions.dropItem(gm.globals.game.items.getName("Ferry Sword")!, actorAt(gm, WREN));
  return { item: (await tidalTemplate(gm)).uuid, enchantment: "Storm", onto: sword!.uuid };
}

const IN_PF2E: Record<string, Scenario> = {
  "finish a kit": lastCheck(async ({ gm }) => ({ item: (await worldEntry(gm, kitData())).uuid })),
  "repair Hit Points": lastCheck(async ({ gm }) => {
    await configure(gm, "world", { ruleset: "pathfinder-2e" });
    return { item: (await give(gm, WREN, dentedShield(3))).uuid, task: "repair" };
  }),
  "move a rune": lastCheck(async ({ gm }) => ({
    item: (await worldEntry(gm, runeData("Striking", 4, 65))).uuid,
    from: (await give(gm, WREN, runedSword({ striking: 1 }))).uuid,
    onto: (await give(gm, WREN, runedSword())).uuid,
  })),
};

export const PRODUCT_SCENARIOS: Record<string, Scenario> = {
  "finish a scroll": lastCheck(async ({ gm }) => ({ item: (await worldEntry(gm, spellData("Cold Snap", 0))).uuid })),
  "enchant one's own item": lastCheck(ownSword),
  "enchant a bought item": lastCheck(async ({ gm }) => ({
    item: (await tidalTemplate(gm)).uuid,
    enchantment: "Storm",
    onto: itemUuid("Ferry Sword"),
  })),
  "undo an enchantment": async (seats) => {
    await finished(seats, await ownSword(seats));
    return ["gm", "undo", WREN, lastStep(seats.gm, WREN)];
  },
  ...IN_PF2E,
};

export const PRODUCT_SYSTEMS = Object.fromEntries(Object.keys(IN_PF2E).map((name) => [name, "pf2e" as const]));
