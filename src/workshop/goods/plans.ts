import * as v from "valibot";
import { Id } from "../../ledger/stored";
import { refuse } from "../../rules/text";
import { actorOf } from "../env";
import { Spec } from "../job/spec";
import type { Context } from "../orders/context";
import { actorRecord } from "../records";

export const MOST_PLANS = 30;

/** A project that is meant to be started later. */
const Planned = v.object({ id: Id, name: v.string(), spec: Spec });
export type Planned = v.InferOutput<typeof Planned>;

export const plansRecord = actorRecord("planned", v.object({ list: v.array(Planned) }), { list: [] });

export function dropPlan(context: Context, actor: string, id: string): Planned {
  const { list } = plansRecord.read(actorOf(context, actor));
  const plan = list.find((planned) => planned.id === id) ?? refuse("project.stale");
  plansRecord.write(context, actor, { list: list.filter((planned) => planned !== plan) });
  return plan;
}
