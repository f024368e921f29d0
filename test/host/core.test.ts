import { describe, expect, it } from "vitest";
import { createServer, type Data } from ".";
import { createI18n } from "./client/i18n";
import { createTemplates } from "./client/templates";
import { seatsOn } from "./testing";

const render = (template: string, context: Data) =>
  createTemplates(() => Promise.resolve(template), createI18n({}, {}), 13).renderTemplate("any.hbs", context);

describe("Foundry's helpers", () => {
  it.each(["editor", "numberInput", "radioBoxes", "formInput", "formGroup", "select"])(
    "{{%s}} throws",
    async (name) => {
      await expect(render(`{{${name}}}`, { [name]: "mine" })).rejects.toThrow(TypeError);
      expect(await render(`{{this.${name}}}`, { [name]: "mine" })).toBe("mine");
    },
  );

  it("hide a context value, and draw when called properly", async () => {
    expect(await render("{{object}}", { object: "mine" })).toBe("[object Object]");
    expect(await render('{{numberInput 3 name="n"}}', {})).toBe('<input type="number" name="n" value="3">');
  });
});

it.each(["MAX(1d4,2)", "1000d6", "1d4 + .5"])("%s is valid, and throws when rolled", async (formula) => {
  const [{ globals }] = await seatsOn(createServer(), "gm");
  expect(globals.Roll.validate(formula)).toBe(true);
  await expect(new globals.Roll(formula).evaluate()).rejects.toThrow();
  expect((await new globals.Roll("max(1d4, 5)").evaluate()).total).toBe(5);
});

it("an assistant GM can be denied world settings, and cannot take them back", async () => {
  const [gm, assistant] = await seatsOn(createServer(), "gm", "gm2");
  const { user, settings, time } = assistant.globals.game;
  await time.advance(6);
  await gm.globals.game.settings.set("core", "permissions", { SETTINGS_MODIFY: [4] });
  expect([user.isGM, user.can("SETTINGS_MODIFY"), user.hasPermission("ITEM_CREATE")]).toEqual([true, false, true]);
  await expect(time.advance(6)).rejects.toThrow("lacks permission");
  await expect(settings.set("core", "permissions", {})).rejects.toThrow("lacks permission");
  expect(await gm.globals.game.time.advance(6)).toBe(12);
});
