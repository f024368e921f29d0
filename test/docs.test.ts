import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import words from "../docs/examples/whittling.json";
import language from "../lang/en.json";
import { previewOf } from "../src/domain/exchange/preview";
import * as rules from "../src/rules";
import { Link, type Seat } from "./host";
import { itemUuid, Rig, WREN } from "./rig";
import { readImportFile } from "./rig/reading";
import { countOf, d6, finish, parts, wealthOf } from "./rig/steps";

const ROOT = join(import.meta.dirname, "..");
const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");

function samples(kind: string): [page: string, code: string][] {
  return PAGES.flatMap((page) =>
    [...read(page).matchAll(new RegExp(`^\`\`\`${kind}\\n(.*?)^\`\`\``, "gms"))].map(([, code]): [string, string] => [
      page,
      code,
    ]),
  );
}

const AsyncFunction = (async () => undefined).constructor as new (
  ...parts: string[]
) => (...values: unknown[]) => Promise<unknown>;

/** Runs a sample as a macro. A line that ends in `// → value` asserts it. */
function run(code: string, { globals }: Seat): Promise<unknown> {
  const body = code
    .replace(/^import (\{.*\}) from "make-and-mend\/rules";/m, "const $1 = rules;")
    .replace(/^(.*); \/\/ → (.*)$/gm, "expect($1).toEqual($2);");
  const scope = { ...globals, rules, expect };
  return new AsyncFunction(...Object.keys(scope), body)(...Object.values(scope));
}

describe("the manual", () => {
  it("has samples to run", () => {
    expect([samples("js").length >= 3, samples("csv").length >= 1]).toEqual([true, true]);
  });

  it.each(samples("js"))("has a sample in %s that does what it says", async (_page, code) => {
    const rig = new Rig();
    const gm = await rig.join("gm");
    gm.globals.CONFIG.Dice.randomUniform = () => 0.6;
    expect(code).toContain("// →");
    await rig.clock.settle(run(code, gm));
  });

  it.each(samples("csv"))("has a spreadsheet in %s that imports", async (_page, csv) => {
    const gm = await new Rig().join("gm");
    const env = gm.liveEnv();
    const { rows, notes } = readImportFile(env, "a.csv", csv);
    expect([previewOf(env, env.world.worldItems(), rows, true).bad, notes, rows.length > 0]).toEqual([[], [], true]);
  });

  it.each(PAGES)("links from %s only to what exists", (page) => {
    const links = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) =>
      join(ROOT, dirname(page), path),
    );
    expect(links.filter((path) => !existsSync(path))).toEqual([]);
  });
});

it("plays, forecasts and undoes the example ruleset, registered from outside", async () => {
  const rig = new Rig({ language: { MAKE_AND_MEND: { ...language.MAKE_AND_MEND, ...words.MAKE_AND_MEND } } });
  const gm = await rig.join("gm", new Link(), (seat) => void run(read("docs/examples/whittling.js"), seat));
  const { api } = gm;
  const choices = { ruleset: "whittling" };
  expect(api.forecast(api.jobFor(WREN, itemUuid("Marsh Bow"), choices))).toMatchObject({
    finish: expect.closeTo(0.75 ** 3, 9),
  });

  const { id } = await rig.clock.settle(api.craft(WREN, itemUuid("Marsh Bow"), choices));
  gm.scriptDice(...d6(4, 2, 6, 5));
  for (let strokes = 0; strokes < 4; strokes++) await rig.clock.settle(api.work(WREN, id));
  expect([api.projects(WREN)[0].status, countOf(gm, WREN, "Marsh Bow")]).toEqual(["finished", 1]);
  await rig.clock.settle(api.undo(WREN));
  expect([countOf(gm, WREN, "Marsh Bow"), rig.errors]).toEqual([0, []]);
});

it("buys, crafts and undoes with the example adapter, registered from outside", async () => {
  const rig = new Rig({ system: "worldbuilding" });
  const gm = await rig.join("gm", new Link(), (seat) => void run(read("docs/examples/worldbuilding.js"), seat));
  expect(gm.liveEnv().system.currency().main).toBe("omn");
  await gm.do("buy", WREN, { material: parts(), worth: 5 });
  const { id } = await rig.clock.settle(gm.api.craft(WREN, itemUuid("Marsh Bow"), { buyMissing: true }));
  await finish(gm, WREN, id);
  expect(countOf(gm, WREN, "Marsh Bow")).toBe(1);
  expect(wealthOf(gm, WREN)).toBe(500 - 13);
  await rig.clock.settle(gm.api.undo(WREN));
  expect(countOf(gm, WREN, "Marsh Bow")).toBe(0);
  expect(rig.errors).toEqual([]);
});
