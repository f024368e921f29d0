import { ID, Rig, WREN } from "../test/rig";
import { actorAt, countOf, finish, itemsNamed, parts, projectOf, start, work } from "../test/rig/steps";
import { atMost, type Row } from "./row";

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

async function flagSizes(): Promise<[after100: number, after1000: number]> {
  const gm = await new Rig().join("gm");
  await gm.do("give", WREN, { material: parts(), worth: 10_000 });
  const sizes: number[] = [];
  for (let projects = 1; projects <= 1_000; projects++) {
    await finish(gm, WREN, await start(gm, WREN, "Ferry Sword"));
    await itemsNamed(gm, WREN, "Ferry Sword")[0]?.delete();
    sizes.push(JSON.stringify(actorAt(gm, WREN).flags[ID]).length);
  }
  return [sizes[99] ?? NaN, sizes[999] ?? NaN];
}

export async function storageRows(): Promise<Row[]> {
  const [after100, after1000] = await flagSizes();
  return [
    atMost("Writes for work until done, 500 checks against 5", await writesFor(500), await writesFor(5), 1),
    atMost("Flags on an actor (characters), after 1,000 projects against 100", after1000, after100, 1.1),
  ];
}
