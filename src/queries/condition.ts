import type { InputOf } from "../commands";
import { refuse } from "../core/refusal";
import { text, type Text, type Value } from "../core/text";
import { bonusLines } from "../domain/items/bonuses";
import { conditionOf } from "../domain/items/condition";
import { hitPointDamage } from "../domain/items/hit-points";
import { faceOf, markOf } from "../domain/items/marks";
import { gearOf } from "../domain/items/plain";
import { actorOf, type Env } from "../model/ports/env";
import type { ItemData, UserData } from "../model/ports/world";
import type { Field } from "../rules/contract/field";
import { itemActionButtons } from "./item-actions";
import { button, present, submitButton, type Button } from "./kit/buttons";
import { controlsFor, field, readEdits, readForm, select, type Control, type Option, type Typed } from "./kit/form";
import type { Chip, Head, Notice } from "./kit/widgets";
import { owedCheckNotices } from "./owed-checks";
import { fightButtons, reportButtons } from "./reports";
import { salvageButton, whyNotSalvageable } from "./salvage";

export interface ConditionView {
  head: Head;
  chips: Chip[];
  lines: Text[];
  notices: Notice[];
  buttons: Button[];
  reports: Button[];
  story: Text[];
  editor: { heading: Text; controls: Control[]; problems: Text[]; buttons: Button[] };
}

function fieldsOf(env: Env, item: ItemData): Field[] {
  return [...conditionOf(env, item).rules.fields, field("maker", "condition.maker", "text", "")];
}

export function conditionEdits(
  env: Env,
  item: ItemData,
  typed: Typed,
): { input: InputOf<"editCondition">; problems: Text[] } {
  const { maker, ...values } = readEdits(env, fieldsOf(env, item), { typed }).values;
  const { problems } = readForm(env, fieldsOf(env, item), { typed });
  return { input: { item: item.source._id, values, maker: maker === undefined ? undefined : String(maker) }, problems };
}

function editorOf(env: Env, { isGM }: UserData, item: ItemData, typed: Typed): ConditionView["editor"] {
  const current = { ...conditionOf(env, item).values, maker: markOf(item).maker ?? "" };
  const { problems } = conditionEdits(env, item, typed);
  const disabled = !Object.keys(typed).length || problems.length > 0;
  return {
    heading: text(isGM ? "condition.edit" : "condition.details"),
    controls: controlsFor(env, fieldsOf(env, item), { typed, current }).map((one) => ({ ...one, disabled: !isGM })),
    problems,
    buttons: present(isGM && submitButton(text("form.save"), { disabled })),
  };
}

export async function conditionView(
  env: Env,
  user: UserData,
  item: ItemData | undefined,
  typed: Typed,
): Promise<ConditionView> {
  if (!item || !env.world.sees(user.id, item)) refuse("workshop.noItem");
  const actor = item.actor ?? refuse("workshop.notOwned");
  const condition = conditionOf(env, item);
  const { ruleset, rules, summary } = condition;
  const { maker, story = [] } = markOf(item);
  const isOwn = env.world.owns(user.id, actor);
  const noSalvage = isOwn ? await whyNotSalvageable(env, user, item) : [];
  const isImprovable = ruleset.tasks.includes("improve") && !summary.destroyed;
  const facts = present<Value>(actorOf(env, actor).name, ruleset.name, maker && text("condition.madeBy", { maker }));
  return {
    head: { ...faceOf(env, item), line: facts.map((fact) => env.world.say(text("plain", { text: fact }))).join(" · ") },
    chips: present(...summary.badges, hitPointDamage(env, item)?.line).map((label) => ({ label, tone: "bad" })),
    lines: present(
      ...summary.lines,
      ...bonusLines(env, item, condition),
      rules.describeGear?.(gearOf(env, item)),
      noSalvage.length && text("salvage.cannot", { why: { sentences: noSalvage } }),
    ),
    notices: owedCheckNotices(env, user, actor, item.uuid),
    buttons: present(
      ...itemActionButtons(env, user, item),
      isImprovable && button(text("rules.task.improve"), "improveItem", { item: item.uuid }, { icon: "arrow-up" }),
      isOwn && { ...salvageButton(env, item), disabled: noSalvage.length > 0 },
    ),
    reports: isOwn ? reportButtons(env, item) : [],
    story: story.toReversed(),
    editor: editorOf(env, user, item, typed),
  };
}

export interface GearCheckView {
  controls: Control[];
  notices: Notice[];
  buttons: Button[];
}

/** `actors` are those that the user may act for, the chosen one first. */
export function gearCheckView(env: Env, user: UserData, actors: Option[], chosenItem?: string): GearCheckView {
  const actor = actors[0]?.value ?? refuse("craft.noCharacter");
  const items = actorOf(env, actor).items.filter((held) => env.system.facts(held)?.money === false);
  const item = items.find(({ uuid }) => uuid === chosenItem) ?? items[0];
  const options = items.map((held) => ({ value: held.uuid, label: faceOf(env, held).name }));
  const ofItem = item ? [...itemActionButtons(env, user, item), ...reportButtons(env, item)] : [];
  return {
    controls: present(
      select("actor", text("craft.character"), actors, actor),
      item && select("item", text("wear.item"), options, item.uuid),
    ),
    notices: owedCheckNotices(env, user, actor),
    buttons: [...ofItem, ...fightButtons(env, actor)],
  };
}
