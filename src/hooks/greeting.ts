import { debtors } from "../applications/condition/debtors";
import { withWindows } from "../applications/load";
import { waitsForGM } from "../domain/projects/read";
import { optionsOf } from "../domain/settings/options";
import { reader } from "../foundry/store";
import { liveEnv } from "../foundry/world";
import { ownedItem } from "../model/ports/env";
import { salvagesRecord } from "../model/records/approvals";
import { allProjects } from "../model/records/project-list";
import { unfinishedTransactions, worldFaults } from "../queries/faults";

/** What a GM is shown at login: the welcome once, and later the overview when anything waits for them. */
export function greeting(): "openWelcome" | "openBoard" | undefined {
  if (!game.user.isGM) return undefined;
  const env = liveEnv();
  const waits =
    allProjects(env).some(({ project }) => waitsForGM(project)) ||
    env.world
      .actors()
      .some((actor) => salvagesRecord.read(actor).list.some(({ item }) => ownedItem(env, actor.uuid, item))) ||
    debtors(env).length > 0 ||
    unfinishedTransactions(env, reader).some(({ cursor }) => cursor.question) ||
    worldFaults(env, reader).length > 0;
  if (waits) return "openBoard";
  return optionsOf(env).welcomed ? undefined : "openWelcome";
}

export async function greet(): Promise<void> {
  const opener = greeting();
  if (opener) await withWindows((all) => all[opener]());
}
