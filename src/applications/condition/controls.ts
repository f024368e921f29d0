import { text } from "../../core/text";
import { notify } from "../../foundry/chat";
import { dice } from "../../foundry/dice";
import { t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import { field } from "../../queries/kit/form";
import { reportsOn } from "../../queries/reports";
import type { WearEvent, WearReport } from "../../rules/contract/wear";
import { act } from "../kit/act";
import { argsOf, type Actions } from "../kit/actions";
import { ask } from "../kit/prompt";
import { fillIn } from "./actions";
import { GEAR_ACTIONS, itemOfButton } from "./handlers";

async function eventFor({ kind, fields }: WearReport): Promise<WearEvent | undefined> {
  if (kind !== "struck" && kind !== "aimed") return { kind };
  const values = await ask({
    title: text(`wear.event.${kind}`),
    fields: [field("damage", "wear.damage", "integer", 1, { min: 0, max: 1e6 }), ...fields],
    ok: text("wear.report"),
  });
  if (!values) return undefined;
  const given = Object.entries(values).filter(([, value]) => value !== null);
  return { ...Object.fromEntries(given), kind, damage: Number(values.damage) };
}

async function report(_event: Event, target: HTMLElement): Promise<void> {
  const item = itemOfButton(target);
  if (!item) return;
  const wanted = argsOf<{ kind: WearEvent["kind"] }>(target).kind;
  const found = reportsOn(liveEnv(), item).find(({ kind }) => kind === wanted);
  if (!found) return notify("info", t("project.stale"));
  const event = (await fillIn(item, found.missing)) && (await eventFor(found));
  if (event) await act("wear", item.actor, { item: item.source._id, event, byHand: true }, dice.newId());
}

/** For a window in which a fight can be reported by hand. */
export const FIGHT_ACTIONS = { ...GEAR_ACTIONS, report } satisfies Actions;
