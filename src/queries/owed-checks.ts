import { text, type Text } from "../core/text";
import { voidedAttacks } from "../domain/items/owed";
import type { Viewer } from "../domain/users/secret";
import { keepersOf } from "../domain/users/users";
import { checkLabel, debtsOf, type Debt } from "../domain/wear/debts";
import type { Env } from "../model/ports/env";
import type { ItemData, UserData } from "../model/ports/world";
import { button, commandButton, type Button } from "./kit/buttons";
import type { Notice } from "./kit/widgets";

export interface OwedCheckArgs {
  actor: string;
  prompt: string;
}

export function debtsFor(env: Env, user: Viewer, actor: string): Debt[] {
  return env.world.owns(user.id, actor) ? debtsOf(env, actor) : [];
}

function noticeOf(env: Env, user: Viewer, actor: string, { check, item }: Debt): Notice {
  const answer = (ruling?: "pass" | "fail") => ({
    type: "answerPrompt" as const,
    actor,
    input: { prompt: check.id, ruling },
  });
  const roll = commandButton(text("work.roll"), answer(), { icon: "dice", look: "primary" });
  const rulings = [
    commandButton(text("wear.rulePass"), answer("pass"), { icon: "check" }),
    commandButton(text("wear.ruleFail"), answer("fail"), { icon: "xmark" }),
  ];
  const buttons = user.isGM ? [roll, ...rulings] : [roll];
  return { id: `${actor}${check.id}`, line: checkLabel(env, item, check) ?? "", buttons };
}

/** The checks that the user may roll for an actor: all, the one whose id is `only`, or those of the item with that UUID. */
export function owedCheckNotices(env: Env, user: Viewer, actor: string, only?: string): Notice[] {
  return debtsFor(env, user, actor)
    .filter(({ check, item }) => !only || only === check.id || only === item?.uuid)
    .map((debt) => noticeOf(env, user, actor, debt));
}

/** One button for several checks, and none for fewer. */
export function rollAllButtons(owed: OwedCheckArgs[]): Button[] {
  if (owed.length < 2) return [];
  return [button(text("wear.rollAll", { count: owed.length }), "rollAll", { owed }, { icon: "dice", look: "primary" })];
}

export function debtorsAmong(env: Env, actors: string[]): string[] {
  return [...new Set(actors)].filter((uuid) => debtsOf(env, uuid).length);
}

/** Who is told of these actors' checks: their keepers, and the GM who rolled. */
export function checkRecipients(env: Env, user: UserData, actors: string[]): string[] {
  return [...new Set([...actors.flatMap((actor) => keepersOf(env, actor)), ...(user.isGM ? [user.id] : [])])];
}

export type { Trigger } from "../domain/wear/triggers";

export function whyAttackIsVoid(weapons: ItemData[], message: string | null): Text | undefined {
  return weapons.flatMap(voidedAttacks).find(({ attack }) => attack === message)?.why;
}
