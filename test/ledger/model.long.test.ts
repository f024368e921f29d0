import { inject, it } from "vitest";
import { COMMANDS } from "../../src/commands";
import { expectBusy, playModel } from "./model";

declare module "vitest" {
  interface ProvidedContext {
    /** The worlds are dealt out to `shards` processes, of which this is number `shard`. */
    shard: number;
    shards: number;
  }
}

const [shard, shards] = [inject("shard"), inject("shards")];
const COUNT = Math.ceil(Number(process.env.MODEL_COMMANDS ?? 100_000) / shards);

/** The fault test has these. They set the world up, or need a deleted actor, an edited item or a generic system. */
const NOT_PLAYED = [
  ...["configure", "addStarters", "saveBlueprint", "importBlueprints", "setCrafter", "upgrade"],
  ...["keepLoans", "recoverLoan", "writeOffLoan", "verify", "dropSalvage", "fillInGear"],
];
const PLAYED = Object.keys(COMMANDS).filter((type) => !NOT_PLAYED.includes(type));

it(`keeps the books balanced over ${COUNT} random commands`, { timeout: 7_200_000 }, async () => {
  const tally = await playModel(COUNT, { firstSeed: shard + 1, seedStep: shards });
  console.log(tally);
  expectBusy(tally, PLAYED);
});
