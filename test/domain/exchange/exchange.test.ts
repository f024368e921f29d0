import { describe, expect, it } from "vitest";
import { Refused } from "../../../src/core/refusal";
import { toCsv, toJson } from "../../../src/domain/exchange/files";
import { previewOf } from "../../../src/domain/exchange/preview";
import { listedBlueprints, storedBlueprints } from "../../../src/domain/exchange/stored";
import type { Text } from "../../../src/rules";
import { itemUuid } from "../../rig";
import { readImportFile } from "../../rig/reading";
import { freshTable } from "../../rig/table";

const table = freshTable();

const CLEAN = `name,price,rarity,techmantic,ingredients,skills
Marsh Bow,12.5,very-rare,yes,2 x Copper Ingot | #wood,"Carving, Gluing 12"
Épée,1200,common,no,,
`;

const locale = () => ({ currency: table.gm.liveEnv().system.currency(), say: table.gm.say });

function preview(content: string, creates = true, name = "list.csv") {
  const env = table.gm.liveEnv();
  // As in a browser, decoding takes a byte-order mark off.
  const decoded = new TextDecoder().decode(Buffer.from(content));
  return previewOf(env, env.world.worldItems(), readImportFile(env, name, decoded).rows, creates);
}

function refusal(content: string, name = "list.csv"): string {
  try {
    readImportFile(table.gm.liveEnv(), name, content);
  } catch (error) {
    if (error instanceof Refused) return table.gm.say({ sentences: error.reasons });
  }
  return "accepted";
}

const load = (content: string) => table.gm.do("importBlueprints", null, { rows: preview(content).rows });
const said = (problems: Text[]) => table.gm.say({ sentences: problems });

describe("a CSV file", () => {
  it("gives each row's fields and ingredients", () => {
    expect(preview(CLEAN).rows).toMatchObject([
      {
        key: itemUuid("Marsh Bow"),
        blueprint: {
          fields: { price: 12.5 },
          byRuleset: {
            "ashen-age": {
              rarity: "very-rare",
              techmantic: true,
              skills: [
                { name: "Carving", target: null },
                { name: "Gluing", target: 12 },
              ],
            },
          },
          ingredients: [{ count: 2, any: [{ uuid: itemUuid("Copper Ingot") }, { tag: "wood" }] }],
        },
      },
      {
        key: null,
        blueprint: { name: "Épée", fields: { price: 1200 }, byRuleset: { "ashen-age": { techmantic: false } } },
      },
    ]);
  });

  it.each([
    [
      "semicolons and decimal commas",
      `name;price;rarity;techmantic;ingredients;skills\nMarsh Bow;12,5;very-rare;yes;2 x Copper Ingot | #wood;Carving, Gluing 12\nÉpée;1.200,00;common;no;;`,
    ],
    ["tabs", CLEAN.replace(/,(?! )/g, "\t")],
    ["a byte-order mark and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["a title and empty rows", `My list; of things,,,,,\n,,,,,\n\n${CLEAN.replace("\nÉ", "\n,,,,,\n\nÉ")}\n\n`],
    ["Excel's separator line", `sep=,\n${CLEAN}`],
    [
      "other letter case and labels",
      CLEAN.replace("name,price,rarity", " NAME ,Price,RARITY")
        .replace("very-rare,yes,2 x", "Very Rare,TRUE,2X")
        .replace("#wood", "#Wood"),
    ],
    ["no-break spaces", CLEAN.replaceAll(" ", "\u00a0").replace("name,", "name\u00a0,")],
    ["scientific notation", CLEAN.replace("12.5", "1.25E+01").replace("1200", "1.200E+03").replace("2 x", "2E+00 x")],
    ["totals", `${CLEAN}Weapon Total,12.5\nSubtotal:,1200\nTOTAL (2 items),=SUM(B2:B3),,,,\n`],
    ["ruled lines", `\`\`\`\n${CLEAN.replace("\nM", "\n---,---\nM")}\`\`\``],
    ["its header twice", CLEAN.replace("\nÉ", `\n${CLEAN.split("\n")[0]}\nÉ`)],
    ["a title in brackets", `[Draft] Prices\n${CLEAN}`],
    ["typed prices", CLEAN.replace("12.5", "12 gp 5 sp").replace("1200", '"1,200 gp"')],
  ])("with %s imports like the clean one", (_name, content) => {
    expect(preview(content)).toMatchObject({ rows: preview(CLEAN).rows, bad: [] });
  });

  it("names each bad row by its line, and keeps the good ones", () => {
    const rows = [
      "Marsh Bow,1.200,,",
      "Ferry Sword,5,mythic,",
      ",5,,",
      "Gyroscope,5,,",
      "Hatch Shield,5,,1.5 x #wood",
      "Reed Arrows,5,,Moonbeam",
      "Ember Tonic,5,,",
      "ember tonic,6,,",
      "Ship Hull,5,,,7",
    ];
    const { bad, rows: good } = preview(["Title", "name,price,rarity,ingredients", ...rows].join("\n"), false);
    expect(bad.map(({ line, problems }) => [line, said(problems)])).toEqual(
      [
        [3, /1\.200/],
        [4, /Rarity must be one of/],
        [5, /no name/],
        [6, /No item is called “Gyroscope”/],
        [7, /whole count/],
        [8, /“Moonbeam”/],
        [10, /Row 9 is for the same item/],
        [11, /more cells/],
      ].map(([line, words]) => [line, expect.stringMatching(words as RegExp)]),
    );
    expect(good.map(({ key }) => key)).toEqual([itemUuid("Ember Tonic")]);
  });

  it.each([
    ["no header", "Bow,5\nSword,6", /the heading “Name”/],
    ["an open quote", 'name,price\n"Bow,5\nSword,6', /Row 2 has a quotation mark/],
    ["a column twice", "name,price,Price\nBow,5,6", /Two columns/],
    ["another encoding", "name\n\uFFFDp\uFFFDe", /CSV UTF-8/],
    ["too much text", `name\n${" ".repeat(20_000_000)}`, /limit of 20 MB/],
    ["too many rows", `name\n${"Bow\n".repeat(20_001)}`, /limit of 20,000 rows/],
  ])("with %s is refused with the cause", (_name, content, message) => {
    expect(refusal(content)).toMatch(message);
  });

  it("makes no duplicates when imported twice, even from a stale preview", async () => {
    const { gm } = table;
    const { rows } = preview(CLEAN);
    const items = gm.globals.game.items.size;
    for (let times = 0; times < 2; times++) await gm.do("importBlueprints", null, { rows });
    expect([gm.globals.game.items.size - items, preview(CLEAN).counts]).toEqual([
      1,
      { added: 0, changed: 0, unchanged: 2, created: 0 },
    ]);
  });

  it("may use as an ingredient an item that another row creates", async () => {
    await load("name,price,ingredients\nSpring,2,\nClock,40,3 Spring");
    const clock = listedBlueprints(table.gm.liveEnv()).find(({ blueprint }) => blueprint.name === "Clock")!;
    expect(clock.blueprint.ingredients).toEqual([
      { count: 3, any: [{ name: "Spring", type: "loot", uuid: table.gm.globals.game.items.getName("Spring")!.uuid }] },
    ]);
  });
});

describe("an export", () => {
  const AWKWARD = {
    name: "=cmd|' /c calc'!A0",
    secret: `'=1+1, "quoted"\nand a second line`,
    tags: ["@tag"],
    fields: { price: 1.125, modifier: -2, tools: "good", bonuses: [{ name: "Lab 2", value: -1, expert: true }] },
    tools: [{ count: 1, any: [{ uuid: itemUuid("Tinker's Roll"), name: "Roll; [old] | new" }] }],
  };

  it.each(["csv", "json"])("as %s changes nothing when imported again", async (kind) => {
    await load(CLEAN);
    await table.gm.globals.game.items.getName("Tinker's Roll")!.update({ name: "Roll; [old] | new" });
    await table.gm.globals.game.items.getName("Ferry Sword")!.update({ name: AWKWARD.name });
    await table.gm.do("saveBlueprint", null, { key: itemUuid("Ferry Sword"), blueprint: AWKWARD });
    const entries = listedBlueprints(table.gm.liveEnv());
    const again = preview(kind === "csv" ? toCsv(entries, locale()) : toJson(entries), true, `list.${kind}`);
    expect(again).toMatchObject({ rows: [], bad: [], counts: { added: 0, changed: 0, unchanged: 6, created: 0 } });
  });

  it("keeps text from running in a spreadsheet, and numbers as numbers", async () => {
    await table.gm.do("saveBlueprint", null, { key: itemUuid("Ferry Sword"), blueprint: AWKWARD });
    const csv = toCsv(storedBlueprints(table.gm.liveEnv()), locale());
    expect(csv).not.toMatch(/(^|[,\n])"?[=@+]/);
    expect([csv.includes("'=cmd"), csv.includes(",-2,")]).toEqual([true, true]);
  });

  it("that was edited by hand has its job fields read as they are typed", () => {
    const file = JSON.stringify([{ name: "Marsh Bow", fields: { price: "12,50", rarity: "Very Rare", ml: null } }]);
    expect(preview(file, false, "a.json").rows[0].blueprint).toMatchObject({
      fields: { price: 12.5 },
      byRuleset: { "ashen-age": { rarity: "very-rare" } },
    });
  });

  it("from a newer version, or that is not JSON, is refused", () => {
    expect([refusal('{"format":99,"blueprints":[]}', "a.json"), refusal("{", "a.json")]).toEqual([
      expect.stringContaining("newer version"),
      expect.stringContaining("not valid JSON"),
    ]);
  });
});
