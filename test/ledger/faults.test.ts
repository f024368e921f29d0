import { describe, expect, it } from "vitest";
import { COMMANDS } from "../../src/commands";
import { clockMark } from "../../src/domain/places/days";
import type { World } from "../host";
import { substanceOf } from "../rig/compare";
import { undo } from "../rig/steps";
import { cutEachWrite, prepare, SCENARIOS, uncut, vetoEachWrite } from "./faults";

const NOT_UNDOABLE = [
  "grantTime",
  "askToPlan",
  "saveActivity",
  "deleteActivity",
  "configure",
  "addStarters",
  "saveBlueprint",
  "importBlueprints",
  "verify",
  "keepLoans",
  "writeOffLoan",
  "upgrade",
  "threaten",
  "takeHit",
  "savePlace",
  "deletePlace",
  "goTo",
  "saveSource",
  "saveHarvest",
  "setHarvest",
  "refillSource",
  "addPlaces",
  "makeFormula",
  "resetClockMark",
  "undo",
];

async function rewindClockMark(gm): Promise<void> {
  const { time } = gm.globals.game;
  const now = time.worldTime;
  expect(clockMark(gm.liveEnv())).toBe(now);
  await time.advance(-now);
  await gm.do("resetClockMark", null, {});
  await time.advance(now);
}

it("has a scenario for every command", async () => {
  const types = new Set<string>();
  for (const name of Object.keys(SCENARIOS)) types.add((await prepare(name)).type);
  expect([...types].sort()).toEqual(Object.keys(COMMANDS).sort());
});

it.each(Object.keys(SCENARIOS))("%s is taken back by undo, unless it is configuration", async (name) => {
  const prepared = await prepare(name);
  const { rig, writer, outcome } = await uncut(prepared, "gm");
  const steps = (world: World) => JSON.stringify(world.actors).split("seq").length;
  if (NOT_UNDOABLE.includes(prepared.type)) expect(steps(rig.server.dump())).toBe(steps(prepared.before));
  else await undo(writer, prepared.actor ?? `Actor.${prepared.before.actors[0]._id}`);
  const expected = NOT_UNDOABLE.includes(prepared.type) ? outcome.world : substanceOf(prepared.before, prepared.before);
  // Days that the clock still shows stay counted.
  if (prepared.type === "followClock") await rewindClockMark(writer);
  expect(substanceOf(rig.server.dump(), prepared.before)).toEqual(expected);
});

// `faults.full.test.ts` does this for every scenario.
describe.each(["start, with ingredients", "passDays"])("%s comes out whole or not at all", (name) => {
  it.each([13, 14] as const)("wherever its executor is cut off (v%i)", (generation) => cutEachWrite(name, generation));
  it("whichever write another module vetoes", () => vetoEachWrite(name));
});
