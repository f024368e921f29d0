import { text } from "../../core/text";
import { money } from "../../domain/inventory/coin";
import { cannotPay } from "../../domain/inventory/purse";
import { nameOf } from "../../domain/inventory/stacks";
import { shoppingList } from "../../domain/jobs/shopping";
import { say } from "../../foundry/words";
import { me } from "../../foundry/world";
import { openCraft } from "../craft/dialog";
import { act } from "../kit/act";
import type { Content, Window } from "../kit/panel";

export function shoppingTab(_window: Window, actor: string): Content {
  return async (view, env) => {
    const { shoppingEntries, materials, others, total } = await shoppingList(env, me(), actor);
    const problems = cannotPay(env, actor, total);
    return {
      rows: shoppingEntries.map(({ id, name, spec, need, problems: reasons }) => ({
        key: id,
        name,
        detail: say(
          need
            ? text("shopping.takes", {
                worth: money(env, need.coins),
                name: need.material ? nameOf(need.material) : text("craft.coins"),
              })
            : { sentences: reasons },
        ),
        buttons: [
          view.button(text("shopping.open"), () => openCraft(spec, actor, id), { icon: "hammer", about: name }),
          view.button(text("shopping.remove"), () => act("removeFromShoppingList", actor, { shoppingEntry: id }), {
            icon: "xmark",
            bare: true,
            about: name,
          }),
        ],
      })),
      lacks: materials.map(({ material, coins, cost }) => ({
        name: say(nameOf(material)),
        detail: say(
          text("shopping.lacks", {
            worth: money(env, coins),
            cost: typeof cost === "number" ? text("shopping.costs", { cost: money(env, cost) }) : cost,
          }),
        ),
      })),
      others: others.map(say),
      problems: problems.map(say),
      buttons: total > 0 && [
        view.button(
          text("shopping.buyAll", { cost: money(env, total) }),
          () => act("buyAll", actor, { agreed: { pays: money(env, total).money } }),
          {
            icon: "cart-shopping",
            primary: true,
            disabled: problems.length > 0,
          },
        ),
      ],
    };
  };
}
