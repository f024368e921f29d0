import * as v from "valibot";
import { notify } from "../../foundry/chat";
import { reader } from "../../foundry/store";
import { say, t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import { receiptFor } from "../../ledger/receipts";
import { text } from "../../rules/text";
import { actorOf, type Env } from "../../workshop/env";
import { readCondition } from "../../workshop/items/condition";
import { faceOf } from "../../workshop/items/marks";
import type { Card } from "../../workshop/orders/card";
import { parriesOf, poolOf } from "../../workshop/wear/defence";
import { promptLabel, promptsRecord, Trigger, wearContext } from "../../workshop/wear/triggers";
import type { ItemData } from "../../workshop/world";
import { openCraft } from "../craft/dialog";
import { act } from "../kit/act";
import { field } from "../kit/form";
import { ask } from "../kit/prompt";
import type { Button, View } from "../kit/view";
import { locationField } from "./controls";

/** What an item's condition calls for: clearing a jam, or a repair. */
export function itemButtons(view: View, env: Env, item: ItemData): Button[] {
  const condition = readCondition(env, item);
  const { actor } = item;
  if ("key" in condition || !actor) return [];
  const about = faceOf(env, item).name;
  const jam =
    env.world.owns(me().id, actor) &&
    !condition.summary.destroyed &&
    condition.rules.clear?.(condition.values, wearContext(env, item, condition));
  return [
    ...(jam
      ? [
          view.button(jam.label, () => act("clearJam", actor, { item: item.source._id }), {
            icon: "rotate",
            primary: true,
            about,
          }),
        ]
      : []),
    ...(condition.summary.needsRepair
      ? [
          view.button(text("rules.task.repair"), () => openCraft({ item: item.uuid, task: "repair" }), {
            icon: "wrench",
            about,
          }),
        ]
      : []),
  ];
}

/** The checks that an actor owes, or the one named. */
export function promptViews(view: View, env: Env, actor: string, only?: string): object[] {
  const holder = env.world.actor(actor);
  const owed = holder && env.world.owns(me().id, actor) ? promptsRecord.read(holder).list : [];
  return owed.flatMap((trigger) => {
    const label = (only ?? trigger.id) === trigger.id && promptLabel(env, actor, trigger);
    if (!label) return [];
    const answer = (key: string, icon: string, ruling?: "pass" | "fail"): Button =>
      view.button(text(key), () => act("answerPrompt", actor, { prompt: trigger.id, ruling }), {
        icon,
        primary: !ruling,
      });
    const rulings = me().isGM
      ? [answer("wear.rulePass", "check", "pass"), answer("wear.ruleFail", "xmark", "fail")]
      : [];
    return { key: trigger.id, line: say(label), buttons: [answer("work.roll", "dice"), ...rulings] };
  });
}

/** Asks what to give up. With `id`, however many answer the same offer, it is one parry. */
export async function parry(actor: string, melee: boolean, id?: string): Promise<void> {
  const env = liveEnv();
  const pool = poolOf(env, actorOf(env, actor));
  const choices = parriesOf(env, actor, melee);
  if (!pool?.tokens || !choices.length)
    return notify("warn", t(pool?.tokens ? "parry.nothing" : "parry.noToken", { name: actorOf(env, actor).name }));
  const options = choices.map(({ item, pv }) => ({
    value: item.source._id,
    label: text("parry.option", { name: faceOf(env, item).name, pv }),
  }));
  const values = await ask({
    title: text("parry.button"),
    lines: [text("parry.how", { count: pool.tokens })],
    fields: [
      field("item", "parry.giveUp", "select", options[0]?.value ?? "", { options }),
      locationField(pool.locations),
    ],
    ok: text("parry.ok"),
  });
  if (values)
    await act(
      "parry",
      actor,
      { item: String(values.item), melee, location: values.location ? String(values.location) : undefined },
      id,
    );
}

/** An offer is only a suggestion from someone else's client: taking it up is the owner's own command. */
export function offerButtons(
  view: View,
  env: Env,
  actor: string,
  { kind, input }: NonNullable<Card["offer"]>,
  id: string,
): Button[] {
  if (receiptFor(reader, actor, id)) return [];
  if (kind === "parry") {
    const tokens = poolOf(env, actorOf(env, actor))?.tokens;
    return tokens
      ? [view.button(text("parry.button"), () => parry(actor, input.melee === true, id), { icon: "shield-halved" })]
      : [];
  }
  const trigger = v.safeParse(Trigger, input);
  const label = trigger.success && promptLabel(env, actor, trigger.output);
  return label
    ? [
        view.button(
          label,
          () => act("wear", actor, { item: trigger.output.item, event: trigger.output.event, byHand: true }, id),
          {
            icon: "dice",
            primary: true,
          },
        ),
      ]
    : [];
}
