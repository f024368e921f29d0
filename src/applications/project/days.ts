import { daysLeft } from "../../domain/crafters/calendar";
import { t } from "../../foundry/words";
import type { Env } from "../../model/ports/env";
import type { Downtime } from "../../model/records/calendar";

/** How much of a downtime an actor has used, as a progress bar shows it. */
export function downtimeBar(env: Env, downtime: Downtime, actor: string): { percent: number; label: string } {
  const left = daysLeft(env, downtime, actor);
  return {
    percent: Math.round(100 - (100 * left) / downtime.days),
    label: t("downtime.left", { left: Number(left.toFixed(1)), count: downtime.days }),
  };
}
