import { HISTORY_KEPT, historyOf } from "../src/ledger/steps";
import { ID, Rig, WREN } from "../test/rig";
import { actorAt, countOf, parts, projectOf, start, work } from "../test/rig/steps";
import { atMost, withinBudget, type Row } from "./row";
import { smithy } from "./traffic";

async function writesFor(checks: number): Promise<number> {
  const gm = await new Rig().join("gm");
  await gm.do("give", WREN, { material: parts(), worth: 50 * checks });
  const id = await start(gm, WREN, "Ferry Sword", { given: { price: 100 * checks } });
  // Every die shows 3: a plain success each time.
  gm.globals.CONFIG.Dice.randomUniform = () => 0.6;
  const before = gm.link.writes;
  await work(gm, WREN, id, { checks: 10_000 });
  if (projectOf(gm, WREN, id).checks !== checks || !countOf(gm, WREN, "Ferry Sword"))
    throw new Error("The work was not done.");
  return gm.link.writes - before;
}

/** The size of our flags on the smith after each of 1,000 crafts. */
async function flagSizes(): Promise<number[]> {
  const { gm, craft } = await smithy();
  const sizes: number[] = [];
  while (sizes.length < 1_000) {
    await craft();
    sizes.push(JSON.stringify(actorAt(gm, WREN).flags[ID]).length);
  }
  if (historyOf(gm.reader, WREN).length < HISTORY_KEPT) throw new Error("The history is too short.");
  return sizes;
}

export async function storageRows(): Promise<Row[]> {
  return [
    atMost("Writes for work until done, 500 checks against 5", await writesFor(500), await writesFor(5), 1),
    withinBudget("Flags on an actor over 1,000 crafts (characters)", Math.max(...(await flagSizes())), 40_000),
  ];
}
