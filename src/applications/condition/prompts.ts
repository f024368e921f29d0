import { text } from "../../core/text";
import { faceOf } from "../../domain/items/marks";
import { checkLabel, debtsOf, type Debt } from "../../domain/wear/debts";
import { say } from "../../foundry/words";
import { me } from "../../foundry/world";
import { actorOf, ownedItem, type Env } from "../../model/ports/env";
import type { Card } from "../../model/records/card";
import { act } from "../kit/act";
import type { Button, View } from "../kit/view";
import { rollAll } from "./blows";
import { itemButtons } from "./buttons";

function myDebts(env: Env, actor: string): Debt[] {
  return env.world.owns(me().id, actor) ? debtsOf(env, actor) : [];
}

function promptView(view: View, env: Env, actor: string, { check, item }: Debt): object {
  const answer = (key: string, icon: string, ruling?: "pass" | "fail"): Button =>
    view.button(text(key), () => act("answerPrompt", actor, { prompt: check.id, ruling }), { icon, primary: !ruling });
  const roll = answer("work.roll", "dice");
  const rulings = me().isGM ? [answer("wear.rulePass", "check", "pass"), answer("wear.ruleFail", "xmark", "fail")] : [];
  return { key: `${actor}${check.id}`, line: say(checkLabel(env, item, check) ?? ""), buttons: [roll, ...rulings] };
}

/** The checks that an actor owes, or the one that `only` names, or those of the item that it names. */
export function promptViews(view: View, env: Env, actor: string, only?: string): object[] {
  return myDebts(env, actor)
    .filter(({ check, item }) => !only || only === check.id || only === item?.uuid)
    .map((debt) => promptView(view, env, actor, debt));
}

