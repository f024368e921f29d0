import { text, type Value } from "../core/text";
import { newIn, usualFormulaPrice } from "../domain/blueprints/formulas";
import { titleOf } from "../domain/blueprints/labels";
import { cannotWork } from "../domain/inventory/stash";
import { blueprintAt, withLiveNames } from "../domain/items/blueprint-for";
import { formulaIdOf } from "../domain/items/formula-id";
import { faceOf } from "../domain/items/marks";
import { optionsOf } from "../domain/settings/options";
import type { Viewer } from "../domain/users/secret";
import { actorOf, type Env } from "../model/ports/env";
import type { ItemData } from "../model/ports/world";
import { commandButton, type Button } from "./kit/buttons";
import type { Notice } from "./kit/widgets";

function learnButton(item: ItemData, about: Value): Button {
  const learn = { type: "learn", actor: item.actor, input: { item: item.source._id } } as const;
  return commandButton(text("formula.learn"), learn, { icon: "graduation-cap", look: "primary", about });
}

/** A notice for each formula that the actor carries and has something to learn from. */
export function formulaNotices(env: Env, user: Viewer, actor: string): Notice[] {
  if (!env.world.owns(user.id, actor) || cannotWork(env, actor).length) return [];
  return actorOf(env, actor).items.flatMap((item) => {
    const facts = formulaIdOf(item) && env.system.facts(item);
    const count = facts && facts.quantity && !facts.disguise ? newIn(env, item).length : 0;
    if (!count) return [];
    const { name } = faceOf(env, item);
    return { id: item.uuid, who: name, line: text("formula.teaches", { count }), buttons: [learnButton(item, name)] };
  });
}

/** What a new formula for these blueprints would teach, and its usual price. */
export function formulaDraft(env: Env, keys: string[]): { titles: string[]; price: number; areKnownToAll: boolean } {
  const blueprints = keys.flatMap((key) => {
    const saved = blueprintAt(env, key);
    return saved ? withLiveNames(env, key, saved) : [];
  });
  return {
    titles: blueprints.map(titleOf),
    price: usualFormulaPrice(env, keys),
    areKnownToAll: optionsOf(env).policy !== "learned" && blueprints.some(({ hidden }) => !hidden),
  };
}
