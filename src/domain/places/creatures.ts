import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import { harvestRecord, harvestRuleRecord, type Source } from "../../model/records/source";
import { entryAt, keysOf } from "../settings/entries";
import { isPartyMember } from "../users/users";

// A creature that no player owns is a source once it has fallen, or the GM has marked it.

/** By name. */
export function harvestRules({ world }: Env): Source[] {
  return keysOf(world, "harvestRules")
    .flatMap((id) => harvestRuleRecord.read(entryAt(world, "harvestRules", id)).value ?? [])
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** What the GM set on the actor, else the rule for its kind, else one for all kinds. */
export function harvestOf(env: Env, actor: ActorData): Source | undefined {
  const kinds = env.system.creature?.(actor).kinds ?? [];
  const rules = harvestRules(env);
  const ofKind = rules.find((rule) => rule.kinds.some((kind) => kinds.includes(kind)));
  return harvestRecord.read(actor).source ?? ofKind ?? rules.find((rule) => !rule.kinds.length);
}

export function isMarked(actor: ActorData): boolean {
  return harvestRecord.read(actor).marked === actor.uuid;
}

/** A fallen creature is at hand while it has a token on the active scene, and a marked one wherever it is. */
export function canBeHarvested(env: Env, actor: ActorData): boolean {
  if (isPartyMember(env, actor.uuid)) return false;
  if (isMarked(actor)) return true;
  const hasFallen = env.system.creature?.(actor).isDown && env.system.isPerson?.(actor) !== false;
  return Boolean(hasFallen) && env.world.actorsOnScene().some(({ uuid }) => uuid === actor.uuid);
}

export function creaturesAtHand(env: Env): ActorData[] {
  const all = new Map([...env.world.actorsOnScene(), ...env.world.actors()].map((actor) => [actor.uuid, actor]));
  return [...all.values()].filter((actor) => canBeHarvested(env, actor));
}
