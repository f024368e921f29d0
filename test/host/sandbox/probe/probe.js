// The smallest module that uses the stand-in's windows, for the stand-in's own tests.
/* global foundry, game, Hooks */
const { ApplicationV2, HandlebarsApplicationMixin, DialogV2 } = foundry.applications.api;

class Probe extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["probe"],
    window: { title: "PROBE.Title", resizable: true },
    position: { width: 300 },
    form: { handler: Probe.#change, submitOnChange: true },
    actions: { reset: Probe.#reset },
  };
  static PARTS = { body: { template: "modules/probe/body.hbs" } };

  size = 1;

  static #change(_event, _form, { object }) {
    this.size = object.size;
    return this.render();
  }

  static async #reset() {
    if (await DialogV2.confirm({ window: { title: "Sure?" }, content: "<p>Reset?</p>", modal: true })) this.size = 1;
    await this.render();
  }

  async _prepareContext() {
    return { size: this.size, subject: this.options.subject };
  }
}

const control = { label: "PROBE.Open", icon: "fa-solid fa-hammer" };
const open = (sheet) => () => new Probe({ subject: sheet.document.name }).render(true);

Hooks.once("init", () => game.settings.registerMenu("probe", "menu", { ...control, name: "PROBE.Title", type: Probe }));
Hooks.on("getHeaderControlsDocumentSheetV2", (sheet, list) => list.push({ ...control, onClick: open(sheet) }));
Hooks.on("getItemSheetHeaderButtons", (sheet, list) => list.unshift({ ...control, class: "", onclick: open(sheet) }));
Hooks.on("getHeaderControlsItemSheetV2", () => {
  throw new Error("No stand-in system has an ItemSheetV2.");
});
