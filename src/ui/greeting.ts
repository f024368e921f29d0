import { reader } from "../foundry/store";
import { liveEnv } from "../foundry/world";
import { ownedItem } from "../workshop/env";
import { salvagesRecord } from "../workshop/goods/salvage";
import { unfinishedPlans, worldFaults } from "../workshop/inspect";
import { allProjects, waitsForGM } from "../workshop/project/lookup";
import { optionsOf } from "../workshop/settings/options";
import { debtors } from "./condition/debtors";

/** What a GM is shown at login: the welcome once, and later the overview when anything waits for them. */
export function greeting(): "openWelcome" | "openOverview" | undefined {
  if (!game.user.isGM) return undefined;
  const env = liveEnv();
  const waits =
    allProjects(env).some(({ project }) => waitsForGM(project)) ||
    env.world
      .actors()
      .some((actor) => salvagesRecord.read(actor).list.some(({ item }) => ownedItem(env, actor.uuid, item))) ||
    debtors(env).length > 0 ||
    unfinishedPlans(env, reader).some(({ cursor }) => cursor.halt) ||
    worldFaults(env, reader).length > 0;
  if (waits) return "openOverview";
  return optionsOf(env).welcomed ? undefined : "openWelcome";
}
