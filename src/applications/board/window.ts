import { liveEnv, me } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import { craftersOf, type Folds } from "../../queries/board/crafters";
import { CLOCK_BOX, passingOf, PLACE_PICKER } from "../../queries/board/time";
import { boardView, type BoardView } from "../../queries/board/view";
import { openActivities } from "../activities/window";
import { openExchange } from "../blueprints/exchange";
import { debtors } from "../condition/debtors";
import { GEAR_ACTIONS } from "../condition/handlers";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import type { ViewEnv } from "../kit/dependencies";
import { heldNotices } from "../kit/held";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { openPlaces } from "../places/window";
import { PROJECT_ACTIONS, PROJECT_PARTIALS } from "../project/actions";
import { openSettings } from "../settings/window";

/** Everyone's work on one screen. A GM also answers requests and passes the time here. */
export class PartyBoardWindow extends MakeAndMendWindow<BoardView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-board"],
    window: { title: "MAKE_AND_MEND.overview.title", icon: "fa-solid fa-clipboard-list" },
    position: { width: 640, height: 560 },
    form: { handler: PartyBoardWindow.#passDays },
    actions: {
      ...PROJECT_ACTIONS,
      ...GEAR_ACTIONS,
      fold: PartyBoardWindow.#fold,
      openBlueprints: (): Promise<void> => openExchange(),
      openActivities: (): Promise<void> => openActivities(),
      openPlaces: (): Promise<void> => openPlaces(),
      openSettings: (): Promise<void> => openSettings(),
    },
  };

  static override PARTS = { board: { template: templatePath("board/window") } };

  static override PARTIALS = PROJECT_PARTIALS;

  readonly #folds: Folds = {};
  #isPassing = false;

  protected override async _query(env: ViewEnv, user: UserData): Promise<BoardView> {
    const state = { typed: this.typed, folds: this.#folds, isPassing: this.#isPassing };
    const view = await boardView(env, env.reader, user, { ...state, debtors: debtors(env) });
    return { ...view, notices: [...heldNotices(env), ...view.notices] };
  }

  protected override async _onInput(name: string, value: string): Promise<void> {
    if (name === PLACE_PICKER) return void (await act("goTo", null, { place: value }));
    this.typed[name] = value;
    if (name === CLOCK_BOX) await act("configure", null, { world: { moveClock: value === "yes" } });
  }

  static #fold(this: PartyBoardWindow, _event: Event, target: HTMLElement): void {
    const { id, unfold } = argsOf<{ id: string; unfold: boolean }>(target);
    this.#folds[id] = unfold;
    this.refresh();
  }

  static async #passDays(this: PartyBoardWindow): Promise<void> {
    const env = liveEnv();
    const { problems, ...passing } = passingOf(env, craftersOf(env, me()), this.typed);
    if (problems.length || this.#isPassing) return;
    this.#isPassing = true;
    this.refresh();
    try {
      await act("passDays", null, passing);
    } finally {
      this.#isPassing = false;
      this.refresh();
    }
  }
}

export async function openBoard(): Promise<void> {
  await showWindow("overview", () => new PartyBoardWindow());
}
