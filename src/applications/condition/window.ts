import { t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import {
  conditionEdits,
  conditionView,
  gearCheckView,
  type ConditionView,
  type GearCheckView,
} from "../../queries/condition";
import { followItem, type Sighting } from "../../queries/followed-item";
import { visibleName } from "../../queries/names";
import { openCraft } from "../craft/dialog";
import { act } from "../kit/act";
import { ownActors } from "../kit/actors";
import type { ViewEnv } from "../kit/dependencies";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { FIGHT_ACTIONS } from "./controls";

function titleFor(uuid: string): string {
  const env = liveEnv();
  const name = visibleName(env, me(), env.world.peek(uuid));
  return name === undefined ? t("condition.button") : t("condition.title", { name });
}

/** A carried item's quality, faults and history. */
export class ConditionWindow extends MakeAndMendWindow<ConditionView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-condition"],
    window: { icon: "fa-solid fa-heart-crack" },
    position: { width: 500 },
    actions: { ...FIGHT_ACTIONS, improveItem: ConditionWindow.#improve },
    form: { handler: ConditionWindow.#save },
  };

  static override PARTS = { main: { template: templatePath("condition/window") } };

  #sighting?: Sighting;

  constructor(public item: string) {
    super();
  }

  override get title(): string {
    return titleFor(this.item);
  }

  protected async _query(env: ViewEnv, user: UserData): Promise<ConditionView> {
    const sighting = followItem(env, this.item, this.#sighting);
    if (this.#sighting && !sighting) void this.close({ submitted: true });
    this.#sighting = sighting;
    this.item = sighting?.item.uuid ?? this.item;
    return conditionView(env, user, await env.world.item(this.item), this.typed);
  }

  protected override _hasUnsavedEdits(): boolean {
    return !this.refusal && Object.keys(this.typed).length > 0;
  }

  static #improve(this: ConditionWindow): Promise<void> {
    return openCraft({ item: this.item, task: "improve" });
  }

  static async #save(this: ConditionWindow): Promise<void> {
    const env = liveEnv();
    const item = env.world.peek(this.item);
    if (!item) return;
    const { input, problems } = conditionEdits(env, item, this.typed);
    if (problems.length || (await act("editCondition", item.actor, input)) === undefined) return;
    this.typed = {};
    this.refresh();
  }
}

/** The buttons of a fight for any of an actor's items, in a window small enough to keep open. */
export class GearCheckWindow extends MakeAndMendWindow<GearCheckView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-gear-check"],
    window: { title: "MAKE_AND_MEND.wear.gearCheck", icon: "fa-solid fa-crosshairs" },
    position: { width: 420 },
    actions: FIGHT_ACTIONS,
  };

  static override PARTS = { main: { template: templatePath("condition/gear-check") } };

  constructor(actor = "") {
    super();
    this.typed.actor = actor;
  }

  protected _query(env: ViewEnv, user: UserData): GearCheckView {
    return gearCheckView(env, user, ownActors(this.typed.actor), this.typed.item);
  }
}

export async function openCondition(uuid: string): Promise<void> {
  await showWindow(`condition ${uuid}`, () => new ConditionWindow(uuid));
}

export async function openGearCheck(first?: string): Promise<void> {
  const window = await showWindow("gear", () => new GearCheckWindow(first));
  if (!first || window.typed.actor === first) return;
  window.typed.actor = first;
  window.refresh();
}
