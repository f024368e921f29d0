import * as v from "valibot";
import { chainOf } from "../src/domain/jobs/chain";
import { loadProduct } from "../src/domain/jobs/load";
import { quoteInput } from "../src/domain/jobs/quote";
import { sourceItemFrom } from "../src/domain/jobs/source-item";
import { JobInput } from "../src/model/records/job-input";
import { demoWorld, idFor, type World } from "../test/host";
import { Rig, WREN } from "../test/rig";
import { atMost, median, type Row } from "./row";

const BLUEPRINTS = 2_000;
const ROUNDS = 201;

const uuidOf = (number: number): string => `Item.part${String(number).padStart(12, "0")}`;

/** The first part takes two others, each of those two more, and each of those an ingot. So do all the rest. */
const STEPS = 7;

function largeWorld(): World {
  const world = demoWorld("dnd5e");
  const sword = world.items.find(({ name }) => name === "Ferry Sword");
  const numbers = Array.from({ length: BLUEPRINTS }, (_, number) => number);
  const parts = numbers.map((number) => ({ ...sword, _id: uuidOf(number).slice(5), name: `Part ${number}` }));
  const need = (uuid: string, name: string) => ({ count: 1, any: [{ uuid, name }] });
  const blueprints = numbers.map((number) => {
    const below = [2 * number + 1, 2 * number + 2].filter((other) => other < STEPS);
    const made = below.map((other) => need(uuidOf(other), `Part ${other}`));
    const ingredients = made.length ? made : [need(`Item.${idFor("Copper Ingot")}`, "Copper Ingot")];
    return [uuidOf(number), { name: `Part ${number}`, ingredients }];
  });
  return {
    ...world,
    items: [...world.items, ...parts],
    settings: {
      ...world.settings,
      "make-and-mend.blueprints": JSON.stringify({ ...Object.fromEntries(blueprints), v: 1 }),
    },
  };
}

async function timed(run: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await run();
  return performance.now() - began;
}

export async function chainRows(): Promise<Row[]> {
  const player = await new Rig({ world: largeWorld() }).join("player1");
  const user = player.me();

  const jobInput = v.parse(JobInput, { item: uuidOf(0) });
  const source = await loadProduct(player.liveEnv(), user, WREN, jobInput);

  // Both use one view of the world, whose index of names would otherwise be most of either's time.
  const env = player.liveEnv();

  async function quoteEach(): Promise<void> {
    for (let number = 0; number < STEPS; number++) {
      quoteInput(env, user, WREN, jobInput, sourceItemFrom(env, env.world.peek(uuidOf(number))!));
    }
  }
  function plan(): ReturnType<typeof chainOf> {
    return chainOf(env, user, WREN, { jobInput, source, quotedJob: quoteInput(env, user, WREN, jobInput, source) });
  }

  const [chains, quotes]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    chains.push(await timed(plan));
    quotes.push(await timed(quoteEach));
  }
  const measure = `A chain three deep among 2,000 blueprints (ms), against the quotes of its ${STEPS} items`;
  const row = atMost(measure, median(chains), median(quotes), 10);
  // A fast answer counts only if it is the whole chain.
  return [{ ...row, met: row.met && (await plan())?.bill.steps.length === STEPS }];
}
