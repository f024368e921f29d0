import { same } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Context, Done } from "../../model/ports/context";
import { actorOf } from "../../model/ports/env";
import type { Roll } from "../../model/ports/order";
import type { ItemData } from "../../model/ports/world";
import type { CardRoll } from "../../model/records/card";
import type { OwedCheck } from "../../model/records/owed-checks";
import { emit, post, shownDice } from "../cards/post";
import { bonusChanges } from "../items/bonuses";
import { conditionFrom, conditionOf, unusable, wearContext } from "../items/condition";
import { faceOf } from "../items/marks";
import { recondition } from "../items/recondition";
import { current, removeDebt, voidAttack, type Debt } from "./debts";
import { isUse, recoilOf } from "./triggers";

export interface Manner {
  /** Which results get a card. */
  card: "always" | "onFailure" | "never";
  /** The GM's word, in place of the roll. */
  ruling?: "pass" | "fail";
  /** The id of the owed check that this answers, whose card then turns into the result. */
  prompt?: string;
}

function cardRoll(label: Text, roll: Roll, against: number | undefined, passed: boolean, outcome: Text): CardRoll {
  return {
    label,
    formula: roll.formula,
    total: roll.total,
    dice: shownDice(roll),
    against: against ?? null,
    passes: "under",
    margin: null,
    outcome,
    tone: passed ? "good" : "bad",
  };
}

async function rollRecoil(context: Context, uuid: string, { prompt }: Manner): Promise<Done> {
  const actor = actorOf(context, uuid);
  const roll = await context.dice.roll(recoilOf(context) ?? refuse("wear.noCheck", { name: actor.name }));
  const wounds = context.system.wounded?.(actor, roll.total);
  if (wounds) context.world.set(actor, wounds);
  const title = text("wear.recoil.title");
  const outcome = text("wear.recoil.damage", { count: roll.total });
  const lines = [text(wounds ? "wear.recoil.applied" : "wear.recoil.byHand")];
  const rolls = [cardRoll(text("wear.recoil.label"), roll, undefined, false, outcome)];
  post(context, { actor: uuid, title, layout: "verdict", lines, rolls, prompt }, { records: [roll.record] });
  return { summary: title, result: { passed: false } };
}

/** Rolls what the event calls for and applies it. A failure's result names the Item that bears it. */
async function rollForItem(context: Context, item: ItemData, check: OwedCheck, manner: Manner): Promise<Done> {
  const actor = item.actor ?? refuse("workshop.notOwned");
  const { name, img } = faceOf(context, item);
  const before = conditionOf(context, item);
  const { ruleset, rules, values } = before;
  const now = wearContext(context, item, before);
  const around = check.combat === undefined ? now : { ...now, combat: check.combat ?? undefined };
  const test = rules.test(values, check.event, around) ?? refuse("wear.noCheck", { name });
  const roll = test.formula === null || manner.ruling ? null : await context.dice.roll(test.formula);
  const ruled = manner.ruling ? { total: manner.ruling === "pass" ? -Infinity : Infinity, dice: [] } : null;
  const { condition, passed, notes } = rules.resolve(values, check.event, roll ?? ruled, around);

  const lines = ruled ? [text("project.enteredByGM"), ...notes] : [...notes];
  let changed = item;
  if (!same(condition, values)) {
    const away = check.thrownFrom === item.uuid;
    const worn = conditionFrom(context, ruleset, condition) ?? refuse("stored.damaged", { what: name });
    changed = recondition(context, item, worn, notes.at(-1), { away });
    lines.push(...bonusChanges(context, changed, before, worn));
    if (away) lines.push(text("wear.recovered"));
    emit(context, "itemDamaged", { actor, item: changed.uuid, event: check.event.kind });
  }
  if (!passed && test.voidsAttack && check.attack) voidAttack(context, item, check.attack, test.voidsAttack);

  const title = text(passed ? "wear.title.passed" : "wear.title.failed", { name });
  const outcome = text(passed ? "wear.passed" : "wear.failed");
  const rolls = roll ? [cardRoll(test.label, roll, test.against, passed, outcome)] : [];
  const failed = passed ? undefined : changed.source._id;
  if (manner.card === "always" || (manner.card === "onFailure" && !passed)) {
    const card = { actor, title, img, link: changed.uuid, lines, rolls, item: failed, prompt: manner.prompt };
    post(context, { ...card, layout: "verdict" }, { records: roll ? [roll.record] : [] });
  }
  // Whoever posts one card for many checks is given the words for this one.
  const told = manner.card === "never" && { told: text("project.step", { title, details: { sentences: lines } }) };
  return { summary: title, result: { passed, ...(failed && { item: failed }), ...told } };
}

export function rollCheck(context: Context, actor: string, { check, item }: Debt, manner: Manner): Promise<Done> {
  return item ? rollForItem(context, current(context, item), check, manner) : rollRecoil(context, actor, manner);
}

/** Rolls a check that was owed, and strikes it off. */
export async function settle(context: Context, actor: string, debt: Debt, manner: Manner): Promise<Done> {
  const { check, item } = debt;
  // An item that an earlier check put out of use could not have been used again.
  const isWaived = item ? isUse(check.event) && unusable(context, current(context, item)) : manner.ruling === "pass";
  if (isWaived && item && check.attack) voidAttack(context, item, check.attack, text("wear.attackVoid"));
  const done = isWaived
    ? { summary: text("wear.waived") }
    : await rollCheck(context, actor, debt, { ...manner, prompt: check.id });
  removeDebt(context, actor, debt);
  return done;
}
