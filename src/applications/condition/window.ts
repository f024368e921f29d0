import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { conditionOf } from "../../domain/items/condition";
import { faceOf, markOf } from "../../domain/items/marks";
import { recoilOf } from "../../domain/wear/triggers";
import { say, t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import { openCraft } from "../craft/dialog";
import { act } from "../kit/act";
import { ownActors } from "../kit/actors";
import { field, Form, picker } from "../kit/form";
import { openWindow } from "../kit/panel";
import type { Button, View } from "../kit/view";
import { reactionButtons } from "./actions";
import { itemButtons } from "./buttons";
import { eventButtons } from "./controls";
import { promptViews } from "./prompts";
import { askToSalvage } from "./salvage";

function actions(view: View, env: Env, actor: string, item: ItemData): Button[] {
  const { ruleset, summary } = conditionOf(env, item);
  const improvable = ruleset.tasks.includes("improve") && !summary.destroyed;
  return [
    ...itemButtons(view, env, item),
    ...(improvable
      ? [
          view.button(text("rules.task.improve"), () => openCraft({ item: item.uuid, task: "improve" }), {
            icon: "arrow-up",
          }),
        ]
      : []),
    ...(env.world.owns(me().id, actor)
      ? [view.button(text("salvage.button"), () => askToSalvage(actor, item), { icon: "recycle" })]
      : []),
  ];
}

function conditionContext(view: View, env: Env, actor: string, item: ItemData, form: Form): object {
  const { ruleset, rules, values, summary } = conditionOf(env, item);
  const mark = markOf(item);
  const fields = [...rules.fields, field("maker", "condition.maker", "text", "")];
  const current = { ...values, maker: mark.maker ?? "" };
  const typed = form.read(fields);
  const save = async (): Promise<void> => {
    const { maker, ...changed } = form.read(fields).values;
    const done = await act("editCondition", actor, {
      item: item.source._id,
      values: changed,
      maker: maker === undefined ? undefined : String(maker),
    });
    if (done !== undefined) form.clear();
  };
  const fromSystem = rules.describeGear?.(env.system.gear(item));
  return {
    ...faceOf(env, item),
    facts: [
      ruleset.name,
      actorOf(env, actor).name,
      ...(mark.maker ? [text("condition.madeBy", { maker: mark.maker })] : []),
    ]
      .map(say)
      .join(" · "),
    states: summary.badges.map(say),
    prompts: promptViews(view, env, actor, item.uuid),
    lines: [...summary.lines, ...(fromSystem ? [fromSystem] : [])].map(say),
    story: (mark.story ?? []).map(say).reverse(),
    buttons: actions(view, env, actor, item),
    events: env.world.owns(me().id, actor) ? eventButtons(view, env, item) : [],
    controls: form.controls(view, fields, current).map((control) => ({ ...control, disabled: !me().isGM })),
    editor: t(me().isGM ? "condition.edit" : "condition.details"),
    problems: typed.problems.map(say),
    save: me().isGM && [
      view.button(text("form.save"), save, { primary: true, disabled: !form.touched || typed.problems.length > 0 }),
    ],
  };
}

export async function openCondition(uuid: string): Promise<void> {
  const env = liveEnv();
  const first = await env.world.item(uuid);
  const title = text("condition.title", { name: first ? faceOf(env, first).name : "" });
  return openWindow(
    { key: `condition ${uuid}`, title, icon: "heart-crack", template: "condition", width: 500 },
    (window) => {
      const form = new Form(window.refresh);
      return async (view, now) => {
        const item = await now.world.item(uuid);
        if (!item || !now.world.sees(me().id, item)) refuse("workshop.noItem");
        return conditionContext(view, now, item.actor ?? refuse("workshop.notOwned"), item, form);
      };
    },
  );
}

/** The same controls for any of an actor's items, as a small window to keep open in a fight. */
export function openGearCheck(first?: string): Promise<void> {
  return openWindow(
    { key: "gear", title: text("wear.gearCheck"), icon: "crosshairs", template: "gear-check", width: 420 },
    (window) => {
      const chosen = { actor: first ?? "", item: "" };
      const choose = (part: keyof typeof chosen) => (value: string) => {
        chosen[part] = value;
        window.refresh();
      };
      return (view, env) => {
        const actors = ownActors(chosen.actor);
        const actor = actors[0]?.value ?? refuse("craft.noCharacter");
        const items = actorOf(env, actor).items.filter((item) => env.system.facts(item)?.money === false);
        const item = items.find(({ uuid }) => uuid === chosen.item) ?? items[0];
        const options = items.map((held) => ({ value: held.uuid, label: faceOf(env, held).name }));
        const bare = view.button(
          text("wear.event.unarmed"),
          () => act("wear", actor, { item: null, event: { kind: "glanced" }, byHand: true }),
          { icon: "hand-fist" },
        );
        return {
          controls: [
            picker(view, "actor", t("craft.character"), actors, actor, choose("actor")),
            picker(view, "item", t("wear.item"), options, item?.uuid ?? "", choose("item")),
          ],
          prompts: promptViews(view, env, actor),
          buttons: [
            ...(item ? [...itemButtons(view, env, item), ...eventButtons(view, env, item)] : []),
            ...(recoilOf(env) ? [bare] : []),
            ...reactionButtons(view, env, actor),
          ],
        };
      };
    },
  );
}
