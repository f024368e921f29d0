import { expect, it } from "vitest";
import { blueprintAt, blueprintKeys } from "../../src/domain/items/blueprint-for";
import { ID, itemUuid } from "../rig";
import { freshTable } from "../rig/table";

const table = freshTable();
const [BOW, SWORD] = [itemUuid("Marsh Bow"), itemUuid("Ferry Sword")];
const FORMAT_1 = JSON.stringify({ v: 1, [BOW]: { name: "Marsh Bow", yield: 2 }, [SWORD]: { name: "Ferry Sword" } });

it("edits and deletes the blueprints of format 1 without writing their setting again", async () => {
  const { gm } = table;
  await gm.globals.game.settings.set(ID, "blueprints", FORMAT_1);
  await gm.do("saveBlueprint", null, { key: BOW, blueprint: { name: "Marsh Bow", yield: 3 } });
  await gm.do("saveBlueprint", null, { key: SWORD, blueprint: null });
  const env = gm.liveEnv();
  expect([blueprintKeys(env), blueprintAt(env, BOW)?.yield, blueprintAt(env, SWORD)]).toEqual([[BOW], 3, undefined]);
  expect(gm.reader.setting("blueprints")).toBe(FORMAT_1);

  await gm.do("saveBlueprint", null, { key: SWORD, blueprint: { name: "Ferry Sword", yield: 4 } });
  expect(blueprintAt(gm.liveEnv(), SWORD)?.yield).toBe(4);
});
