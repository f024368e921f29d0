import { api } from "./api";
import { provideWorldCheck } from "./applications/kit/world-check";
import { MODULE_ID } from "./core/flags";
import { WORK_KINDS } from "./domain/kinds";
import { sectionOf } from "./domain/settings/entries";
import { listen } from "./foundry/orders";
import { answerPings } from "./foundry/ping";
import { registerSettings } from "./foundry/settings";
import { finishStartUp, loadScript, startEssential, startOptional } from "./foundry/start-up";
import { currentSystem, useSystem } from "./foundry/system";
import { readSetting } from "./foundry/world";
import { watchCombat } from "./hooks/combat";
import { teachItemPiles } from "./hooks/upkeep/item-piles";
import { watchDeletedLeads } from "./hooks/upkeep/loans";
import { watchTravel } from "./hooks/upkeep/travel";
import { watchOldItems } from "./hooks/upkeep/upgrade";
import { watchGMEdits } from "./hooks/upkeep/verification";
import { useKinds } from "./model/work/kind";
import { adapterFor } from "./systems";

const UPKEEP = [answerPings, watchGMEdits, watchOldItems, watchDeletedLeads, watchTravel, teachItemPiles];

/** Registers the settings and publishes the API. Gives whether the module can go on. */
export function init(): boolean {
  useSystem(() => adapterFor(game.system.id, () => sectionOf({ setting: readSetting }, "system", "system")));
  useKinds(WORK_KINDS);
  provideWorldCheck(async () => (await loadScript(import("./world-check"))).checkWorld());
  const canGoOn = startEssential(registerSettings);
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
  Hooks.callAll(`${MODULE_ID}.init`, api);
  return canGoOn;
}

/** Makes this tab carry out orders and follow the game. Gives whether it does. */
export async function start(): Promise<boolean> {
  // An order that came sooner could take a scroll for a plain item.
  await startOptional("products", () => currentSystem().products?.load?.());
  const isListening = startEssential(listen);
  if (isListening) {
    for (const watch of UPKEEP) void startOptional("upkeep", watch);
    void startOptional("combat", watchCombat);
  }
  finishStartUp();
  return isListening;
}
