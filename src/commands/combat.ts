import * as v from "valibot";
import { flagPath } from "../core/flags";
import { refuse } from "../core/refusal";
import { Amount, Count } from "../core/schemas";
import { text } from "../core/text";
import { announce, post } from "../domain/cards/post";
import { gmsOf } from "../domain/users/users";
import { reactionsOpenTo } from "../domain/wear/actions";
import { atCombatStart, counterOf, MOST_ON_COUNTER } from "../domain/wear/counter";
import {
  attackLine,
  audienceFor,
  DamageOrigin,
  endOffers,
  isVoid,
  liveOffers,
  MOST_OFFERS,
  offerEndedBy,
  reactionInDoubt,
  Threat,
} from "../domain/wear/offers";
import { actorOf } from "../model/ports/env";
import { offerRecord, storedOffers, type Offer } from "../model/records/offers";
import { command } from "./command";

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

/** The attacker's client sends it, but it is about the target, so the card is not written in the attacker's name. */
export const threaten = command("target", Threat, (context, target, threat) => {
  const { melee, attack, weapon } = threat;
  const attacker = context.world.peek(weapon ?? "")?.actor;
  if (attacker && !context.world.owns(context.sender.id, attacker)) refuse("workshop.gmOnly");
  const [action] = reactionsOpenTo(context, target, melee);
  const audience = audienceFor(context, target, threat.shown === "blind");
  if (!action || !audience.length || isVoid(context, threat)) return null;

  const actor = actorOf(context, target);
  const kept = liveOffers(context, target).slice(1 - MOST_OFFERS);
  const { id } = context.order;
  const offer: Offer = { id, melee, attack, weapon, at: Date.now(), combat: context.world.combat(target) ?? null };
  context.permitted.add(target);
  endOffers(
    context,
    target,
    storedOffers(actor).filter((old) => !kept.some((open) => open.id === old.id)),
  );
  context.world.set(actor, { [flagPath(`offers.${id}`)]: offerRecord.json(offer) });

  const title = action.reaction.offer(actor.name);
  const lines = [attackLine(context, threat, audience)];
  post(context, { actor: target, title, lines, offer: { kind: "reaction", input: { id } } }, { only: audience });
  return { summary: title, undoable: false };
});

/** `absorbed` is what the game system's adapter has taken off the damage. */
const Damage = v.object({ ...DamageOrigin.entries, absorbed: v.optional(Amount, 0) });

export const takeHit = command("owner", Damage, (context, actor, { absorbed, ...origin }) => {
  const ended = offerEndedBy(context, actor, origin);
  const offer = ended ?? reactionInDoubt(context, actor, origin);
  if (!offer) return null;
  if (ended) endOffers(context, actor, [ended]);
  const card = { actor, step: undefined };
  if (absorbed) {
    const lines = [text("wear.absorbed", { count: absorbed })];
    post(context, { ...card, title: text("wear.title.absorbed"), lines }, { also: gmsOf(context) });
  } else if (offer.absorbs && context.system.absorbsDamage) {
    const lines = [text("wear.unmatched", { name: actorOf(context, actor).name, count: offer.absorbs })];
    post(context, { ...card, title: text("wear.title.unmatched"), lines }, { only: gmsOf(context) });
  }
  return { summary: text("wear.offer.over"), undoable: false };
});
