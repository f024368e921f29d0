import * as v from "valibot";
import { flagEntries, flagPath } from "../../ledger/paths";
import { Count, Id, readStored, toStored } from "../../ledger/stored";
import { refuse, text, type Text } from "../../rules/text";
import { actorOf, type Env } from "../env";
import { faceOf } from "../items/marks";
import { owedOn, testOf, voidedAttacks } from "../items/owed";
import { command, Short, type Context } from "../orders/context";
import { post } from "../orders/post";
import { gmsOf, keepersOf } from "../users";
import type { ActorData } from "../world";
import { reactionsOpenTo } from "./actions";

// Whoever an attack hits is offered a reaction. The offer is kept on them, and ends with the attack.

/** Outside a combat, there is no end of the round to end an offer. */
const LAPSES_MS = 10 * 60_000;
const MOST_OFFERS = 10;

const Hit = v.object({
  melee: v.boolean(),
  /** The id of the attack's chat message. */
  attack: v.optional(Id),
  /** The UUID of the item that it was made with. */
  weapon: v.optional(Short),
});

const Offer = v.object({
  ...Hit.entries,
  id: Id,
  at: v.number(),
  combat: v.nullable(v.object({ id: Id, round: Count })),
});

export type Offer = v.InferOutput<typeof Offer>;

/** Oldest first, with those that have lapsed. */
function storedOffers(actor: ActorData): Offer[] {
  return flagEntries(actor.source, "offers")
    .flatMap(([, raw]) => readStored("offers", Offer, raw).value ?? [])
    .sort((a, b) => a.at - b.at);
}

function hasLapsed(env: Env, actor: string, { combat, at }: Offer): boolean {
  if (!combat) return Date.now() - at > LAPSES_MS;
  const now = env.world.combat(actor);
  return now?.id !== combat.id || now.round !== combat.round;
}

function isVoid(env: Env, { weapon = "", attack }: v.InferOutput<typeof Hit>): boolean {
  const item = env.world.peek(weapon);
  return !!item && voidedAttacks(item).some((voided) => voided.attack === attack);
}

export function openOffers(env: Env, uuid: string): Offer[] {
  const actor = env.world.actor(uuid);
  return (actor ? storedOffers(actor) : []).filter((offer) => !hasLapsed(env, uuid, offer) && !isVoid(env, offer));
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
function audienceFor(context: Context, target: string, isBlind: boolean): string[] {
  const { sender, world } = context;
  const keepers = keepersOf(context, target);
  if (!isBlind || sender.isGM || !keepers.includes(sender.id)) return keepers;
  // With no GM here, the card could be written by their own client.
  return world.users().some(({ isGM, active }) => isGM && active) ? gmsOf(context) : [];
}

/** Names the attack only to those who could have seen its card. */
function attackLine(context: Context, { weapon, by, shown }: Threat, audience: string[]): Text {
  const item = context.world.peek(weapon ?? "");
  const isKnown = shown === "openly" || audience.every((user) => gmsOf(context).includes(user));
  if (!item?.actor || !isKnown) return text("wear.offer.unseen");
  return text("wear.offer.attack", {
    attacker: by || actorOf(context, item.actor).name,
    weapon: faceOf(context, item).name,
  });
}

const Threat = v.object({
  ...Hit.entries,
  /** The attacker's name, as the attack's card has it. */
  by: v.optional(Short, ""),
  shown: v.picklist(["openly", "privately", "blind"]),
});

type Threat = v.InferOutput<typeof Threat>;

/** The attacker's client sends it, but it is about the target, so the card is not written in the attacker's name. */
export const threaten = command("target", Threat, (context, target, threat) => {
  const { melee, attack, weapon } = threat;
  const attacker = context.world.peek(weapon ?? "")?.actor;
  if (attacker && !context.world.owns(context.sender.id, attacker)) refuse("workshop.gmOnly");
  const [action] = reactionsOpenTo(context, target, melee);
  const audience = audienceFor(context, target, threat.shown === "blind");
  if (!action || !audience.length || isVoid(context, threat)) return null;

  const actor = actorOf(context, target);
  const kept = openOffers(context, target).slice(1 - MOST_OFFERS);
  const { id } = context.order;
  const offer: Offer = { id, melee, attack, weapon, at: Date.now(), combat: context.world.combat(target) ?? null };
  context.permitted.add(target);
  endOffers(
    context,
    target,
    storedOffers(actor).filter((old) => !kept.some((open) => open.id === old.id)),
  );
  context.world.set(actor, { [flagPath(`offers.${id}`)]: toStored(offer) });

  const title = action.reaction.offer(actor.name);
  const lines = [attackLine(context, threat, audience)];
  post(context, { actor: target, title, lines, offer: { kind: "reaction", input: { id } } }, { only: audience });
  return { summary: title, undoable: false };
});

/** The offer that this damage ends: the oldest from its weapon, or where either's weapon is not known, the oldest. */
export function offerEndedBy(env: Env, actor: string, weapon: string | undefined): Offer | undefined {
  return openOffers(env, actor).find((offer) => !weapon || !offer.weapon || offer.weapon === weapon);
}

export const takeHit = command("owner", v.object({ weapon: v.optional(Short) }), (context, actor, { weapon }) => {
  const offer = offerEndedBy(context, actor, weapon);
  if (!offer) return null;
  endOffers(context, actor, [offer]);
  return { summary: text("wear.offer.over"), undoable: false };
});
