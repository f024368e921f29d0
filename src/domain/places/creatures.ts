import { cachedPer } from "../../core/cache";
import { isRecord } from "../../core/json";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import { harvestRecord, harvestRuleRecord, type Source } from "../../model/records/source";
import { entryAt, keysOf } from "../settings/entries";
import { foldTypedName } from "../typing/names";
import { isPartyMember } from "../users/users";

// A creature that no player owns is a source once it has fallen, or the GM has marked it.

// There may be thousands, and each is read for every fallen creature.
const readRule = cachedPer((stored: object) => harvestRuleRecord.read(stored).value ?? null);
const byName = new Intl.Collator();

/** By name. */
export function harvestRules({ world }: Env): Source[] {
  return keysOf(world, "harvestRules")
    .map((id) => entryAt(world, "harvestRules", id))
    .flatMap((stored) => (isRecord(stored) && readRule(stored)) || [])
    .sort((a, b) => byName.compare(a.name, b.name));
}

/** What the GM set on the actor, else a rule for its name, else one for its type, else one for all creatures. */
export function harvestOf(env: Env, actor: ActorData): Source | undefined {
  const { kinds = [], challenge = 0 } = env.system.creature?.(actor) ?? {};
  const names = [actor, ...env.world.tokensOf(actor.uuid)].map(({ name }) => foldTypedName(name));
  const rules = harvestRules(env).filter(
    ({ minChallenge, maxChallenge }) =>
      challenge >= (minChallenge ?? -Infinity) && challenge <= (maxChallenge ?? Infinity),
  );
  return (
    harvestRecord.read(actor).source ??
    rules.find(({ creatures }) => creatures?.some((name) => names.includes(foldTypedName(name)))) ??
    rules.find((rule) => rule.kinds.some((kind) => kinds.includes(kind))) ??
    rules.find((rule) => !rule.kinds.length && !rule.creatures?.length)
  );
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
