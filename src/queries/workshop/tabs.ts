import { queueOf } from "../../domain/passing-days/queue";
import { wearRuleset } from "../../domain/settings/wear";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { crafterRecord } from "../../model/records/crafter";
import { awaitsRepair, gearRows } from "../gear";
import { present } from "../kit/buttons";
import { debtsFor } from "../owed-checks";
import { projectsJoinedBy } from "../project/view";
import { rulesetsFor } from "../stock";

/** Where the user most likely wants to be. Make has the repairs at its top. */
export function firstTab(env: Env, user: UserData, actor: string): "make" | "projects" | "gear" {
  if (!env.world.actor(actor) || !env.world.owns(user.id, actor)) return "make";
  if ((env.world.combat(actor) && wearRuleset(env)) || debtsFor(env, user, actor).length) return "gear";
  if (gearRows(env, actor).some(awaitsRepair)) return "make";
  return queueOf(env, actor).length || projectsJoinedBy(env, user, actor).length ? "projects" : "make";
}

/** The tabs that would have nothing to do with this table's game. */
export function unusedTabs(env: Env, actor: string): string[] {
  const hasGear =
    wearRuleset(env) || gearRows(env, actor).some(({ faults, needsRepair }) => needsRepair || faults.length);
  const hasNumbers =
    !env.system.talents?.(actorOf(env, actor)).length ||
    crafterRecord.read(actorOf(env, actor)).skills.length > 0 ||
    rulesetsFor(env, actor).some(({ profile }) => profile.length);
  return present(!hasGear && "gear", !hasNumbers && "crafter");
}
