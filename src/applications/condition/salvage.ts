import type { Values } from "../../core/json";
import { Refused } from "../../core/refusal";
import { text } from "../../core/text";
import { liveEnv, me } from "../../foundry/world";
import type { ItemData } from "../../model/ports/world";
import { field } from "../../queries/kit/form";
import { salvageOffers, whyGMMustAgree, whyNotSalvageable } from "../../queries/salvage";
import { act, warningOfRefusal } from "../kit/act";
import { ask } from "../kit/prompt";

async function confirmSalvage(actor: string, item: ItemData): Promise<void> {
  const env = liveEnv();
  // Refuses here, before a window opens, what cannot be salvaged at all.
  const offerFor = await salvageOffers(env, me(), item);
  const reasons = await whyNotSalvageable(env, me(), item);
  if (reasons.length) throw new Refused(reasons);
  const most = env.system.facts(item)?.quantity ?? 1;
  const countOf = (values: Values): number => Number(values.count ?? 1);
  const doubts = whyGMMustAgree(env, me(), item);
  const values = await ask({
    title: text("salvage.button"),
    lines: doubts.length ? [text("craft.gmMustAgree"), ...doubts] : [],
    fields: most > 1 ? [field("count", "salvage.howMany", "integer", 1, { min: 1, max: most })] : [],
    outcome: (typed) => [offerFor(countOf(typed)).line],
    ok: text(doubts.length ? "craft.go.ask" : "salvage.button"),
  });
  if (!values) return;
  const { terms } = offerFor(countOf(values));
  await act("salvage", actor, { item: item.source._id, count: countOf(values), agreed: terms });
}

export function askToSalvage(actor: string, item: ItemData): Promise<void> {
  return warningOfRefusal(() => confirmSalvage(actor, item));
}
