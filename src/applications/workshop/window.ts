import { text } from "../../core/text";
import { money } from "../../domain/inventory/coin";
import { wealthOf } from "../../domain/inventory/purse";
import { actorNamed, ownedActor } from "../../domain/users/known-actors";
import { reader } from "../../foundry/store";
import { say, t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import { mustBeItself } from "../../model/ports/env";
import { fatigueOf } from "../../model/records/crafter";
import { actorFaults } from "../../queries/faults";
import { act } from "../kit/act";
import { heldViews } from "../kit/held";
import { openWindow, type Content, type Window } from "../kit/panel";
import { tabs } from "../kit/tabs";
import { openOverview } from "../overview/window";
import { questionViews } from "../project/questions";
import { catalogueTab } from "./catalogue";
import { crafterTab } from "./crafter";
import { gearTab } from "./gear";
import { historyTab } from "./history";
import { materialsTab } from "./materials";
import { projectsTab } from "./projects";
import { shoppingTab } from "./shopping";

/** Each makes the content of one tab, and holds what was typed in it while another is shown. */
const TABS: Record<string, (window: Window, actor: string) => Content> = {
  projects: projectsTab,
  catalogue: catalogueTab,
  materials: materialsTab,
  shopping: shoppingTab,
  gear: gearTab,
  crafter: crafterTab,
  history: historyTab,
};

export function openWorkshop(asked: string): Promise<void> {
  const uuid = liveEnv().world.actor(asked)?.trueForm ?? asked;
  const found = liveEnv().world.actor(uuid);
  const title = text("bench.title", { name: found ? actorNamed(liveEnv(), found) : "" });
  return openWindow(
    { key: `workshop ${uuid}`, title, icon: "toolbox", template: "workshop", width: 720, height: 620 },
    (window) => {
      const pages = tabs(
        window,
        Object.entries(TABS).map(([id, build]) => ({
          id,
          label: text(`bench.tabs.${id}`),
          content: build(window, uuid),
        })),
      );
      return async (view, env) => {
        const actor = ownedActor(env, me(), uuid);
        mustBeItself(env, uuid);
        const fatigue = fatigueOf(actor);
        const tire = (key: string, icon: string, level: "exhausted" | null) =>
          view.button(text(key), () => act("setFatigue", uuid, { level }), { icon });
        return {
          name: actor.name,
          img: actor.img,
          facts: t("bench.purse", { wealth: money(env, wealthOf(env, uuid)) }),
          fatigue: fatigue && t(`fatigue.${fatigue}`),
          buttons: [
            fatigue && tire("fatigue.rest", "bed", null),
            fatigue === "fatigued" && tire("fatigue.adventure", "person-hiking", "exhausted"),
            me().isGM && view.button(text("overview.title"), openOverview, { icon: "clipboard-list" }),
          ].filter(Boolean),
          problems: actorFaults(env, reader, actor).map(say),
          questions: [...questionViews(view, env, uuid), ...heldViews(view, uuid)],
          ...(await pages(view, env)),
        };
      };
    },
  );
}
