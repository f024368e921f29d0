import { text, type Text } from "../../core/text";
import { daysLeft, downtimeOf } from "../../domain/crafters/calendar";
import type { Env } from "../../model/ports/env";

/** What is left of the actor's granted time. Undefined when none was granted. */
export function freeDays(env: Env, actor: string): Text | undefined {
  const downtime = downtimeOf(env);
  if (!downtime?.actors.includes(actor)) return undefined;
  return text("downtime.free", { count: Number(daysLeft(env, downtime, actor).toFixed(1)) });
}
