import { flagPath } from "../../core/flags";
import type { Values } from "../../core/json";
import { numberAt } from "../../core/paths";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import { fatigueOf } from "../../model/records/crafter";
import type { Counter } from "../../rules/contract/wear";
import { worldWear } from "../items/condition";

export const MOST_ON_COUNTER = 1000;

/** What the actor has for actions to spend, if the wear rules keep count. One that the module keeps starts full. */
export function counterOf(env: Env, actor: ActorData): (Counter & { left: number }) | undefined {
  const wear = worldWear(env);
  const counter = wear?.rules.counter?.(wear.settings);
  if (!counter) return undefined;
  const path = counter.path || flagPath(counter.flag);
  const left = numberAt(actor.source, path) ?? (counter.path ? 0 : counter.size);
  return { ...counter, path, left };
}

/** The fields that change on an actor when a combat starts: the counter refills, and the fatigued are exhausted. */
export function atCombatStart(env: Env, actor: ActorData): Values {
  const counter = counterOf(env, actor);
  const exists = counter && numberAt(actor.source, counter.path) !== undefined;
  return {
    ...(exists && counter.refills && counter.left < counter.size ? { [counter.path]: counter.size } : {}),
    ...(fatigueOf(actor) === "fatigued" ? { [flagPath("fatigue")]: "exhausted" } : {}),
  };
}
