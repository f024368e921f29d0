import * as v from "valibot";
import type { Values } from "../../core/json";
import { reactionsOpenTo } from "../../domain/wear/actions";
import { checkLabel } from "../../domain/wear/debts";
import { offerObstacle, openOffers } from "../../domain/wear/offers";
import { Trigger } from "../../domain/wear/triggers";
import { reader } from "../../foundry/store";
import { say } from "../../foundry/words";
import { me } from "../../foundry/world";
import { receiptFor } from "../../ledger/receipts";
import { ownedItem, type Env } from "../../model/ports/env";
import type { Card } from "../../model/records/card";
import { act } from "../kit/act";
import type { Button, View } from "../kit/view";
import { react } from "./actions";

/** It is only a suggestion from someone else's client: taking it up is the owner's own command. */
function checkButtons(view: View, env: Env, actor: string, input: Values, message: string): Button[] {
  if (!v.is(Trigger, input) || receiptFor(reader, actor, message)) return [];
  const { item: id, event } = input;
  const item = id === null ? null : ownedItem(env, actor, id);
  const label = item !== undefined && checkLabel(env, item, { event });
  const roll = (): unknown => act("wear", actor, { item: id, event, byHand: true }, message);
  return label ? [view.button(label, roll, { icon: "dice", primary: true })] : [];
}

function reactionButtons(view: View, env: Env, actor: string, id: string): Button[] {
  const offer = openOffers(env, actor).find((open) => open.id === id);
  if (!offer || offerObstacle(env, actor, id)) return [];
  return reactionsOpenTo(env, actor, offer.melee).map((action) =>
    view.button(action.reaction.label, () => react(actor, action, offer), { icon: action.icon }),
  );
}

export function offerButtons(
  view: View,
  env: Env,
  actor: string,
  { kind, input }: NonNullable<Card["offer"]>,
  message: string,
): Button[] {
  if (kind === "wear") return checkButtons(view, env, actor, input, message);
  return reactionButtons(view, env, actor, String(input.id));
}

/** Why a reaction's card has no button. */
export function offerLines(env: Env, { actor, offer }: Card): string[] {
  if (!actor || offer?.kind !== "reaction" || !env.world.owns(me().id, actor)) return [];
  const obstacle = offerObstacle(env, actor, String(offer.input.id));
  return obstacle ? [say(obstacle)] : [];
}
