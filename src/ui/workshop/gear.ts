import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { text } from "../../rules/text";
import { actorOf } from "../../workshop/env";
import { readCondition } from "../../workshop/items/condition";
import { faceOf } from "../../workshop/items/marks";
import { poolOf } from "../../workshop/wear/defence";
import { itemButtons, parry, promptViews } from "../condition/buttons";
import { salvageViews } from "../condition/salvage";
import { FAULTS } from "../condition/states";
import { openCondition, openGearCheck } from "../condition/window";
import { act } from "../kit/act";
import { field } from "../kit/form";
import type { Content, Window } from "../kit/panel";
import { ask } from "../kit/prompt";

async function setPool(actor: string, tokens: number): Promise<void> {
  const fields = [field("tokens", "parry.tokens", "integer", tokens, { min: 0, max: 1000 })];
  const values = await ask({ title: text("parry.setPool"), fields, ok: text("form.save") });
  if (values) await act("setPool", actor, { tokens: Number(values.tokens) });
}

export function gearTab(_window: Window, uuid: string): Content {
  return async (view, env) => {
    const actor = actorOf(env, uuid);
    const pool = poolOf(env, actor);
    const rows = actor.items.flatMap((item) => {
      const condition = readCondition(env, item);
      if ("key" in condition) return [];
      const state = FAULTS.find((name) => condition.summary[name]);
      const face = faceOf(env, item);
      const open = view.button(text("condition.button"), () => openCondition(item.uuid), {
        icon: "heart-crack",
        about: face.name,
      });
      return state || condition.summary.suffix
        ? {
            key: item.uuid,
            ...face,
            detail: say(condition.summary.lines[0] ?? ""),
            badge: state && t(`condition.states.${state}`),
            buttons: [...itemButtons(view, env, item), open],
          }
        : [];
    });
    return {
      prompts: [...promptViews(view, env, uuid), ...(await salvageViews(view, env, uuid))],
      rows,
      pool: pool && t("parry.pool", { count: pool.tokens, size: pool.size }),
      buttons: [
        view.button(text("wear.gearCheck"), () => openGearCheck(uuid), { icon: "crosshairs" }),
        pool &&
          view.button(text("parry.button"), () => parry(uuid, true), { icon: "shield-halved", disabled: !pool.tokens }),
        pool && me().isGM && view.button(text("parry.setPool"), () => setPool(uuid, pool.tokens)),
      ].filter(Boolean),
    };
  };
}
