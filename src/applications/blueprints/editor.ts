import { notify } from "../../foundry/chat";
import { t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import { blueprintEditorView, hasChangedGrants, type BlueprintEditorView } from "../../queries/blueprints/editor";
import { BlueprintEdits, blueprintToEdit, type Conflict } from "../../queries/blueprints/edits";
import type { ListPlace } from "../../queries/blueprints/list-view";
import { LIST_NAMES, optionFromName } from "../../queries/blueprints/lists";
import { nameNotices } from "../../queries/blueprints/name-notices";
import { OUTPUT_ROLES } from "../../rules/contract/recipe";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import { playedActors } from "../kit/actors";
import type { ViewEnv } from "../kit/dependencies";
import { onEnterIn, type Drop } from "../kit/events";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { askForFormula } from "./formulas";

export class BlueprintEditor extends MakeAndMendWindow<BlueprintEditorView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-blueprint"],
    window: { icon: "fa-solid fa-scroll" },
    position: { width: 700, height: 640 },
    actions: {
      add: BlueprintEditor.#add,
      remove: BlueprintEditor.#remove,
      openSibling: (_event: Event, target: HTMLElement): Promise<void> =>
        openBlueprint(argsOf<{ key: string }>(target).key),
      makeFormula: BlueprintEditor.#makeFormula,
      keepMine: BlueprintEditor.#keepMine,
      dropMine: BlueprintEditor.#dropMine,
      deleteBlueprint: BlueprintEditor.#deleteBlueprint,
    },
    form: { handler: BlueprintEditor.#save },
  };
  static override PARTS = { main: { template: templatePath("blueprints/editor") } };
  static override PARTIALS = ["blueprints/list"];
  static override TABS = {
    main: {
      initial: "recipe",
      tabs: [
        { id: "recipe", icon: "fa-solid fa-flask", label: "MAKE_AND_MEND.blueprint.tab.recipe" },
        { id: "figures", icon: "fa-solid fa-sliders", label: "MAKE_AND_MEND.blueprint.tab.figures" },
        { id: "access", icon: "fa-solid fa-users", label: "MAKE_AND_MEND.blueprint.tab.access" },
      ],
    },
  };

  #conflict?: Conflict;

  constructor(readonly edits: BlueprintEdits) {
    super();
  }

  override get title(): string {
    return t("blueprint.title", { name: this.edits.title });
  }

  protected async _query(env: ViewEnv, user: UserData): Promise<BlueprintEditorView> {
    const { edits } = this;
    edits.catalogue = await env.world.catalogue();
    this.#conflict = edits.catchUp(env);
    const tab = this.tabGroups.main ?? "";
    const view = blueprintEditorView(env, user, { edits, conflict: this.#conflict, tab, characters: playedActors() });
    const { blueprint } = edits.read(env);
    const warnings = blueprint ? await nameNotices(env, (check) => check.blueprint(blueprint)) : [];
    return { ...view, notices: [...view.notices, ...warnings] };
  }

  protected override _hasUnsavedEdits(): boolean {
    return this.edits.hasChanges(liveEnv()) || hasChangedGrants(liveEnv(), this.edits);
  }

  protected override _onInput(name: string, value: string): void {
    const { edits } = this;
    const [kind, subject = ""] = name.split("-");
    const list = LIST_NAMES.find((known) => known === subject);
    const row = Object.values(edits.lists)
      .flat()
      .find(({ id }) => id === subject);
    if (kind === "allowed") edits.allowed = value === "yes";
    else if (kind === "learned") edits.learned.set(subject, value === "yes");
    else if (kind === "add" && list) edits.entries[list] = { typed: value };
    else if (kind === "count" && row) row.count = value;
    else if (kind === "role" && row) row.role = OUTPUT_ROLES.find((role) => role === value);
    else edits.typed[name] = value;
  }

  protected override async _onDropDocument({ zone, uuid }: Drop): Promise<void> {
    const [name, row] = zone.split(" ");
    const list = LIST_NAMES.find((known) => known === name);
    if (list) await this.edits.drop(liveEnv(), list, uuid, row);
  }

  protected override async _onFirstRender(...args: Parameters<MakeAndMendWindow["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    for (const list of LIST_NAMES) onEnterIn(this.element, [`add-${list}`], () => this.#addTyped({ list }));
  }

  /** Gives what is left in the field. */
  #addTyped({ list, row }: ListPlace): string {
    const typed = this.edits.entries[list]?.typed ?? "";
    if (typed.trim()) this.edits.add(list, optionFromName(liveEnv(), this.edits.catalogue, list, typed), row);
    this.refresh();
    return this.edits.entries[list]?.typed ?? "";
  }

  static #add(this: BlueprintEditor, _event: Event, target: HTMLElement): void {
    this.#addTyped(argsOf<ListPlace>(target));
  }

  static #remove(this: BlueprintEditor, _event: Event, target: HTMLElement): void {
    const { list, row, place } = argsOf<Required<ListPlace>>(target);
    this.edits.remove(list, row, place);
    this.refresh();
  }

  static async #makeFormula(this: BlueprintEditor): Promise<void> {
    await askForFormula([this.edits.key]);
  }

  static #keepMine(this: BlueprintEditor): void {
    this.edits.follow(liveEnv());
    this.refresh();
  }

  static #dropMine(this: BlueprintEditor): void {
    this.edits.discard(liveEnv());
    this.refresh();
  }

  static async #deleteBlueprint(this: BlueprintEditor): Promise<void> {
    const { key, before, title } = this.edits;
    if ((await act("saveBlueprint", null, { key, blueprint: null, before })) === undefined) return;
    notify("info", t("blueprint.deleted", { name: title }));
    await this.close({ submitted: true });
  }

  static async #save(this: BlueprintEditor): Promise<void> {
    const { key, before, allowed, learned } = this.edits;
    const { blueprint } = this.edits.read(liveEnv());
    if (!blueprint || this.#conflict?.blocks) return;
    const learn = [...learned.keys()].filter((actor) => learned.get(actor));
    const forget = [...learned.keys()].filter((actor) => !learned.get(actor));
    const done = await act("saveBlueprint", null, { key, blueprint, before, allowed, learn, forget });
    if (done !== undefined) await this.close({ submitted: true });
  }
}

/** Takes a blueprint's key, or an item's UUID. A character's copy shares the blueprint of what it was copied from. */
export async function openBlueprint(named: string): Promise<void> {
  const { key, base } = await blueprintToEdit(liveEnv(), named);
  await showWindow(`blueprint ${key}`, () => new BlueprintEditor(new BlueprintEdits(key, base)));
}
