import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { toCsv } from "../../../src/domain/exchange/files";
import { listedBlueprints } from "../../../src/domain/exchange/stored";
import { localeOf } from "../../../src/domain/typing/fields";
import { BRAM, itemUuid } from "../../rig";
import { campaign, saveBlueprint } from "../../rig/campaign";
import { INGOT, savePlace } from "../../rig/places";
import { importText } from "../../rig/recipes";
import { screenOf } from "../../rig/screen";

const named = (name: string) => ({ uuid: itemUuid(name), name });

it("names the rows with a slip in one of our own columns, and keeps the column", async () => {
  const { rig, gm } = await campaign();
  const result = await importText(
    rig,
    gm,
    readFileSync(new URL("../../fixtures/two-slips.csv", import.meta.url), "utf8"),
  );
  expect(result).toMatchObject({ imported: 2, bad: [{ line: 3 }, { line: 4 }] });
  expect(gm.api.jobFor(BRAM, itemUuid("Marsh Bow")).minutes).toBe(120);
});

it("says what importing a place removes from it", async () => {
  const { rig, gm } = await campaign();
  const sources = [{ name: "Mine", finds: [{ item: INGOT, count: 1 }] }];
  await savePlace(rig, gm, { name: "Town", sources, artisans: [{ name: "Smith" }] });
  const { notes } = await importText(
    rig,
    gm,
    JSON.stringify({ places: [{ name: "Town", sources: [{ name: "Mine" }], artisans: [] }] }),
  );
  expect(notes).toEqual([expect.stringMatching(/Town.*Removes the artisan Smith, Copper Ingot in Mine/)]);
});

it("exports a field in one column", async () => {
  const { gm } = await campaign();
  await saveBlueprint(gm, named("Marsh Bow"), { ruleset: "recipe", byRuleset: { recipe: { cost: 3 } } });
  await saveBlueprint(gm, named("Ferry Sword"), { byRuleset: { recipe: { cost: 5 } } });
  const [header] = toCsv(listedBlueprints(gm.liveEnv()), localeOf(gm.liveEnv())).split("\n");
  expect(header.split(",").filter((column) => column.endsWith("cost"))).toEqual(["recipe.cost"]);
});

describe.each(["dnd5e", "pf2e"] as const)("a check's skill in %s", (system) => {
  it.each(["Strength", "str", "STR"])("may be the ability %s", async (skill) => {
    const { rig, gm } = await campaign({ system });
    const result = await importText(rig, gm, `name,ruleset,dc,skill\nMarsh Bow,recipe,12,${skill}`);
    const { lines } = gm.api.quote(gm.api.jobFor(BRAM, itemUuid("Marsh Bow")));
    expect([result.notes, lines.map(({ text }) => gm.say(text)).join()]).toEqual([
      undefined,
      expect.stringContaining("1d20 + 3"),
    ]);
  });

  it("gets a warning when it is unknown, as does a tag, and the row still imports", async () => {
    const { rig, gm } = await campaign({ system });
    const rows =
      "name,ruleset,dc,skill,ingredients,tags\nMarsh Bow,recipe,12,Survivl,1 x #wod; 1 x #twine,\nTarred Rope,,,,,twine";
    expect(await importText(rig, gm, rows)).toMatchObject({
      imported: 2,
      notes: [expect.stringMatching(/Row 2.*“Survivl”/), expect.stringMatching(/Row 2.*“wod”/)],
    });
    const screen = await screenOf(rig, gm);
    expect(await screen.look((windows) => windows.openBlueprint(itemUuid("Marsh Bow")))).toMatch(/“Survivl”.*“wod”/s);
    const places = [{ name: "Hills", sources: [{ name: "Mine", skill: "Minning", dc: 10 }] }];
    expect((await importText(rig, gm, JSON.stringify({ places }))).notes).toEqual([
      expect.stringContaining("“Minning”"),
    ]);
  });
});

it.each(["ingredients", "tools", "outputs", "tags", "formulas"])(
  "refuses a huge list of %s by its length",
  async (list) => {
    const { rig, gm } = await campaign();
    const file = `[{"name":"Marsh Bow","${list}":[${"{},".repeat(500_000)}{}]}]`;
    expect(await importText(rig, gm, file)).toMatchObject({ imported: 0, bad: [{ line: 1 }] });
  },
);

it("refuses a row or a place with a huge number of fields", async () => {
  const { rig, gm } = await campaign();
  const fields = Object.fromEntries(Array.from({ length: 5000 }, (_, number) => [`field${number}`, {}]));
  const file = { blueprints: [{ name: "Marsh Bow", fields }], places: [{ name: "Town", rules: fields }] };
  const { bad } = await importText(rig, gm, JSON.stringify(file));
  expect(bad.map(({ message }) => message)).toEqual([
    expect.stringContaining("1,000 fields"),
    expect.stringContaining("100 of either"),
  ]);
});
