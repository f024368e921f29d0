import type { ItemSource } from "../../../core/item-source";
import type { Values } from "../../../core/json";
import { range, roundDown } from "../../../core/numbers";
import { refuse } from "../../../core/refusal";
import { text } from "../../../core/text";
import { actorOf } from "../../../model/ports/env";
import type { StartedDraft } from "../../../model/work/project-draft";
import type { Delivery } from "../../../rules/contract/recipe";
import { counting, post } from "../../cards/post";
import { coinOf } from "../../inventory/coin";
import { receive } from "../../inventory/purse";
import { renumbered } from "../../items/copies";
import { mustHaveRoomFor } from "../../items/limit";
import { createFor } from "../../projects/create";
import { goodsOf } from "../../projects/goods";
import { gmsOf, playersOf } from "../../users/users";

function giveItem(draft: StartedDraft, parts: ItemSource[], count: number): void {
  const { context, lead, report } = draft;
  const [first] = parts;
  if (!first || !count) return;
  if (context.system.facts(context.world.prepare(first))) {
    createFor(draft, { parts, count, fields: {}, joins: true });
    return;
  }
  // A feat or a boon has no quantity and no condition.
  mustHaveRoomFor(context, count);
  for (const source of range(count).flatMap(() => renumbered(context, [first]))) context.world.create(lead, source);
  report.lines.push(text("activity.gained", { name: counting(count, first.name) }));
}

function teach({ context, lead, report }: StartedDraft, id: string, name: string): void {
  const actor = actorOf(context, lead);
  const lesson = context.system.unlearned?.(actor).find((unlearned) => unlearned.id === id);
  if (lesson) context.world.set(actor, lesson.fields);
  report.lines.push(text(lesson ? "activity.learned" : "activity.knewAlready", { name }));
}

/** A note for the player is whispered, since the card of the work is for the whole party. */
function tell({ context, lead, project, report }: StartedDraft, words: string, readers: string): void {
  const line = text("plain", { text: words });
  if (readers !== "player") return void (readers === "gm" ? report.forGM : report.lines).push(line);
  const title = text("plain", { text: project.name });
  const only = [...gmsOf(context), ...playersOf(context, lead)];
  post(context, { actor: lead, title, img: project.img, lines: [line], step: undefined }, { only });
}

export function deliverResults(draft: StartedDraft, { succeeded }: Values, deliveries: Delivery[] = []): void {
  const { context, lead, project } = draft;
  const { results = [], outputs = [] } = goodsOf(actorOf(context, lead), project.id);
  for (const { output, count } of deliveries) {
    const result = results[Number(output)] ?? refuse("stored.damaged", { what: project.name });
    if (result.kind === "coins") receive(context, lead, roundDown(count / coinOf(context)));
    if (result.kind === "item") giveItem(draft, outputs[Number(output)] ?? [], count);
    if (result.kind === "note") tell(draft, result.text, result.readers);
    if (result.kind === "proficiency") teach(draft, result.id, result.name);
  }
  if (succeeded && project.job.note) tell(draft, String(project.job.note), "player");
}
