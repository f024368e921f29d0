import type { UserData } from "../../model/ports/world";
import { activitiesView, type ActivitiesView } from "../../queries/activities/list";
import type { ViewEnv } from "../kit/dependencies";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { editActivity } from "./editor";

/** Lists the world's downtime activities for its GM. */
export class ActivitiesWindow extends MakeAndMendWindow<ActivitiesView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-places"],
    window: { title: "MAKE_AND_MEND.activity.title", icon: "fa-solid fa-calendar-days" },
    position: { width: 620, height: 520 },
    actions: { editActivity },
  };

  static override PARTS = { main: { template: templatePath("activities/list") } };

  protected _query(env: ViewEnv, user: UserData): ActivitiesView {
    return activitiesView(env, user);
  }
}

export async function openActivities(): Promise<void> {
  await showWindow("activities", () => new ActivitiesWindow());
}
