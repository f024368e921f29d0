import { text, type Text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import type { Material } from "../../model/records/material";
import { postOpenly } from "../cards/post";
import { faceOf } from "../items/marks";
import { money } from "./coin";
import { keyOf, nameOf, stacksOf } from "./stacks";

export interface MaterialsGained {
  /** How they were come by. */
  how: Text;
  material: Material;
  coins: number;
  /** The stash, when they went there. */
  holder?: string;
  lines?: Text[];
  facts?: Text[];
}

/** The card for materials that have just been given to an actor. */
export function postMaterials(context: Context, actor: string, gained: MaterialsGained): void {
  const { how, material, coins, holder = actor, lines = [], facts } = gained;
  const stack = stacksOf(context, holder).find((held) => keyOf(held.material) === keyOf(material));
  const name = text("card.lot", { worth: money(context, coins), name: nameOf(material) });
  const picture = stack && { img: faceOf(context, stack.item).img, link: stack.item.uuid };
  postOpenly(context, { actor, title: text("card.named", { what: how, name }), ...picture, lines, facts });
}
