import { queueOf } from "../../domain/passing-days/queue";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { awaitsRepair, gearRows } from "../gear";
import { debtsFor } from "../owed-checks";
import { projectsJoinedBy } from "../project/view";

/** Where the user most likely wants to be. Make has the repairs at its top. */
export function firstTab(env: Env, user: UserData, actor: string): "make" | "projects" | "gear" {
  if (!env.world.actor(actor) || !env.world.owns(user.id, actor)) return "make";
  if (env.world.combat(actor) || debtsFor(env, user, actor).length) return "gear";
  if (gearRows(env, actor).some(awaitsRepair)) return "make";
  return queueOf(env, actor).length || projectsJoinedBy(env, user, actor).length ? "projects" : "make";
}
