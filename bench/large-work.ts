import { Rig, WREN, type Player } from "../test/rig";
import { PARTY, visit } from "../test/rig/places";
import { actorAt, configure, countOf, finish, start } from "../test/rig/steps";
import { atMost, median, type Row } from "./row";
import { trafficOf } from "./traffic";

const ROUNDS = 3;

async function timed(run: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await run();
  return performance.now() - began;
}

/** The medians for a small and a large size, which take turns so that neither has the warmer engine. */
async function medians(sizes: [number, number], time: (size: number) => Promise<number>): Promise<[number, number]> {
  const [small, large]: [number[], number[]] = [[], []];
  while (large.length < ROUNDS) {
    small.push(await time(sizes[0]));
    large.push(await time(sizes[1]));
  }
  return [median(large), median(small)];
}

async function deliveringSacks(quantity: number): Promise<number> {
  const gm = await new Rig().join("gm");
  await configure(gm, "world", { ruleset: "dnd-2024" });
  const sack = await gm.globals.Item.create({ name: "Sack", type: "container", system: { price: { value: 0.01 } } });
  const project = await start(gm, WREN, null, { item: sack?.uuid ?? "", given: { quantity }, overrule: true });
  const time = await timed(() => finish(gm, WREN, project));
  if (countOf(gm, WREN, "Sack") !== quantity) throw new Error("The sacks were not made.");
  return time;
}

async function gatheringFor(days: number): Promise<number> {
  const rig = new Rig();
  const gm = await rig.join("gm");
  const { source } = await visit(rig, gm, { minutes: 240, uses: 6, renewDays: 1, skill: "Survival", dc: 10 });
  for (const actor of PARTY) await gm.do("gather", actor, { source, until: { kind: "time" } });
  const time = await timed(() => gm.do("passDays", null, { days, actors: PARTY }));
  if (PARTY.some((actor) => gm.api.projects(actor)[0]?.checks !== 2 * days)) throw new Error("The days were not used.");
  return time;
}

async function crowd(gm: Player, size: number): Promise<string[]> {
  const { _id, ...source } = actorAt(gm, WREN).toObject();
  const actors = await gm.globals.Actor.createDocuments(Array.from({ length: size }, () => structuredClone(source)));
  return actors.map(({ uuid }) => uuid);
}

/** Each of so many characters finishes a sword. */
async function bytesToPassDays(size: number): Promise<number> {
  const gm = await new Rig().join("gm");
  const actors = await crowd(gm, size);
  for (const actor of actors) await start(gm, actor, "Ferry Sword");
  // Every die shows 3: a plain success each time.
  gm.globals.CONFIG.Dice.randomUniform = () => 0.6;
  const { bytes } = await trafficOf(gm.link, () => gm.do("passDays", null, { days: 7, actors }));
  if (actors.some((actor) => !countOf(gm, actor, "Ferry Sword"))) throw new Error("The swords were not made.");
  return bytes;
}

/** One row with two million empty ingredients. */
async function hugeRowRow(): Promise<Row> {
  const rig = new Rig();
  const gm = await rig.join("gm");
  const file = `[{"name":"Marsh Bow","ingredients":[${"{},".repeat(2_000_000)}{}]}]`;
  const refuse = async (): Promise<void> => {
    if (!(await rig.clock.settle(gm.api.importBlueprints(file))).bad.length) throw new Error("It was not refused.");
  };
  const [refusing, parsing] = await medians([0, 1], (refuses) =>
    timed(refuses ? refuse : async () => JSON.parse(file)),
  );
  return atMost("Refusing a 6 MB row of empty ingredients (ms), against parsing its JSON", refusing, parsing, 3);
}

export async function largeWorkRows(): Promise<Row[]> {
  return [
    atMost("Delivering 1,000 sacks (ms), against 100", ...(await medians([100, 1000], deliveringSacks)), 15),
    atMost("Passing 360 days with three gathering (ms), against 30", ...(await medians([30, 360], gatheringFor)), 15),
    atMost(
      "Bytes sent to pass days for 60 characters, against 6",
      await bytesToPassDays(60),
      await bytesToPassDays(6),
      12,
    ),
    await hugeRowRow(),
  ];
}
