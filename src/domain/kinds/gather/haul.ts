import type { ItemSource } from "../../../core/item-source";
import { toCoins } from "../../../core/numbers";
import { refuse } from "../../../core/refusal";
import { text, type Text, type Value } from "../../../core/text";
import { actorOf } from "../../../model/ports/env";
import type { HeldFind } from "../../../model/records/gathering";
import type { Material } from "../../../model/records/material";
import type { Hauled, StartedDraft } from "../../../model/work/project-draft";
import type { Delivery } from "../../../rules/contract/recipe";
import { counting } from "../../cards/post";
import { coinOf, money } from "../../inventory/coin";
import { keyOf, nameOf } from "../../inventory/stacks";
import { holderFor } from "../../inventory/stash";
import { giveBack } from "../../inventory/supply";
import { entryOf, nameKeyOf } from "../../items/identity";
import { ofEntry } from "../../items/known-items";
import { faceOf } from "../../items/marks";
import { reveal } from "../../places/finds";
import { createFor } from "../../projects/create";
import { goodsOf } from "../../projects/goods";
import { totalsOf } from "../../projects/reward";
import { isSecret } from "../../users/secret";
import { locatedOf } from "./attempts";

// What attempts bring in. However many one click makes, the card has one line for it all.

const haulLines = new WeakSet<Text>();

function entryWords({ context, lead }: StartedDraft, { amount, item, material }: Hauled): Value {
  if (!item)
    return material
      ? text("card.lot", { worth: money(context, amount), name: nameOf(material) })
      : money(context, amount);
  const what = counting(amount, faceOf(context, item).name);
  const entry = entryOf(context, item);
  return entry && !context.system.facts(item)?.disguise
    ? ofEntry(context, entry, what, text("secret.something"), lead)
    : what;
}

/** The first thing that was found is shown large, unless it is a secret from some. */
function tellOfHaul(draft: StartedDraft): void {
  const { context, lead, project, report } = draft;
  const hauls = [...report.haul.values()];
  const list = hauls.map((hauled) => entryWords(draft, hauled));
  const [first, name] = [hauls[0], list[0]];
  if (!first || !name) return;

  const holder = holderFor(context, lead, project.toStash);
  const line = text("gather.haul", { holder: actorOf(context, holder).name, list: { list } });
  haulLines.add(line);
  report.lines = [...report.lines.filter((other) => !haulLines.has(other)), line];
  const pictured = first.item && !isSecret(name) ? first.item : undefined;
  report.reward = {
    title: text("card.reward.gather", { name }),
    img: (pictured && faceOf(context, pictured).img) || project.img,
    link: pictured?.uuid,
    facts: totalsOf(draft),
    replaces: hauls.length === 1 && holder === lead ? line : undefined,
  };
}

function addToHaul({ report }: StartedDraft, key: string, hauled: Hauled): void {
  report.haul.set(key, { ...hauled, amount: hauled.amount + (report.haul.get(key)?.amount ?? 0) });
}

function takeItem(draft: StartedDraft, parts: ItemSource[], count: number): void {
  for (const { item, count: amount } of createFor(draft, { parts, count, fields: {}, joins: true })) {
    addToHaul(draft, nameKeyOf(item), { amount, item });
  }
}

function takeMaterial(draft: StartedDraft, material: Material | null, worth: number): void {
  const { context, lead, project } = draft;
  const amount = toCoins(worth, coinOf(context));
  giveBack(context, lead, [{ material, coins: amount, stash: project.toStash }]);
  addToHaul(draft, material ? keyOf(material) : "", { amount, material });
}

function takeFind(draft: StartedDraft, find: HeldFind, parts: ItemSource[], count: number): void {
  const { report } = draft;
  if (find.kind === "hazard") {
    report.forGM.push(text("plain", { text: find.text }));
    report.lines.push(text("gather.metHazard"));
  } else if (find.kind === "nothing" || !count) report.lines.push(text("gather.foundNothing"));
  else if (find.kind === "materials") takeMaterial(draft, find.material, count);
  else takeItem(draft, parts, count);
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
  tellOfHaul(draft);
}
