import type { Values } from "../../core/json";
import { Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { asSeen, doubtsAbout } from "../../domain/items/belief";
import { faceOf } from "../../domain/items/marks";
import { loadWorth } from "../../domain/items/worth";
import { notify } from "../../foundry/chat";
import { say, t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import { ownedItem, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { salvagesRecord } from "../../model/records/salvages";
import { field } from "../../queries/kit/form";
import { salvageOffer } from "../../queries/salvage";
import { act } from "../kit/act";
import { ask } from "../kit/prompt";
import type { Button, View } from "../kit/view";

async function confirmSalvage(actor: string, item: ItemData): Promise<void> {
  const env = liveEnv();
  await loadWorth(env, item);
  const most = env.system.facts(item)?.quantity ?? 1;
  const countOf = (values: Values): number => Number(values.count ?? 1);
  // Refuses here, before a window opens, what cannot be salvaged at all.
  salvageOffer(env, me(), item, 1);
  const doubts = me().isGM ? [] : doubtsAbout(env, item);
  const values = await ask({
    title: text("salvage.button"),
    lines: doubts.length ? [text("craft.gmMustAgree"), ...doubts] : [],
    fields: most > 1 ? [field("count", "salvage.howMany", "integer", 1, { min: 1, max: most })] : [],
    outcome: (typed) => [salvageOffer(env, me(), item, countOf(typed)).line],
    ok: text(doubts.length ? "craft.go.ask" : "salvage.button"),
  });
  if (!values) return;
  const { receives } = salvageOffer(env, me(), item, countOf(values));
  await act("salvage", actor, { item: item.source._id, count: countOf(values), agreed: { receives } });
}

export async function askToSalvage(actor: string, item: ItemData): Promise<void> {
  try {
    await confirmSalvage(actor, item);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    notify("warn", say({ sentences: error.reasons }));
  }
}

function offerOrRefusal(env: Env, item: ItemData, count: number): Text[] {
  try {
    return [salvageOffer(env, me(), item, count).line];
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return error.reasons;
  }
}

/** An actor's salvage that waits for the GM, or that of the item named. It is drawn from the item as it is now. */
export async function salvageViews(view: View, env: Env, actor: string, only?: string): Promise<object[]> {
  const holder = env.world.actor(actor);
  const requests = holder && env.world.owns(me().id, actor) ? salvagesRecord.read(holder).list : [];
  const views: object[] = [];
  for (const { item: id, count, worth } of requests) {
    const item = ownedItem(env, actor, id);
    if (!item || (only ?? id) !== id) continue;
    await loadWorth(env, item);
    const about = faceOf(env, item).name;
    const input = { item: id, count, agreed: { receives: worth }, seen: asSeen(env, item) };
    const drop = (key: string): Button =>
      view.button(text(key), () => act("dropSalvage", actor, { item: id }), { icon: "xmark", about });
    const approve = view.button(text("approval.approve"), () => act("salvage", actor, input), {
      icon: "check",
      primary: true,
      about,
    });
    views.push({
      key: `salvage${id}`,
      who: t(game.users.activeGM ? "approval.waits" : "approval.waitsAway"),
      line: say({ sentences: [...doubtsAbout(env, item), ...offerOrRefusal(env, item, count)] }),
      buttons: me().isGM ? [approve, drop("approval.reject")] : [drop("approval.withdraw")],
    });
  }
  return views;
}
