import type { Text } from "../core/text";
import type { Viewer } from "../domain/users/secret";
import { checkLabel, debtsOf } from "../domain/wear/debts";
import type { Env } from "../model/ports/env";

export interface OwedCheckRow {
  actor: string;
  id: string;
  /** The UUID of the item that owes it; undefined for a bare hand. */
  item?: string;
  label?: Text;
  /** A GM may rule on it in place of the roll. */
  mayRule: boolean;
}

/** The checks that the user may roll for an actor: all, or the one that `only` names, or those of the item that it names. */
export function owedChecks(env: Env, user: Viewer, actor: string, only?: string): OwedCheckRow[] {
  if (!env.world.owns(user.id, actor)) return [];
  return debtsOf(env, actor)
    .filter(({ check, item }) => !only || only === check.id || only === item?.uuid)
    .map(({ check, item }) => ({
      actor,
      id: check.id,
      item: item?.uuid,
      label: checkLabel(env, item, check),
      mayRule: user.isGM,
    }));
}
