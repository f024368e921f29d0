import { text } from "../../core/text";
import { money } from "../../domain/inventory/coin";
import { faceOf } from "../../domain/items/marks";
import { missingEquipment } from "../../domain/jobs/figures";
import { costOfWare, marketAt, waresFor } from "../../domain/places/wares";
import { placeHere } from "../../domain/settings/places";
import type { MissingEquipment } from "../../rules/contract/ruleset";
import { button, commandButton, present, type Button } from "../kit/buttons";
import type { Need } from "../kit/widgets";
import type { CraftState } from "./state";

function buyButton({ env, lead }: CraftState, { tags }: MissingEquipment): Button | undefined {
  const wanted = { count: 1, any: tags.map((tag) => ({ tag })) };
  const [ware] = waresFor(marketAt(env, placeHere(env), lead), wanted, true);
  if (!ware) return undefined;
  const cost = money(env, costOfWare(env, ware, 1));
  const input = { ware: ware.item.uuid, count: 1, agreed: { pays: cost.money } };
  const about = faceOf(env, ware.item).name;
  return commandButton(
    text("craft.buyTool", { cost }),
    { type: "buyFromMerchant", actor: lead, input },
    { look: "link", about },
  );
}

/** What the ruleset itself needs at hand, and the lead lacks. */
export function equipmentTiles(craftState: CraftState): Need[] {
  const { user, quotedJob } = craftState;
  return missingEquipment(quotedJob).map((missing, index) => {
    const { name, waivedBy } = missing;
    const tile = { id: `equipment${index}`, icon: "screwdriver-wrench", name };
    if (quotedJob.job[waivedBy]) return { ...tile, detail: text("craft.borrowed") };
    const label = text(user.isGM ? "craft.borrow" : "craft.askToBorrow");
    const borrow = button(label, "craftSet", { name: waivedBy, value: "yes" }, { look: "link", about: name });
    return {
      ...tile,
      detail: text("craft.notCarried"),
      state: "missing",
      buttons: present(buyButton(craftState, missing), borrow),
    };
  });
}
