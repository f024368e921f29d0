import { text } from "../../core/text";
import { notify } from "../../foundry/chat";
import { say } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { ItemData } from "../../model/ports/world";
import type { Offer } from "../../model/records/offers";
import { reactionChoices, type ReactionAction } from "../../queries/item-actions";
import { itemName } from "../../queries/names";
import type { Field } from "../../rules/contract/field";
import type { ActionOutcome, WearAction } from "../../rules/contract/wear";
import { act } from "../kit/act";
import { ask } from "../kit/prompt";

/** Asks for the numbers that the game system does not give, and has the item remember them. False when none came. */
export async function fillIn(item: ItemData, missing: Field[]): Promise<boolean> {
  if (!missing.length) return true;
  const name = itemName(liveEnv(), item);
  const values = await ask({
    title: name,
    fields: missing,
    check: (typed) =>
      missing.flatMap((field) =>
        typed[field.name] === null ? text("wear.fillInFirst", { name, field: field.label }) : [],
      ),
    ok: text("form.save"),
  });
  return !!values && (await act("fillInGear", item.actor, { item: item.source._id, values })) !== undefined;
}

export async function takeAction(item: ItemData, action: WearAction, { label, missing }: ActionOutcome): Promise<void> {
  const answers = action.fields.length ? await ask({ title: label, fields: action.fields, ok: label }) : {};
  if (!answers || !(await fillIn(item, missing))) return;
  await act("wearAction", item.actor, { item: item.source._id, action: action.id, answers });
}

/** Asks which item to react with. */
export async function react(actor: string, action: ReactionAction, offer?: Offer): Promise<void> {
  const env = liveEnv();
  const { reaction } = action;
  const { choices, instructions, nothingToPick } = reactionChoices(env, actor, action, offer);
  const options = choices.map(({ item, outcome }) => ({ value: item.source._id, label: outcome.label }));
  const [first] = options;
  if (!first) return notify("warn", say(nothingToPick));
  const answers = await ask({
    title: reaction.label,
    lines: [instructions],
    fields: [{ name: "item", label: reaction.pick, type: "select", initial: first.value, options }, ...action.fields],
    ok: reaction.confirm,
  });
  const choice = choices.find(({ item }) => item.source._id === answers?.item);
  if (!answers || !choice || !(await fillIn(choice.item, choice.outcome.missing))) return;
  await act("wearAction", actor, { item: choice.item.source._id, action: action.id, answers, offer: offer?.id });
}
