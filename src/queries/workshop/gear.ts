import { text, type Text } from "../../core/text";
import { counterOf } from "../../domain/wear/counter";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { gearRows, type GearRow } from "../gear";
import { itemActionButtons } from "../item-actions";
import { button, present, type Button } from "../kit/buttons";
import type { Chip, Empty, Notice, Row } from "../kit/widgets";
import { owedCheckNotices } from "../owed-checks";
import { fightButtons, reportButtons } from "../reports";
import { salvageButton, salvageNotices } from "../salvage";

export interface GearView {
  notices: Notice[];
  rows: Row[];
  empty?: Empty;
  counter?: Text;
  buttons: Button[];
}

function rowOf(env: Env, user: UserData, { item, name, img, count, faults, lines, inHand }: GearRow): Row {
  const reports = reportButtons(env, item);
  // Where the game system tells of a fight, a report by hand is the exception.
  const isFightPanel = !env.system.watchCombat;
  const actions = itemActionButtons(env, user, item).filter(({ action }) => !inHand || action !== "repairItem");
  const title = count === 1 ? name : text("supplies.counted", { count, name });
  return {
    id: item.uuid,
    img,
    name,
    open: button(title, "openCondition", { item: item.uuid }, { about: text("condition.button") }),
    chips: [
      ...faults.map((label): Chip => ({ label, tone: "bad" })),
      ...present(inHand && { label: text("bench.inRepair") }),
    ],
    detail: { sentences: lines.slice(0, 2) },
    buttons: [...actions, ...(isFightPanel ? reports : [])],
    more: [...(isFightPanel ? [] : reports), salvageButton(env, item)],
  };
}

export async function gearView(env: Env, user: UserData, actor: string): Promise<GearView> {
  const counter = counterOf(env, actorOf(env, actor));
  const rows = gearRows(env, actor).map((row) => rowOf(env, user, row));
  return {
    notices: [...owedCheckNotices(env, user, actor), ...(await salvageNotices(env, user, actor))],
    rows,
    empty: rows.length ? undefined : { icon: "shield-halved", line: text("bench.noGear") },
    counter: counter?.words.status(counter.left),
    buttons: present(
      ...fightButtons(env, actor),
      counter && user.isGM && button(counter.words.set, "setCounter", { actor }),
      button(text("wear.gearCheck"), "openGearCheck", { actor }, { icon: "crosshairs" }),
    ),
  };
}
