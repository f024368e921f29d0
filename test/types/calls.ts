// Compiled, never run. These are the module's calls to Foundry, checked against the community's v13 types.
// The module itself compiles against src/foundry/types: a member added there belongs here too.

const ID = "make-and-mend";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    "make-and-mend.probe": string;
  }
  interface FlagConfig {
    Actor: { [ID]: { probe: { c: number } } };
    User: { [ID]: { probe: string } };
    ChatMessage: { [ID]: { card: string } };
  }
}

export async function documents(actor: Actor.Stored, item: Item.Stored, user: User.Stored): Promise<unknown[]> {
  await actor.update({ flags: { [ID]: { probe: { c: 1 } } } }, { render: false });
  await user.update({ flags: { [ID]: { probe: "1" } } }, { render: false });
  await actor.createEmbeddedDocuments("Item", [item.toObject()], { keepId: true });
  await Item.implementation.createDocuments([item.toObject()], { keepId: true });
  await Actor.implementation.create({ name: "x", type: "base", items: [item.toObject()] });
  await item.createEmbeddedDocuments("ActiveEffect", [{ _id: "id", name: "x" }], { keepId: true });
  await item.updateEmbeddedDocuments("ActiveEffect", [{ _id: "id", name: "y" }]);
  await item.deleteEmbeddedDocuments("ActiveEffect", ["id"]);
  await item.update({ _stats: { compendiumSource: null } });
  await Item.implementation.create(new Item.implementation(item.toObject()).toObject());
  await item.delete();
  return [
    [actor.id, actor.uuid, actor.name, actor.img, actor.type, actor.documentName, actor.pack, actor.flags],
    [actor._source, actor.system, actor.isOwner, actor.hasPlayerOwner, actor.items.contents, actor.items.get("id")],
    [item.parent?.uuid, item._source._stats.compendiumSource, item._source._stats.duplicateSource],
    (["LIMITED", "OBSERVER", "OWNER"] as const).map((level) => actor.testUserPermission(user, level)),
    [fromUuidSync(actor.uuid), await fromUuid(item.uuid)],
  ];
}

export async function world(): Promise<unknown[]> {
  await game.time.advance(60);
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink));
  const combat = game.combats.find(({ started }) => started);
  return [
    [game.release.generation satisfies number, game.version, game.system.id, game.system.version],
    [game.modules.get(ID), game.documentTypes.Actor, game.items.contents, game.actors.filter(({ flags }) => !!flags)],
    [game.user.isGM, game.user.character, game.users.activeGM?.id, game.users.has("id"), game.users.get("id")?.active],
    [game.user.role, game.user.can("SETTINGS_MODIFY"), game.users.getDesignatedUser(({ active }) => active)?.id],
    tokens.map((token) => [token._source.delta, token.actor?.uuid]),
    [combat?.round, combat?.combatants.contents.map(({ actor }) => actor?.uuid)],
    canvas.tokens?.controlled.map(({ actor }) => actor),
    [game.i18n.lang, game.i18n.has("key") satisfies boolean, game.i18n.localize("key") satisfies string],
  ];
}

export async function packs(): Promise<unknown[]> {
  const pack = game.packs.get("a.b") ?? game.packs.find(({ documentName }) => documentName === "Item");
  if (!pack) return [];
  // The types know no dotted index fields, which the module uses as dnd5e does.
  const index = await pack.getIndex({ fields: ["flags"] });
  const [entry] = index.contents;
  if (entry && (await pack.getDocument(entry._id))) index.set(entry._id, entry);
  else index.delete("id");
  Hooks.on("updateCompendium", ({ collection }, documents, _, userId) => void [collection, documents.length, userId]);
  const seen = pack.testUserPermission(game.user, "OBSERVER");
  return [pack.collection, pack.title, pack.visible, seen, index.contents.map(({ uuid }) => uuid)];
}

export async function chat(actor: Actor.Stored): Promise<unknown[]> {
  Roll.validate("1d6") satisfies boolean;
  const roll = await new Roll("1d6").evaluate({ allowInteractive: false });
  const data = {
    _id: foundry.utils.randomID(),
    author: game.user.id,
    speaker: { scene: null, token: null, actor: actor.id, alias: actor.name },
    content: foundry.utils.escapeHTML("words"),
    whisper: [game.user.id],
    blind: false,
    rolls: [JSON.stringify(roll.toJSON())],
    flags: { [ID]: { card: "{}" } },
  };
  await ChatMessage.implementation.create(data, { keepId: true });
  for (const level of ["info", "warn", "error"] as const) ui.notifications[level]("words", { permanent: true });
  const message = game.messages.get(data._id);
  return [
    roll.dice.map(({ faces, results }) => [faces, results.map(({ active, result }) => [active, result])]),
    [message?.whisper, message?.content, message?.isContentVisible, message?.rolls.map(({ total }) => total)],
    game.settings.get("core", "rollMode"),
  ];
}

export async function settings(): Promise<string> {
  const onChange = (): void => {};
  game.settings.register(ID, "probe", { scope: "world", config: false, type: String, default: "", onChange });
  class Launcher extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      return this;
    }
  }
  game.settings.registerMenu(ID, "menu", { name: "", label: "", hint: "", icon: "", type: Launcher, restricted: true });
  await game.settings.set(ID, "probe", "{}");
  return game.settings.get(ID, "probe");
}

export function socket(): boolean {
  game.socket.emit(`module.${ID}`, {});
  game.socket.on(`module.${ID}`, (message: unknown, sender: string) => [message, sender]);
  game.socket.on("disconnect", () => {});
  return game.socket.connected;
}

export function hooks(): void {
  Hooks.once("init", () => {});
  Hooks.once("ready", () => {});
  const veto = Hooks.on("preUpdateActor", (actor) => actor.uuid !== "");
  Hooks.off("preUpdateActor", veto);
  Hooks.on("combatStart", ({ combatants }) => void combatants.contents);
  Hooks.on("preCreateChatMessage", (message) => message.rolls.length === 0);
  Hooks.on("userConnected", (user, connected) => void [user.isGM, connected satisfies boolean]);
  Hooks.on("createChatMessage", (message, _, userId) => void [message.flags, userId satisfies string]);
  Hooks.on("renderChatMessageHTML", (message, html) => void [message._source, html satisfies HTMLElement]);
  for (const name of ["createActor", "updateActor", "deleteActor", "createItem", "updateItem", "deleteItem"] as const)
    Hooks.on(name, () => {});
  for (const name of ["updateCombat", "deleteCombat", "deleteToken", "userConnected"] as const)
    Hooks.on(name, () => {});
  Hooks.on("getHeaderControlsDocumentSheetV2", ({ document }, _control) => {
    // The documentation gives a list of entries with `onClick`. The types give one entry, without it.
    void [document, { action: ID, label: "", icon: "" } satisfies typeof _control];
  });
  Hooks.on("getActorSheetHeaderButtons", ({ document }, buttons) => {
    buttons.unshift({ class: ID, label: "", icon: "", onclick: () => void document });
  });
  Hooks.on("getItemSheetHeaderButtons", ({ document }, buttons) => {
    buttons.unshift({ class: ID, label: "", icon: "", onclick: () => void document });
  });
}

class Panel extends foundry.applications.api.ApplicationV2 {
  constructor() {
    super({
      classes: [ID],
      window: { title: "", icon: "", resizable: true },
      position: { width: 440, height: "auto" },
    });
  }

  protected override async _renderHTML(): Promise<{ html: string }> {
    const { loadTemplates, renderTemplate } = foundry.applications.handlebars;
    await loadTemplates({ "mm-button": "button.hbs" });
    return { html: await renderTemplate("card.hbs", {}) };
  }

  protected override _replaceHTML({ html }: { html: string }, content: HTMLElement): void {
    content.innerHTML = html;
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.focus();
  }

  protected override _onClose(): void {}
}

export async function windows(event: DragEvent): Promise<unknown> {
  const panel = new Panel();
  await panel.render(true);
  await panel.render();
  panel.bringToFront();
  await panel.close({ animate: false });
  const callback = (path: string): void => void path;
  await new foundry.applications.apps.FilePicker.implementation({ type: "image", current: "", callback }).render(true);
  foundry.utils.saveDataToFile("", "text/csv", "blueprints.csv");
  return foundry.applications.ux.TextEditor.implementation.getDragEventData(event);
}

export function misspelt(): void {
  // @ts-expect-error Were the types not loaded, or everything `any`, this would compile.
  void game.users.activeGm;
}
