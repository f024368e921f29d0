import { flagPath, numberAt } from "../../ledger/paths";
import type { Values } from "../../rules/text";
import { fatigueOf } from "../crafter/record";
import { actorOf, type Env } from "../env";
import { readCondition, wearRuleset, type Condition } from "../items/condition";
import { settingsOf } from "../settings/options";
import type { ActorData, ItemData } from "../world";
import { wearContext } from "./triggers";

export interface Pool {
  locations: string[];
  size: number;
  tokens: number;
  refills: boolean;
  path: string;
}

/** The actor's Defence Pool; undefined while desperate parry is off. One that the module keeps starts full. */
export function poolOf(env: Env, actor: ActorData): Pool | undefined {
  const ruleset = wearRuleset(env);
  const defence = ruleset?.wear?.defence?.(settingsOf(env, ruleset));
  if (!defence?.tokens) return undefined;
  const path = defence.path || flagPath("pool");
  const tokens = numberAt(actor.source, path) ?? (defence.path ? 0 : defence.tokens);
  return { locations: defence.locations, size: defence.tokens, tokens, refills: defence.refills, path };
}

export interface Parry {
  item: ItemData;
  condition: Condition;
  /** The condition that parrying leaves it in. */
  after: Values;
  pv: number;
}

/** What the actor could give up against an attack. A weapon serves only in melee. */
export function parriesOf(env: Env, actor: string, melee: boolean, location?: string): Parry[] {
  return actorOf(env, actor).items.flatMap((item) => {
    const condition = env.system.facts(item)?.quantity && readCondition(env, item);
    if (!condition || "key" in condition) return [];
    const parry = condition.rules.parry?.(condition.values, { ...wearContext(env, item, condition), melee }, location);
    return parry && "pv" in parry ? { item, condition, after: parry.condition, pv: parry.pv } : [];
  });
}

/** The fields that change on an actor when a combat starts: the pool refills, and the fatigued are exhausted. */
export function atCombatStart(env: Env, actor: ActorData): Values {
  const pool = poolOf(env, actor);
  const exists = pool && numberAt(actor.source, pool.path) !== undefined;
  return {
    ...(exists && pool.refills && pool.tokens < pool.size ? { [pool.path]: pool.size } : {}),
    ...(fatigueOf(actor) === "fatigued" ? { [flagPath("fatigue")]: "exhausted" } : {}),
  };
}
