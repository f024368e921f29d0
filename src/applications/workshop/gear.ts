import { text } from "../../core/text";
import { readCondition } from "../../domain/items/condition";
import { faceOf } from "../../domain/items/marks";
import { counterOf, MOST_ON_COUNTER } from "../../domain/wear/counter";
import { say } from "../../foundry/words";
import { me } from "../../foundry/world";
import { actorOf } from "../../model/ports/env";
import type { Field } from "../../rules/contract/field";
import type { Counter } from "../../rules/contract/wear";
import { reactionButtons } from "../condition/actions";
import { itemButtons } from "../condition/buttons";
import { promptViews } from "../condition/prompts";
import { salvageViews } from "../condition/salvage";
import { openCondition, openGearCheck } from "../condition/window";
import { act } from "../kit/act";
import type { Content, Window } from "../kit/panel";
import { ask } from "../kit/prompt";

async function setCounter(actor: string, { words, left }: Counter & { left: number }): Promise<void> {
  const count: Field = {
    name: "count",
    label: words.field,
    type: "integer",
    initial: left,
    min: 0,
    max: MOST_ON_COUNTER,
  };
  const values = await ask({ title: words.set, fields: [count], ok: text("form.save") });
  if (values) await act("setCounter", actor, { count: Number(values.count) });
}

export function gearTab(_window: Window, uuid: string): Content {
  return async (view, env) => {
    const actor = actorOf(env, uuid);
    const counter = counterOf(env, actor);
    const rows = actor.items.flatMap((item) => {
      const condition = readCondition(env, item);
      if (!condition) return [];
      const [badge] = condition.summary.badges;
      const face = faceOf(env, item);
      const open = view.button(text("condition.button"), () => openCondition(item.uuid), {
        icon: "heart-crack",
        about: face.name,
      });
      return badge || condition.summary.suffix
        ? {
            key: item.uuid,
            ...face,
            detail: say(condition.summary.lines[0] ?? ""),
            badge: badge && say(badge),
            buttons: [...itemButtons(view, env, item), open],
          }
        : [];
    });
    return {
      prompts: [...promptViews(view, env, uuid), ...(await salvageViews(view, env, uuid))],
      rows,
      counter: counter && say(counter.words.status(counter.left)),
      buttons: [
        view.button(text("wear.gearCheck"), () => openGearCheck(uuid), { icon: "crosshairs" }),
        ...reactionButtons(view, env, uuid),
        counter && me().isGM && view.button(counter.words.set, () => setCounter(uuid, counter)),
      ].filter(Boolean),
    };
  };
}
