import * as v from "valibot";
import { flagPath, numberAt } from "../../ledger/paths";
import { Count } from "../../ledger/stored";
import { refuse, text, type Values } from "../../rules/text";
import type { Counter } from "../../rules/wear";
import { fatigueOf } from "../crafter/record";
import { actorOf, type Env } from "../env";
import { worldWear } from "../items/condition";
import { command } from "../orders/context";
import { announce } from "../orders/post";
import type { ActorData } from "../world";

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

export const setCounter = command(
  "gm",
  v.object({ count: v.pipe(Count, v.maxValue(MOST_ON_COUNTER)) }),
  (context, uuid, { count }) => {
    const actor = actorOf(context, uuid);
    const counter = counterOf(context, actor) ?? refuse("wear.turnedOff");
    context.world.set(actor, { [counter.path]: count });
    return { summary: counter.words.wasSet(count) };
  },
);

export const combatStarted = command("owner", v.object({}), (context, uuid) => {
  const actor = actorOf(context, uuid);
  const counter = counterOf(context, actor);
  const fields = atCombatStart(context, actor);
  context.world.set(actor, fields);
  if (flagPath("fatigue") in fields)
    return announce(context, uuid, "fatigue.title", [text("fatigue.became.exhausted", { name: actor.name })]);
  return counter && counter.path in fields ? { summary: counter.words.refilled } : null;
});
