import type { ItemSource } from "../../../core/item-source";
import { toCoins } from "../../../core/numbers";
import { refuse } from "../../../core/refusal";
import { text } from "../../../core/text";
import { actorOf } from "../../../model/ports/env";
import type { HeldFind } from "../../../model/records/gathering";
import type { Material } from "../../../model/records/material";
import type { ProjectDraft, Reward, StartedDraft } from "../../../model/work/project-draft";
import type { ReceiptEntry } from "../../../model/work/receipt";
import type { Delivery } from "../../../rules/contract/recipe";
import { coinOf } from "../../inventory/coin";
import { giveBack } from "../../inventory/supply";
import { faceOf } from "../../items/marks";
import { reveal } from "../../places/finds";
import { createFor } from "../../projects/create";
import { goodsOf } from "../../projects/goods";
import { totalsOf } from "../../projects/reward";
import { describeEntry } from "../../receipts/words";
import { isSecret } from "../../users/secret";
import { locatedOf } from "./attempts";

// What attempts bring in.

function takeMaterial({ context, lead, project }: StartedDraft, material: Material | null, worth: number): void {
  giveBack(context, lead, [{ material, coins: toCoins(worth, coinOf(context)), stash: project.toStash }]);
}

function takeFind(draft: StartedDraft, find: HeldFind, parts: ItemSource[], count: number): void {
  const { report } = draft;
  if (find.kind === "hazard") {
    report.forGM.push(text("plain", { text: find.text }));
    report.lines.push(text("gather.metHazard"));
  } else if (find.kind === "nothing" || !count) report.lines.push(text("gather.foundNothing"));
  else if (find.kind === "materials") takeMaterial(draft, find.material, count);
  else createFor(draft, { parts, count, fields: {}, joins: true });
}

export function deliverFinds(draft: StartedDraft, deliveries: Delivery[]): void {
  const { context, lead, project } = draft;
  const { finds = [], outputs = [] } = goodsOf(actorOf(context, lead), project.id);
  const located = locatedOf(context, project);
  for (const { output, count } of deliveries) {
    const find = finds[Number(output)] ?? refuse("stored.damaged", { what: project.name });
    takeFind(draft, find, outputs[Number(output)] ?? [], count);
    if (located) reveal(context, located, find.id);
  }
}

/** The first thing that was found is shown large, unless it is a secret from some. */
export function rewardForHaul(draft: ProjectDraft, [first]: ReceiptEntry[]): Reward | undefined {
  if (!first) return undefined;
  const { context, project } = draft;
  const name = describeEntry(context, first);
  const pictured = isSecret(name) ? undefined : first.item;
  return {
    title: text("card.reward.gather", { name }),
    img: (pictured && faceOf(context, pictured).img) || project.img,
    link: pictured?.uuid,
    facts: totalsOf(draft),
  };
}
