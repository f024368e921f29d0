import { text } from "../../core/text";
import { liveEnv } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import { newNameProblems, placesView, type PlacesView } from "../../queries/places/list";
import { NAME_FIELD } from "../../queries/places/place-edits";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import type { ViewEnv } from "../kit/dependencies";
import { showWindow } from "../kit/opening";
import { ask } from "../kit/prompt";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { addStarterPlaces, editSource } from "./actions";
import { openPlace } from "./editor";

async function newPlace(): Promise<void> {
  const values = await ask({
    title: text("places.new"),
    lines: [text("places.startsHidden")],
    fields: [NAME_FIELD],
    ok: text("places.new"),
    check: ({ name = null }) => newNameProblems(liveEnv(), name),
  });
  const id = values && (await act("savePlace", null, { ...values, hidden: true }));
  if (typeof id === "string") await openPlace(id);
}

/** Lists the places and the harvest rules, and moves the party. */
export class PlacesWindow extends MakeAndMendWindow<PlacesView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-places"],
    window: { title: "MAKE_AND_MEND.places.title", icon: "fa-solid fa-map-location-dot" },
    position: { width: 620, height: 560 },
    actions: {
      newPlace,
      editSource,
      addStarterPlaces,
      editPlace: (_event: Event, target: HTMLElement): Promise<void> => openPlace(argsOf<{ id: string }>(target).id),
    },
  };
  static override PARTS = { main: { template: templatePath("places/list") } };

  protected _query(env: ViewEnv, user: UserData): PlacesView {
    return placesView(env, user, this.typed.search);
  }
}

export async function openPlaces(): Promise<void> {
  await showWindow("places", () => new PlacesWindow());
}
