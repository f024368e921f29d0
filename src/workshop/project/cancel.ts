import * as v from "valibot";
import { Id } from "../../ledger/stored";
import { command } from "../orders/context";
import { mustBeIdle } from "./revise";
import { conclude, sit, type Sitting } from "./sitting";
import { step } from "./step";
import { spendTime } from "./time";

/** A failed roll may still cost its time, which counts against what was granted. */
export function abandon(sitting: Sitting): void {
  if (sitting.project.state === null) sitting.project.status = "cancelled";
  else
    for (const effect of step(sitting, { kind: "cancel" }))
      if (effect.kind === "time") spendTime(sitting, effect.workers, effect.minutes);
}

export const cancel = command("owner", v.object({ project: Id }), (context, lead, input) => {
  const sitting = sit(context, lead, input.project);
  mustBeIdle(sitting);
  abandon(sitting);
  return conclude(sitting, "project.title.amended");
});
