import { roundDown } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { knownActivities } from "../../domain/activities/activities";
import { queueOf } from "../../domain/passing-days/queue";
import { daysToGo } from "../../domain/projects/days-needed";
import { projectSeenBy } from "../../domain/projects/known-projects";
import { knowsWorkOf } from "../../domain/users/known-actors";
import type { Viewer } from "../../domain/users/secret";
import { actorOf, type Env } from "../../model/ports/env";
import { leftoverRecord } from "../../model/records/activity";
import { kindOfWork } from "../../model/work/kind";

/** What the character's queue will do with the coming days, in order. Undefined when they have nothing planned. */
export function planFor(env: Env, user: Viewer, actor: string, days = Infinity): Text | undefined {
  const steps: Text[] = [];
  let left = days;
  for (const queued of queueOf(env, actor)) {
    const seen = left > 0 && projectSeenBy(env, user, actor, queued);
    if (!seen) continue;
    const { name } = seen.project;
    const isOpenEnded = kindOfWork(queued).goal(env, actor, queued) !== undefined;
    const needed = isOpenEnded ? left : Math.min(left, daysToGo(queued));
    const isTold = !seen.redaction && needed < Infinity;
    steps.push(
      isTold
        ? text("downtime.plan.step", { name, count: Math.max(0.1, Number(needed.toFixed(1))) })
        : text("plain", { text: name }),
    );
    left = needed === Infinity ? 0 : left - needed;
  }
  const { choice } = leftoverRecord.read(actorOf(env, actor));
  const filler = knowsWorkOf(env, user, actor) && knownActivities(env, user).find(({ id }) => id === choice?.activity);
  if (filler && left >= 1) steps.push(text("downtime.plan.leftover", { name: filler.name }));
  else if (steps.length && left >= 1 && left < Infinity) steps.push(text("downtime.free", { count: roundDown(left) }));
  return steps.length ? text("plain", { text: { list: steps } }) : undefined;
}
