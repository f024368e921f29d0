import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { tableFor } from "../../browser/table";
import { startSandbox, type SandboxOptions } from ".";
import { connect, idFor } from "..";

const moduleDir = fileURLToPath(new URL("probe", import.meta.url));
const SLOW = { timeout: 120_000 };

const probeTable = (options: Partial<SandboxOptions> = {}) => tableFor({ moduleDir, ...options });

async function fileWith(text: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "stand-in-test-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "import.json"), text);
  return join(folder, "import.json");
}

describe("starting", SLOW, () => {
  it("gives imported actors to player1, and keeps ids", async () => {
    const entries = [
      { name: "Guest", type: "character" },
      { _id: idFor("Nail"), name: "Nail", type: "loot" },
    ];
    const sandbox = await startSandbox({ moduleDir, imports: [await fileWith(JSON.stringify(entries))] });
    onTestFinished(() => sandbox.close());
    const { game } = (await connect(sandbox.server, "player1")).globals;
    expect(game.actors.getName("Guest")?.isOwner).toBe(true);
    expect(game.items.get(idFor("Nail"))?.visible).toBe(true);
  });

  it("loads a compendium, and migrates the old rows of an imported roll table", async () => {
    const nail = { _id: idFor("Nail"), name: "Nail", type: "loot" };
    const results = [
      { type: 0, text: "Mud", range: [1, 1] },
      { type: 1, text: "Rope", documentCollection: "Item", documentId: idFor("Rope"), range: [2, 2] },
      { type: 2, text: "Nail", documentCollection: "shop.wares", documentId: nail._id, range: [3, 3] },
      { type: "pack", text: "Nail", documentCollection: "shop.wares", documentId: nail._id, range: [4, 4] },
      { type: "text", description: "Eels", range: [5, 5] },
    ];
    const sandbox = await startSandbox({
      moduleDir,
      packs: { "shop.wares": await fileWith(JSON.stringify([nail])) },
      imports: [await fileWith(JSON.stringify({ name: "Riverbed", results }))],
    });
    onTestFinished(() => sandbox.close());
    const { game, fromUuid } = (await connect(sandbox.server, "gm")).globals;
    const packed = { type: "document", name: "Nail", documentUuid: `Compendium.shop.wares.Item.${nail._id}` };
    expect(game.tables.getName("Riverbed")?.results.contents).toMatchObject([
      { type: "text", description: "Mud" },
      { type: "document", name: "Rope", documentUuid: `Item.${idFor("Rope")}` },
      packed,
      packed,
      { type: "text", description: "Eels" },
    ]);
    expect((await fromUuid(packed.documentUuid))?.name).toBe("Nail");
  });

  it.each([
    ["wares", "[]", "PACKAGE.NAME"],
    ["shop.folk", '[{"name": "Guest", "type": "character"}]', "only items, or only roll tables"],
  ])("refuses the compendium %s with %s", async (id, text, cause) => {
    await expect(startSandbox({ moduleDir, packs: { [id]: await fileWith(text) } })).rejects.toThrow(cause);
  });

  it.each([
    ["{", /Cannot import .*import\.json: /],
    ['[{"name": "A", "type": "loot"}, {"name": "B", "type": "gizmo"}]', /entry 2: .*"gizmo"/],
  ])("names what is wrong with the import %s", async (text, problem) => {
    await expect(startSandbox({ moduleDir, imports: [await fileWith(text)] })).rejects.toThrow(problem);
  });

  it("names a taken port, and serves nothing outside the module", async () => {
    const sandbox = await startSandbox({ moduleDir });
    onTestFinished(() => sandbox.close());
    await expect(startSandbox({ moduleDir, port: Number(new URL(sandbox.url).port) })).rejects.toThrow("is taken");
    const paths = ["modules/probe/en.json", "icons/any.webp", "modules/probe/..%2Findex.ts", "?user=nobody"];
    const replies = await Promise.all(paths.map((path) => fetch(sandbox.url + path)));
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 404, 404]);
  });
});

describe("in a browser", SLOW, () => {
  it.each(["dnd5e", "pf2e", "worldbuilding"] as const)("opens a module's window from a %s sheet", async (system) => {
    const tab = await (await probeTable({ system })).seat("player1");
    await tab.clickHeader(await tab.openItem("Ferry Sword", { actor: "Bram Ironwood" }), "Probe");
    expect(await tab.window("Probe window").getByRole("status").textContent()).toBe("Ferry Sword: 1");
  });

  it("keeps focus across a render, confirms, and keeps a window in view", async () => {
    const tab = await (await probeTable()).seat("gm");
    const { keyboard, mouse } = tab.page;
    await tab.openSettingsMenu("Probe");
    const probe = tab.window("Probe window");
    await probe.getByLabel("Size").press("ArrowUp");
    await probe.getByText(": 2").waitFor();
    expect(await probe.locator(":focus").getAttribute("name")).toBe("size");
    expect(await probe.locator("output").evaluate((output) => getComputedStyle(output).color)).toBe("rgb(1, 2, 3)");

    await probe.getByRole("button", { name: "Reset" }).click();
    await tab.window("Sure?").getByRole("button", { name: "Yes" }).click();
    await probe.getByText(": 1").waitFor();

    await probe.getByRole("heading").hover();
    await mouse.down();
    await mouse.move(0, 0);
    await mouse.up();
    expect(await probe.boundingBox()).toMatchObject({ x: 0, y: 0 });
    await keyboard.press("Escape");
    await probe.waitFor({ state: "detached" });
  });

  it("moves the world clock for every seat", async () => {
    const { seat } = await probeTable();
    const [gm, player] = [await seat("gm"), await seat("player1")];
    const panel = await gm.sidebar("Settings");
    await panel.getByRole("spinbutton").fill("2.5");
    await panel.getByRole("button", { name: "Advance days" }).click();
    const clock = (await player.sidebar("Settings")).getByRole("status", { name: "World clock" });
    await expect.poll(() => clock.textContent()).toBe("Day 3, 12:00");
  });

  it("plays a fight between seats, with private rolls hidden", async () => {
    const table = await probeTable({ generation: 14 });
    const [gm, player, other] = [await table.seat("gm"), await table.seat("player1"), await table.seat("player2")];
    const targets = ["Bram Ironwood"];
    await gm.combat("Start combat");
    await player.page.getByLabel("Roll mode").selectOption("gm");
    await player.scriptDice([7, 10]);
    await player.combat("Roll damage", { item: "Clockwork Pistol", targets });
    expect(await gm.chat.locator(".dice-total").textContent()).toBe("10");
    expect(await other.chat.locator(".dice-total").textContent()).toBe("?");

    await gm.combat("Apply damage", { targets });
    const sheet = await player.openActor("Bram Ironwood");
    await expect.poll(() => sheet.getByLabel("Hit points").inputValue(), { timeout: 10_000 }).toBe("22");
  });

  it("duplicates, imports, transforms and hides by clicking", async () => {
    const table = await probeTable();
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    await (await gm.openItem("Clockwork Pistol")).getByRole("button", { name: "Duplicate" }).press("Enter");
    await gm.openItem("Clockwork Pistol (Copy)");
    await (
      await gm.openItem("Brass Spyglass", { compendium: true })
    )
      .getByRole("button", { name: "Import" })
      .press("Enter");
    await gm.openItem("Brass Spyglass");
    await (await gm.openActor("Wren Tallow")).getByRole("button", { name: "Transform" }).press("Enter");
    const shaped = gm.window("Wren Tallow (Rust Raider)");
    await shaped.getByRole("button", { name: "Restore Transformation" }).press("Enter");
    await shaped.waitFor({ state: "detached" });

    const token = { name: "Token: Rust Raider A" };
    expect(await player.page.getByRole("button", token).count()).toBe(1);
    await gm.page.getByRole("button", token).press("Enter");
    await gm.page.getByRole("button", { name: "Hide or show the token" }).press("Enter");
    await expect.poll(() => player.page.getByRole("button", token).count()).toBe(0);
  });

  it("enriches inline rolls, carries long messages and copies a dropped pack with its contents", async () => {
    const tab = await (await probeTable()).seat("player1");
    await tab.page.evaluate(`ChatMessage.create({ content: "&#91;[/r 1d6]]", flags: { long: "é".repeat(200000) } })`);
    expect(await tab.chat.locator(".inline-roll").textContent()).toBe("1d6");

    const sheet = await tab.openActor("Wren Tallow");
    await (await tab.sidebar("Items")).getByRole("button", { name: "Delver's Pack" }).dragTo(sheet);
    await sheet.getByRole("button", { name: "Tarred Rope", exact: true }).waitFor();
  });
});
