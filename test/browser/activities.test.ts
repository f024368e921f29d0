import { expect, it } from "vitest";
import { demoWorld, idFor } from "../host";
import { actorIn, button, carried, labelled, workshopOf } from "./clicks";
import { openBoard } from "./party";
import { tableFor } from "./table";

const [WREN, BRAM, ISOLDE] = ["Wren Tallow", "Bram Ironwood", "Isolde Marsh"];
const [FERN, HOLT] = ["Fern", "Holt"];
const api = (tab, call) => tab.page.evaluate(`game.modules.get("make-and-mend").api.${call}`);

/** The demo's people and items, with nothing of the module's, and two more heroes. */
function newWorld() {
  const demo = demoWorld("dnd5e");
  const bare = (document) => ({ ...document, flags: {}, items: document.items?.map(bare) });
  const isolde = demo.actors.find(({ _id }) => _id === idFor(ISOLDE));
  const more = [FERN, HOLT].map((name) => ({ ...structuredClone(isolde), _id: idFor(name), name }));
  return {
    ...demo,
    settings: {},
    scenes: [],
    actors: [...demo.actors, ...more].map(bare),
    items: demo.items.map(bare),
  };
}

it("lets five characters plan a month, which the GM passes in two clicks and undoes in one", async () => {
  const { server, seat } = await tableFor({ world: newWorld() });
  const gm = await seat("gm");
  const welcome = gm.window("Welcome to Make & Mend");
  expect(await labelled(welcome, "Crafting uses downtime").isChecked()).toBe(true);
  await button(welcome, "Begin").click();
  await welcome.waitFor({ state: "detached" });
  const [player1, player2] = [await seat("player1"), await seat("player2")];

  const board = await openBoard(gm);
  await board.getByRole("button", { name: "More", exact: true }).last().click();
  await button(board, "Downtime activities").click();
  await button(gm.window("Downtime activities"), "New activity").click();
  const editor = gm.window("New activity");
  await labelled(editor, "Name").fill("Pit fighting");
  await labelled(editor, "Days").fill("5");
  await labelled(editor, "Skill or tool").selectOption("Athletics");
  await button(editor, "Coins: On success").click();
  await editor.getByRole("textbox", { name: /^Coins/ }).fill("3");
  await button(editor, "Save").click();
  await editor.waitFor({ state: "detached" });
  await gm.closeWindow(gm.window("Downtime activities"));

  await labelled(board, "Working days").fill("30");
  await board.getByText("Nothing planned").first().waitFor();
  await button(board, "Ask players to plan").click();
  await button(player2.chat, `Plan for ${ISOLDE}`).click();
  await button(player2.window(`Workshop: ${ISOLDE}`), "Queue: Pit fighting").click();
  await player2.closeWindow(player2.window(`Workshop: ${ISOLDE}`));
  for (const [name, choice] of [
    [FERN, "Fill leftover days: Work"],
    [HOLT, "Queue: Carousing"],
  ]) {
    const workshop = await workshopOf(player2, name, "Downtime");
    await button(workshop, choice).click();
    await player2.closeWindow(workshop);
  }
  await gm.page.evaluate(
    `fromUuidSync("Actor.${idFor(WREN)}").update({ "system.tools.smith.value": 1 }).then(() => 0)`,
  );
  await api(
    gm,
    `craft("Actor.${idFor(WREN)}", "Item.${idFor("Ferry Sword")}", { buyMissing: true, overrule: true }).then(() => 0)`,
  );
  const [{ sources }] = await api(
    gm,
    `savePlace({ name: "Town", sources: [{ name: "Mine", finds: [{ item: "Item.${idFor("Copper Ingot")}" }], uses: 9 }] }).then((place) => [place])`,
  );
  await api(player1, `gather("Actor.${idFor(BRAM)}", "${sources[0].id}", { attempts: 4 }).then(() => 0)`);
  await board.getByText("Work on the leftover days").waitFor();
  await board.getByText("Carousing (5 days)").waitFor();
  await expect.poll(() => board.getByText("Nothing planned").count()).toBe(0);

  const gold = () => [ISOLDE, FERN, HOLT].map((name) => actorIn(server, name).system.currency["gp"]);
  const clock = () => gm.page.evaluate("game.time.worldTime");
  const [before, swords] = [gold(), carried(server, WREN, "Ferry Sword")];
  await gm.scriptDice(...Array(20).fill([19, 20]));
  await button(board, "Pass 30 days").click();
  const summary = gm.messages.filter({ hasText: "30 days pass" });
  for (const name of [WREN, BRAM, ISOLDE, FERN, HOLT])
    await summary.getByText(new RegExp(`^${name}: .*Finished`)).waitFor();
  expect(gold()).toEqual([before[0] + 15, before[1] + 30, before[2] - 10]);
  expect(carried(server, WREN, "Ferry Sword")).not.toEqual(swords);
  expect(await clock()).toBe(30 * 86_400);

  await button(summary, "Undo").click();
  await expect.poll(gold).toEqual(before);
  await expect.poll(clock).toBe(0);
  await expect.poll(() => carried(server, WREN, "Ferry Sword")).toEqual(swords);
});

it("leaves a world that holds data of ours as it was", async () => {
  const { seat } = await tableFor({ world: { ...demoWorld("dnd5e"), settings: {} } });
  const welcome = (await seat("gm")).window("Welcome to Make & Mend");
  expect(await labelled(welcome, "Crafting uses downtime").isChecked()).toBe(false);
});
