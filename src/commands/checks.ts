import * as v from "valibot";
import { refuse, refuseAs, Refused } from "../core/refusal";
import { Flag, Id } from "../core/schemas";
import { text } from "../core/text";
import { post } from "../domain/cards/post";
import { unusable } from "../domain/items/condition";
import { faceOf } from "../domain/items/marks";
import { mustOweNothing, owedOn } from "../domain/items/owed";
import { optionsOf } from "../domain/settings/options";
import { keepersOf } from "../domain/users/users";
import { addDebt, current, debtsOf, voidAttack, type Debt } from "../domain/wear/debts";
import { rollCheck, settle } from "../domain/wear/roll";
import { isTriggered, isUse, recoils, Trigger } from "../domain/wear/triggers";
import type { Context, Done } from "../model/ports/context";
import { ownedItem } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import type { OwedCheck } from "../model/records/owed-checks";
import { command } from "./command";

/** An actor can owe this many checks. Any more are rolled at once. */
const MOST_OWED = 50;

function checkFor(context: Context, actor: string, { item, event, attack, spent }: Trigger): OwedCheck {
  const thrownFrom = spent && item ? ownedItem(context, actor, item)?.uuid : undefined;
  return { id: context.order.id, event, attack, thrownFrom, combat: context.world.combat(actor) ?? null };
}

function prompt(context: Context, actor: string, debt: Debt, hasCard: boolean): Done {
  const face = debt.item && faceOf(context, debt.item);
  addDebt(context, actor, debt);
  const title = face ? text("wear.title.prompt", { name: face.name }) : text("wear.recoil.title");
  const card = { actor, title, img: face?.img, link: debt.item?.uuid, lines: [], prompt: debt.check.id };
  if (hasCard) post(context, card, { only: keepersOf(context, actor) });
  return { summary: title, result: { owed: debt.check.id } };
}

/** For a use that the game system did not stop: what the item owes is rolled first, and may void the attack. */
async function catchUpWithUse(context: Context, actor: string, item: ItemData, attack?: string): Promise<Done | null> {
  let done: Done | null = null;
  for (let [check] = owedOn(context, item); check; [check] = owedOn(context, current(context, item))) {
    done = await settle(context, actor, { check, item }, { card: "always" });
  }
  if (!attack || !unusable(context, current(context, item))) return done;
  voidAttack(context, item, attack, text("wear.attackVoid"));
  return done ?? { summary: text("wear.attackVoid") };
}

/** A player who rolls blind is not told the result, so could not gather it into a card. */
function isBlind({ order, sender }: Context): boolean {
  return order.mode === "blind" && !sender.isGM;
}

function checkByHand(context: Context, actor: string, trigger: Trigger): Promise<Done> {
  const item = trigger.item === null ? null : (ownedItem(context, actor, trigger.item) ?? refuse("workshop.noItem"));
  if (item) mustOweNothing(context, item);
  const barred = item && isUse(trigger.event) && unusable(context, item);
  if (barred) throw new Refused([barred]);
  return rollCheck(context, actor, { item, check: checkFor(context, actor, trigger) }, { card: "always" });
}

/**
 * A check `byHand` always runs, and at once. Otherwise the world's settings decide. One that is `gathered` posts no
 * card, since its sender posts one for many.
 */
export const wear = command(
  "owner",
  v.object({ ...Trigger.entries, byHand: Flag, gathered: Flag }),
  async (context, actor, { byHand, gathered, ...trigger }) => {
    if (byHand) return checkByHand(context, actor, trigger);
    const item = trigger.item === null ? null : ownedItem(context, actor, trigger.item);
    if (item === undefined) return null;

    const isUsed = item && isUse(trigger.event);
    const earlier = isUsed ? await catchUpWithUse(context, actor, item, trigger.attack) : null;
    if (isUsed && unusable(context, current(context, item))) return earlier;
    if (!(item ? isTriggered(context, current(context, item), trigger.event) : recoils(context))) return earlier;

    const debt = { item: item && current(context, item), check: checkFor(context, actor, trigger) };
    const isPrompted = optionsOf(context).reliability === "prompt" && debtsOf(context, actor).length < MOST_OWED;
    if (isPrompted) return prompt(context, actor, debt, !gathered);
    return rollCheck(context, actor, debt, { card: gathered && !isBlind(context) ? "never" : "onFailure" });
  },
);

/** An attack that calls for no check of its own, with a weapon that may not have been fit for it. */
export const wield = command("owner", v.object({ item: Id, attack: Id }), (context, actor, input) => {
  const item = ownedItem(context, actor, input.item);
  return item ? catchUpWithUse(context, actor, item, input.attack) : null;
});

/** The GM may give a `ruling` in place of the roll. */
export const answerPrompt = command(
  "owner",
  v.object({ prompt: Id, ruling: v.optional(v.picklist(["pass", "fail"])), gathered: Flag }),
  (context, actor, { prompt: id, ruling, gathered }) => {
    const debt = debtsOf(context, actor).find(({ check }) => check.id === id) ?? refuseAs("stale");
    if (ruling && !context.sender.isGM) refuse("workshop.gmOnly");
    return settle(context, actor, debt, { card: gathered && !isBlind(context) ? "never" : "always", ruling });
  },
);
