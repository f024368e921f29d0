import { expect, it } from "vitest";
import { blueprintAt } from "../../../src/domain/items/blueprint-for";
import { savedOrNew } from "../../../src/queries/blueprints/edits";
import { itemUuid, WREN } from "../../rig";
import { campaign, entry, saveBlueprint } from "../../rig/campaign";
import { attempts, INGOT, pass, savePlace } from "../../rig/places";
import { importText } from "../../rig/recipes";
import { screenOf } from "../../rig/screen";

const SWORD = { uuid: itemUuid("Ferry Sword"), name: "Ferry Sword" };

it("tying a hidden place to the active scene neither moves the party nor reveals it", async () => {
  const { rig, gm, player1 } = await campaign();
  await savePlace(rig, gm, { name: "Lair", hidden: true, scene: gm.globals.game.scenes.contents[0].id });
  expect(JSON.stringify(player1.api.places())).not.toContain("Lair");
  expect(await (await screenOf(rig, player1)).chat()).not.toContain("Lair");
});

it("a further blueprint of a hidden item starts hidden, in the editor and in an import", async () => {
  const { rig, gm } = await campaign();
  const startsHidden = () => savedOrNew(gm.liveEnv(), `${SWORD.uuid}#9`, SWORD.name).hidden;
  await saveBlueprint(gm, SWORD, { hidden: true });
  await importText(rig, gm, "name,blueprint,hidden,price\nFerry Sword,Quick,,9");
  expect([startsHidden(), blueprintAt(gm.liveEnv(), `${SWORD.uuid}#2`).hidden]).toEqual([true, true]);
  await importText(rig, gm, "name,blueprint,hidden\nFerry Sword,Open,no");
  expect(startsHidden()).toBe(false);
});

it.each([false, true])("a hidden ingredient stays unnamed once it is deleted (its blueprint too: %s)", async (both) => {
  const { rig, gm, player1 } = await campaign();
  const secret = await entry(gm, { name: "Moonsilver", type: "loot", ownership: { default: 0 } });
  const listed = { uuid: secret.uuid, name: secret.name, type: "loot" };
  await saveBlueprint(gm, secret, { hidden: true });
  await saveBlueprint(gm, SWORD, { ingredients: [{ count: 1, any: [listed] }], outputs: [{ ...listed, count: 1 }] });
  await secret.delete();
  if (both) await gm.do("saveBlueprint", null, { key: listed.uuid, blueprint: null });
  const dialog = async (seat) =>
    (await screenOf(rig, seat)).look((windows) => windows.openCraft({ item: SWORD.uuid }, WREN));
  expect(await dialog(player1)).not.toContain("Moonsilver");
  expect(await dialog(gm)).toContain("Moonsilver");
});

it("a hidden place's source is not named when the GM sends someone there", async () => {
  const { rig, gm, player1, player2 } = await campaign();
  await savePlace(rig, gm, { name: "Town" });
  const sources = [{ name: "Dragon Hoard", uses: 3, finds: [{ item: INGOT, count: 1 }] }];
  const lair = await savePlace(rig, gm, { name: "Lair", hidden: true, sources });
  await gm.do("gather", WREN, { source: lair.sources[0].id, ...attempts(2), overrule: true });
  await pass(gm, 1);
  for (const player of [player1, player2]) {
    const screen = await screenOf(rig, player);
    const seen = [
      await screen.chat(),
      await screen.look((windows) => windows.openBoard()),
      await screen.look((windows) => windows.openWorkshop(WREN), "Projects", "History"),
    ];
    expect(seen.join() + JSON.stringify(player.api.projects(WREN))).not.toMatch(/Dragon|Lair/);
  }
  await gm.do("goTo", null, { place: lair.id });
  expect(player1.api.projects(WREN)[0].name).toContain("Dragon Hoard");
});
