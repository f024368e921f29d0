import * as v from "valibot";
import { flagPath } from "../../core/flags";
import { Id, Short } from "../../core/schemas";
import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import { actorOf, type Env } from "../../model/ports/env";
import { Hit, offerRecord, storedOffers, type Offer } from "../../model/records/offers";
import { faceOf } from "../items/marks";
import { owedOn, testOf, voidedAttacks } from "../items/owed";
import { gmsOf, keepersOf } from "../users/users";

export const Threat = v.object({
  ...Hit.entries,
  /** The attacker's name, as the attack's card has it. */
  by: v.optional(Short, ""),
  shown: v.picklist(["openly", "privately", "blind"]),
});

export type Threat = v.InferOutput<typeof Threat>;

// Whoever an attack hits is offered a reaction. The offer is kept on them, and ends with the attack.

/** Outside a combat, there is no end of the round to end an offer. */
const LAPSES_MS = 10 * 60_000;
export const MOST_OFFERS = 10;

function hasLapsed(env: Env, actor: string, { combat, at }: Offer): boolean {
  if (!combat) return Date.now() - at > LAPSES_MS;
  const now = env.world.combat(actor);
  return now?.id !== combat.id || now.round !== combat.round;
}

export function isVoid(env: Env, { weapon = "", attack }: v.InferOutput<typeof Hit>): boolean {
  const item = env.world.peek(weapon);
  return !!item && voidedAttacks(item).some((voided) => voided.attack === attack);
}

/** The attacks whose damage has yet to come. */
export function liveOffers(env: Env, uuid: string): Offer[] {
  const actor = env.world.actor(uuid);
  return (actor ? storedOffers(actor) : []).filter((offer) => !hasLapsed(env, uuid, offer) && !isVoid(env, offer));
}

export function openOffers(env: Env, uuid: string): Offer[] {
  return liveOffers(env, uuid).filter(({ absorbs }) => absorbs === undefined);
}

/** Keeps what a reaction takes off the attack until its damage comes. */
export function takeUp(context: Context, actor: string, offer: Offer, absorbs: number): void {
  const stored = offerRecord.json({ ...offer, absorbs });
  context.world.set(actorOf(context, actor), { [flagPath(`offers.${offer.id}`)]: stored });
}

/** Why the offer cannot be taken up now, if it cannot. */
export function offerObstacle(env: Env, actor: string, id: string): Text | undefined {
  const offer = openOffers(env, actor).find((open) => open.id === id);
  if (!offer) return text("wear.offer.over");
  const weapon = env.world.peek(offer.weapon ?? "");
  const mayYetBeVoid =
    weapon &&
    owedOn(env, weapon).some((check) => check.attack === offer.attack && testOf(env, weapon, check)?.voidsAttack);
  return mayYetBeVoid ? text("wear.offer.waits") : undefined;
}

export function endOffers(context: Context, actor: string, offers: Pick<Offer, "id">[]): void {
  for (const { id } of offers) context.world.set(actorOf(context, actor), { [flagPath(`offers.${id}`)]: null });
}

/** A player who rolled blind must not be told of the hit, even as the owner of its target. */
export function audienceFor(context: Context, target: string, isBlind: boolean): string[] {
  const { sender, world } = context;
  const keepers = keepersOf(context, target);
  if (!isBlind || sender.isGM || !keepers.includes(sender.id)) return keepers;
  // With no GM here, the card could be written by their own client.
  return world.users().some(({ isGM, active }) => isGM && active) ? gmsOf(context) : [];
}

/** Names the attack only to those who could have seen its card. */
export function attackLine(context: Context, { weapon, by, shown }: Threat, audience: string[]): Text {
  const item = context.world.peek(weapon ?? "");
  const isKnown = shown === "openly" || audience.every((user) => gmsOf(context).includes(user));
  if (!item?.actor || !isKnown) return text("wear.offer.unseen");
  return text("wear.offer.attack", {
    attacker: by || actorOf(context, item.actor).name,
    weapon: faceOf(context, item).name,
  });
}

/** What is known of where some damage came from. All but `attack`, a message's id, are UUIDs. */
export const DamageOrigin = v.object({
  weapon: v.optional(Short),
  attack: v.optional(Id),
  attacker: v.optional(Short),
});
export type DamageOrigin = v.InferOutput<typeof DamageOrigin>;

function isFrom(offer: Offer, { weapon, attack, attacker }: DamageOrigin): boolean {
  if (attack && offer.attack) return offer.attack === attack;
  return !weapon && attacker ? offer.weapon?.startsWith(`${attacker}.Item.`) === true : offer.weapon === weapon;
}

/** The attack that this damage is of. Of several that it may be, the latest. */
export function offerEndedBy(env: Env, actor: string, origin: DamageOrigin): Offer | undefined {
  return liveOffers(env, actor).findLast((offer) => isFrom(offer, origin));
}

/** A reaction whose attack this damage may have been, although it could not be matched to any. */
export function reactionInDoubt(env: Env, actor: string, { weapon }: DamageOrigin): Offer | undefined {
  if (!env.system.absorbsDamage) return undefined;
  return liveOffers(env, actor).findLast((offer) => offer.absorbs && (!weapon || offer.weapon === weapon));
}
