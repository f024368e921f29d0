import * as v from "valibot";
import type { Values } from "../../core/json";
import { text } from "../../core/text";
import { faceOf } from "../../domain/items/marks";
import type { Viewer } from "../../domain/users/secret";
import { reactionsOpenTo } from "../../domain/wear/actions";
import { checkLabel } from "../../domain/wear/debts";
import { offerObstacle, openOffers } from "../../domain/wear/offers";
import { Trigger } from "../../domain/wear/triggers";
import { actorOf, ownedItem, type Env } from "../../model/ports/env";
import type { Card } from "../../model/records/card";
import { itemActionButtons, type ReactionArgs } from "../item-actions";
import { button, commandButton, type Button } from "../kit/buttons";
import type { Notice } from "../kit/widgets";
import { debtsFor, owedCheckNotices, rollAllButtons } from "../owed-checks";
import type { Carrier } from "./state";

// What the cards of a fight offer. Each reader is shown only what is theirs to answer.

/** It is only a suggestion from someone else's client: taking it up is the owner's own command. */
function offeredCheck(env: Env, actor: string, input: Values, message: Carrier): Notice[] {
  if (!v.is(Trigger, input)) return [];
  const { item: id, event } = input;
  const item = id === null ? null : ownedItem(env, actor, id);
  const line = item !== undefined && checkLabel(env, item, { event });
  if (!line) return [];
  const command = { type: "wear" as const, actor, input: { item: id, event, byHand: true }, id: message.id };
  return [{ line, buttons: [commandButton(text("work.roll"), command, { icon: "dice", look: "primary" })] }];
}

function offeredReactions(env: Env, actor: string, id: string): Notice[] {
  const offer = openOffers(env, actor).find((open) => open.id === id);
  const obstacle = offerObstacle(env, actor, id);
  if (obstacle || !offer) return [{ line: obstacle ?? "" }];
  const buttons = reactionsOpenTo(env, actor, offer.melee).map((action) => {
    const args: ReactionArgs = { actor, action: action.id, offer: id };
    return button(action.reaction.label, "react", args, { icon: action.icon, look: "primary" });
  });
  return [{ line: "", buttons }];
}

export function offerNotices(env: Env, user: Viewer, { actor, offer }: Card, message: Carrier): Notice[] {
  if (!actor || !offer || !env.world.owns(user.id, actor)) return [];
  if (offer.kind === "wear") return offeredCheck(env, actor, offer.input, message);
  return offeredReactions(env, actor, String(offer.input.id));
}

function resultNotices(env: Env, user: Viewer, { actor, failed, told }: NonNullable<Card["checks"]>[number]): Notice[] {
  if (!env.world.owns(user.id, actor)) return [];
  const item = failed ? ownedItem(env, actor, failed) : undefined;
  if (!item) return told ? [{ line: told }] : [];
  const line = told ?? text("wear.title.failed", { name: faceOf(env, item).name });
  return [{ id: item.uuid, line, tone: "bad", buttons: itemActionButtons(env, user, item) }];
}

/** The rows of one blow's card: what is still owed, and what came of the rest. */
export function blowNotices(env: Env, user: Viewer, { checks = [] }: Card): Notice[] {
  return checks.flatMap((check) => {
    const { actor, owed } = check;
    const rows = owed ? owedCheckNotices(env, user, actor, owed) : resultNotices(env, user, check);
    return rows.map((row) => ({ ...row, who: actorOf(env, actor).name }));
  });
}

/** What the item that failed now calls for, or one button for all the checks of a blow. */
export function gearButtons(env: Env, user: Viewer, { actor, item, checks = [] }: Card): Button[] {
  const failed = actor && item && env.world.owns(user.id, actor) ? ownedItem(env, actor, item) : undefined;
  if (failed) return itemActionButtons(env, user, failed);
  const open = checks.flatMap(({ actor: debtor, owed }) =>
    debtsFor(env, user, debtor).flatMap(({ check }) => (check.id === owed ? { actor: debtor, prompt: check.id } : [])),
  );
  return rollAllButtons(open);
}
