import { notify } from "../../foundry/chat";
import { dice } from "../../foundry/dice";
import { LANGUAGE_ROOT, t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import { placeName } from "../../queries/names";
import { ADD_MERCHANT, placeView, type PlaceView } from "../../queries/places/place";
import { PlaceEdits, type TraderList } from "../../queries/places/place-edits";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import { knownActors } from "../kit/actors";
import type { ViewEnv } from "../kit/dependencies";
import type { Drop } from "../kit/events";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { editSource } from "./actions";

const TAB_ICONS = { market: "store", sources: "leaf", traders: "people-group" };

/** One place: its market, its sources, and who trades there. */
export class PlaceEditor extends MakeAndMendWindow<PlaceView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-places"],
    window: { icon: "fa-solid fa-location-dot" },
    position: { width: 620, height: 600 },
    actions: { editSource, addArtisan: PlaceEditor.#addArtisan, removeTrader: PlaceEditor.#removeTrader },
    form: { handler: PlaceEditor.#save },
  };
  static override PARTS = { main: { template: templatePath("places/place") } };
  static override PARTIALS = ["places/trader"];
  static override TABS = {
    main: {
      initial: "market",
      tabs: Object.entries(TAB_ICONS).map(([id, icon]) => ({
        id,
        icon: `fa-solid fa-${icon}`,
        label: `${LANGUAGE_ROOT}.places.tab.${id}`,
      })),
    },
  };

  constructor(readonly edits: PlaceEdits) {
    super();
  }

  override get title(): string {
    return t("places.editTitle", { name: placeName(liveEnv(), this.edits.id) ?? "" });
  }

  protected _query(env: ViewEnv, user: UserData): PlaceView {
    return placeView(env, user, this.edits, this.tabGroups.main ?? "", knownActors());
  }

  protected override _hasUnsavedEdits(): boolean {
    const env = liveEnv();
    return placeName(env, this.edits.id) !== undefined && Object.keys(this.edits.read(env).changes).length > 0;
  }

  protected override _onInput(name: string, value: string, control: HTMLInputElement): void {
    if (name !== ADD_MERCHANT) return void Object.assign(this.edits.typed, { [name]: value });
    this.#addActor("merchants", value);
    // A redrawing leaves the list that has the focus alone.
    control.value = "";
  }

  protected override _onDropDocument({ zone, uuid }: Drop): void {
    if (zone === "merchants" || zone === "artisans") this.#addActor(zone, uuid);
  }

  override otherStates(): (() => unknown)[] {
    return [
      () => {
        this.tabGroups.main = "traders";
        PlaceEditor.#addArtisan.call(this);
      },
    ];
  }

  #addActor(list: TraderList, actor: string): void {
    const name = liveEnv().world.actor(actor)?.name.slice(0, 100);
    if (name) this.edits.add(list, list === "merchants" ? { actor, name } : { id: dice.newId(), actor, name });
    else if (actor) notify("warn", t("places.notAnActor"));
  }

  static #addArtisan(this: PlaceEditor): void {
    this.edits.add("artisans", { id: dice.newId(), name: t("places.starter.artisan") });
    this.refresh();
  }

  static #removeTrader(this: PlaceEditor, _event: Event, target: HTMLElement): void {
    const { list, id } = argsOf<{ list: TraderList; id: string }>(target);
    this.edits.remove(list, id);
    this.refresh();
  }

  static async #save(this: PlaceEditor): Promise<void> {
    const { changes, problems } = this.edits.read(liveEnv());
    if (problems.length) return;
    if ((await act("savePlace", null, { ...changes, id: this.edits.id })) !== undefined)
      await this.close({ submitted: true });
  }
}

export async function openPlace(id: string): Promise<void> {
  await showWindow(`place ${id}`, () => new PlaceEditor(new PlaceEdits(id)));
}
