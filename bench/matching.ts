import { canMeet, indexStacks, type Carried } from "../src/domain/blueprints/matching";
import type { Ingredient } from "../src/model/records/blueprint";
import { seeded } from "../test/rules/chance";
import { atMost, median, milliseconds, type Row } from "./row";

const TAGS = 50;
const RUNS = 61;

/** As many blueprints as stacks. Each has two particular items and a tag, and each stack has two tags. */
function sample(size: number): { stacks: Carried[]; blueprints: Ingredient[][] } {
  const random = seeded(size);
  const below = (limit: number): number => Math.floor(random() * limit);
  const uuids = Array.from({ length: size }, (_, number) => `Item.${String(number).padStart(16, "0")}`);
  const tags = Array.from({ length: TAGS }, (_, number) => `tag${number}`);
  const any = (names: string[]): string => names[below(names.length)] ?? "";
  const item = (): Ingredient => ({ count: 1 + below(3), any: [{ uuid: any(uuids), name: "" }] });
  return {
    stacks: uuids.map((uuid) => ({ quantity: 1 + below(5), sources: [uuid], tags: [any(tags), any(tags)] })),
    blueprints: uuids.map(() => [item(), item(), { count: 1 + below(3), any: [{ tag: any(tags) }] }]),
  };
}

function timings(size: number): { exact: number; baseline: number } {
  const { stacks, blueprints } = sample(size);
  const counts = { makeable: 0, found: 0 };
  const exact = (): void => {
    const stackIndex = indexStacks(stacks);
    for (const needs of blueprints) if (canMeet(stackIndex, needs)) counts.makeable++;
  };
  const baseline = (): void => {
    const map = new Map<string | undefined, Carried>();
    for (const stack of stacks) map.set(stack.sources[0], stack);
    for (const needs of blueprints) {
      for (const { any } of needs)
        for (const option of any) if (map.get("tag" in option ? option.tag : option.uuid)) counts.found++;
    }
  };
  const runs = Array.from({ length: RUNS }, () => [milliseconds(exact), milliseconds(baseline)] as const);
  if (!counts.found || !counts.makeable || counts.makeable === RUNS * size) throw new Error("The sample is trivial.");
  return { exact: median(runs.map(([time]) => time)), baseline: median(runs.map(([, time]) => time)) };
}

export function matchingRows(): Row[] {
  // The first call warms the compiler up, which would otherwise flatter the second ratio.
  timings(1_000);
  const [small, large] = [timings(1_000), timings(10_000)];
  return [
    atMost(
      "Can make now, 1,000 blueprints and stacks (ms), against a Map and look-ups",
      small.exact,
      small.baseline,
      10,
    ),
    atMost("The same with 10,000 of each (ms), against 1,000", large.exact, small.exact, 25),
  ];
}
