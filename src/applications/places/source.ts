import type { Values } from "../../core/json";
import { stringAt } from "../../core/paths";
import { text, type Text } from "../../core/text";
import { dice } from "../../foundry/dice";
import { worldTables } from "../../foundry/tables";
import { t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import { optionFromName } from "../../queries/blueprints/lists";
import { nameNotices } from "../../queries/blueprints/name-notices";
import { SOURCE_CONTROLS, sourceView, type SourceView } from "../../queries/places/source";
import { listLike, SourceEdits, type SourceHome } from "../../queries/places/source-edits";
import type { Field } from "../../rules/contract/field";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import { TOPICS } from "../kit/changes";
import type { ViewEnv } from "../kit/dependencies";
import { onEnterIn, type Drop } from "../kit/events";
import { showWindow } from "../kit/opening";
import { ask } from "../kit/prompt";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";

const ENTRY_ZONES: Record<string, string> = { [SOURCE_CONTROLS.find]: "finds", [SOURCE_CONTROLS.tool]: "tool" };

function askAboutRows(fields: Field[]): Promise<Values | null> {
  return ask({
    title: text("places.table.rows.title"),
    lines: [text("places.table.rows.ask")],
    fields,
    ok: text("places.table.fill"),
  });
}

/** Asks what becomes of the finds that a table does not have. Undefined when the GM thinks better of it. */
async function findsToKeep(finds: Values[]): Promise<Values[] | undefined> {
  if (!finds.length) return [];
  const words = (part: string): Text => text(`places.table.replace.${part}`, { count: finds.length });
  const options = ["keep", "remove"].map((value) => ({ value, label: words(value) }));
  const fields: Field[] = [{ name: "others", label: words("label"), type: "select", initial: "keep", options }];
  const answer = await ask({ title: words("title"), lines: [words("ask")], fields, ok: words("ok") });
  if (!answer) return undefined;
  return answer.others === "keep" ? finds : [];
}

/** A place's source, a harvest rule, or one creature's finds. */
export class SourceEditor extends MakeAndMendWindow<SourceView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-places"],
    window: { icon: "fa-solid fa-leaf" },
    position: { width: 900, height: 640 },
    actions: {
      addTyped: SourceEditor.#addTyped,
      addKind: SourceEditor.#addKind,
      removeFind: SourceEditor.#removeFind,
      removeTool: SourceEditor.#removeTool,
      readTable: SourceEditor.#readAgain,
      deleteSource: SourceEditor.#deleteSource,
    },
    form: { handler: SourceEditor.#save },
  };
  static override PARTS = { main: { template: templatePath("places/source") } };

  constructor(readonly edits: SourceEdits) {
    super();
  }

  override get title(): string {
    const { home, base } = this.edits;
    const kind = home.place ? "places.sourceTitle" : "places.harvest.title";
    return t(kind, { name: typeof base.name === "string" ? base.name : text("places.unnamed") });
  }

  protected async _query(env: ViewEnv, user: UserData): Promise<SourceView> {
    env.dependOn(TOPICS.scenes);
    this.edits.catalogue = await env.world.catalogue();
    const view = sourceView(env, user, this.edits, worldTables());
    const named = { skill: stringAt(this.edits.raw(env).source, "skill"), tool: this.edits.tool };
    return { ...view, notices: [...view.notices, ...(await nameNotices(env, (check) => check.source(named)))] };
  }

  protected override _hasUnsavedEdits(): boolean {
    return this.edits.hasChanges(liveEnv()) || SOURCE_CONTROLS.marked in this.edits.typed;
  }

  protected override async _onInput(name: string, value: string, control: HTMLInputElement): Promise<void> {
    if (name !== SOURCE_CONTROLS.table) return void Object.assign(this.edits.typed, { [name]: value });
    control.value = "";
    if (value) await this.#readTable(value);
  }

  protected override async _onDropDocument({ zone, uuid, type }: Drop): Promise<void> {
    if (type === "RollTable") return this.#readTable(uuid);
    await this.edits.drop(liveEnv(), zone, uuid);
  }

  protected override async _onFirstRender(...args: Parameters<MakeAndMendWindow["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    onEnterIn(this.element, Object.keys(ENTRY_ZONES), (name) => this.#add(ENTRY_ZONES[name] ?? ""));
  }

  async #readTable(uuid: string): Promise<void> {
    await this.edits.readTable(liveEnv(), uuid, { rows: askAboutRows, keep: findsToKeep });
    this.refresh();
  }

  /** Gives what is left in the field. */
  #add(zone: string): string {
    const { edits } = this;
    const name = zone === "tool" ? SOURCE_CONTROLS.tool : SOURCE_CONTROLS.find;
    const typed = edits.typed[name] ?? "";
    if (typed.trim()) edits.add(zone, optionFromName(liveEnv(), edits.catalogue, listLike(zone), typed));
    if (!edits.remarks.length) delete edits.typed[name];
    this.refresh();
    return edits.typed[name] ?? "";
  }

  async #send(source: Values | null): Promise<void> {
    const { home, typed } = this.edits;
    const before = this.edits.before as Values | null;
    const marked = SOURCE_CONTROLS.marked in typed ? typed[SOURCE_CONTROLS.marked] === "yes" : undefined;
    // A creature that was only marked goes on following its rule.
    const own = source && !this.edits.hasChanges(liveEnv()) ? undefined : source;
    const send = (): Promise<unknown> => {
      if (home.creature) return act("setHarvest", home.creature, { source: own, marked });
      return home.place
        ? act("saveSource", null, { place: home.place, source, before })
        : act("saveHarvest", null, { source, before });
    };
    if ((await send()) !== undefined) await this.close({ submitted: true });
  }

  static #addTyped(this: SourceEditor, _event: Event, target: HTMLElement): void {
    this.#add(argsOf<{ zone: string }>(target).zone);
  }

  static #addKind(this: SourceEditor, _event: Event, target: HTMLElement): void {
    this.edits.addFind(argsOf<Values>(target));
    this.refresh();
  }

  static #removeFind(this: SourceEditor, _event: Event, target: HTMLElement): void {
    const { id } = argsOf<{ id: string }>(target);
    this.edits.finds = this.edits.finds.filter((find) => find.id !== id);
    this.refresh();
  }

  static #removeTool(this: SourceEditor): void {
    this.edits.tool = null;
    this.refresh();
  }

  static #readAgain(this: SourceEditor, _event: Event, target: HTMLElement): Promise<void> {
    return this.#readTable(argsOf<{ uuid: string }>(target).uuid);
  }

  static async #deleteSource(this: SourceEditor): Promise<void> {
    const ok = text("places.delete");
    if (await ask({ title: ok, lines: [text("places.deleteSourceAsk", { name: String(this.edits.base.name) })], ok }))
      await this.#send(null);
  }

  static async #save(this: SourceEditor): Promise<void> {
    const { source, problems } = this.edits.read(liveEnv());
    if (!problems.length) await this.#send(source);
  }
}

export async function openSource(home: SourceHome): Promise<void> {
  await showWindow(
    `source ${JSON.stringify(home)}`,
    () => new SourceEditor(new SourceEdits(liveEnv(), home, dice.newId)),
  );
}

export function openHarvest(creature: string): Promise<void> {
  return openSource({ creature });
}
