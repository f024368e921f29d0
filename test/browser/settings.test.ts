import { expect, it } from "vitest";
import { button, menu } from "./clicks";
import { tableFor } from "./table";

const WELCOME = "Welcome to Make & Mend";
const stored = (server, name) => JSON.parse(String(server.dump().settings[`make-and-mend.${name}`] || "{}"));

it.each([
  ["dnd5e", /D&D 2024/, "dnd-2024"],
  ["pf2e", /Pathfinder/, "pathfinder-2e"],
])("proposes its own ruleset to a new world in %s, with no wear", async (system, name, id) => {
  const { server, seat } = await tableFor({ system, empty: true });
  const welcome = (await seat("gm")).window(WELCOME);
  expect(await welcome.getByRole("radio", { name }).isChecked()).toBe(true);
  expect(await welcome.getByLabel(/^Quality changes/).count()).toBe(0);
  await welcome.getByLabel("Wear", { exact: true }).selectOption("ashen-age");
  await welcome.getByLabel(/^Quality changes/).check();
  await button(welcome, "Begin").click();
  await welcome.waitFor({ state: "detached" });
  expect(stored(server, "options").world).toMatchObject({
    ruleset: id,
    wear: "ashen-age",
    quality: true,
    welcomed: true,
  });
});

it("leaves a world that has been played its ruleset, though it never chose one", async () => {
  const { server, seat } = await tableFor();
  const first = await seat("gm");
  await first.page.evaluate(`game.settings.set("make-and-mend", "options", "")`);
  const gm = await seat("gm");
  expect(await gm.window(WELCOME).getByRole("radio", { name: "Ashen Age" }).isChecked()).toBe(true);
  await gm.closeWindow(gm.window(WELCOME));
  await expect.poll(() => stored(server, "options").world).toEqual({ welcomed: true });
});

it("names the coin and proposes the purse and skills that it finds, for Ashen Age in another system", async () => {
  const { server, seat } = await tableFor({ system: "worldbuilding", empty: true });
  const welcome = (await seat("gm")).window(WELCOME);
  await welcome.getByText(/has [\d,]+ omns, and would use Crafting at \+5/).waitFor();
  await welcome.getByRole("radio", { name: "FuturePath" }).check();
  await welcome.getByText("has 0 coins").waitFor();
  await welcome.getByRole("radio", { name: "Ashen Age" }).check();
  await button(welcome, "Begin").click();
  await welcome.waitFor({ state: "detached" });
  expect(stored(server, "system").system).toMatchObject({
    coins: "omns",
    purse: "system.attributes.omns.value",
    skills: "Crafting = system.attributes.skills.crafting.value",
  });
});

it("shows the rulesets in use with house values folded, and asks before dropping an edit", async () => {
  const { server, seat } = await tableFor();
  const gm = await seat("gm");
  const settings = await menu(gm, "Make & Mend settings");
  const tabs = () => settings.locator(".mm-tab").allInnerTexts();
  expect((await tabs()).join()).not.toContain("D&D");
  await button(settings, "D&D 2024").click();
  await expect.poll(async () => (await tabs()).join()).toContain("D&D");

  await button(settings, "Ashen Age").click();
  await settings.getByText("What quality adds").click();
  expect(await settings.getByLabel(/^Reliability roll/).isVisible()).toBe(false);
  await settings.getByLabel(/^Poor: Armour/).fill("-3");
  await gm.closeWindow(settings);
  await gm.page.getByRole("button", { name: "Back" }).click();
  await button(settings, "Save").click();
  await expect.poll(() => stored(server, "options")["quality:ashen-age"]).toEqual({ poorarmour: -3 });
  await settings.getByRole("button", { name: "Save", disabled: true }).waitFor();
  await gm.closeWindow(settings);
  await settings.waitFor({ state: "detached" });
});

it("keeps the simple options in Foundry's own settings, in step both ways", async () => {
  const { server, seat } = await tableFor();
  const gm = await seat("gm");
  const settings = await menu(gm, "Make & Mend settings");
  await settings.getByLabel("Reliability checks").selectOption("auto");
  await button(settings, "Save").click();
  await expect.poll(() => server.dump().settings["make-and-mend.reliability"]).toBe("auto");

  await (await gm.sidebar("Settings")).getByRole("button", { name: "Configure Settings" }).press("Enter");
  await gm.page.locator('[id="make-and-mend.timeOnly"]').check();
  await gm.page.locator('[id="make-and-mend.ruleset"]').selectOption("futurepath");
  const expected = { reliability: "auto", timeOnly: true, ruleset: "futurepath" };
  await expect.poll(() => stored(server, "options").world).toMatchObject(expected);
});
