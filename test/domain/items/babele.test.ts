import { expect, it } from "vitest";
import { WREN } from "../../rig";
import { campaign, drop, entry } from "../../rig/campaign";
import { importText } from "../../rig/recipes";
import { countOf } from "../../rig/steps";

const ORE = { type: "loot", system: { price: { value: 1, denomination: "gp" } } };
const GERMAN = { ...ORE, name: "Eisenerz", flags: { babele: { translated: true, originalName: "Iron Ore" } } };

async function forge(...ores: object[]) {
  const { rig, gm, player1 } = await campaign();
  const entries = [];
  for (const ore of ores) entries.push(await entry(gm, ore));
  const nail = await entry(gm, { ...ORE, name: "Nail" });
  const write = (ingredient: string) => importText(rig, gm, `name,ruleset,ingredients\nNail,recipe,${ingredient}`);
  return { gm, player1, entries, write, craft: () => rig.clock.settle(player1.api.craft(WREN, nail.uuid)) };
}

it("imports a recipe that names a translated item in English, and creates no second one", async () => {
  const { gm, entries, write, craft } = await forge(GERMAN);
  await write("Iron Ore");
  expect(gm.globals.game.items.getName("Iron Ore")).toBeUndefined();
  await drop(gm, entries[0], WREN);
  expect((await craft()).status).toBe("finished");
});

it.each([
  ["translation", 0, 1],
  ["original", 1, 0],
])("takes the %s where a recipe asks for the other", async (_what, carried, asked) => {
  const { gm, entries, write, craft } = await forge(GERMAN, { ...ORE, name: "Iron Ore" });
  await write(`${entries[asked].name} [${entries[asked].uuid}]`);
  await drop(gm, entries[carried], WREN);
  expect((await craft()).status).toBe("finished");
  expect(countOf(gm, WREN, entries[carried].name)).toBe(0);
});

it("still asks before it uses up a translated item that was renamed", async () => {
  const { gm, entries, write, craft } = await forge(GERMAN);
  await write("Eisenerz");
  await (await drop(gm, entries[0], WREN)).update({ name: "Opas Glücksstein" });
  await expect(craft()).rejects.toThrow("renamed or changed");
});
