import * as v from "valibot";
import { same } from "../../ledger/paths";
import { Id } from "../../ledger/stored";
import { refuse, Refused, text, type Text } from "../../rules/text";
import { actorOf, ownedItem } from "../env";
import { conditionFrom, conditionOf, unusable } from "../items/condition";
import { faceOf } from "../items/marks";
import { recondition } from "../items/recondition";
import type { CardRoll } from "../orders/card";
import { command, Flag, type Context, type Done } from "../orders/context";
import type { Roll } from "../orders/order";
import { emit, post, shownDice } from "../orders/post";
import { optionsOf } from "../settings/options";
import { keepersOf } from "../users";
import { isTriggered, promptLabel, promptsRecord, recoilOf, recoils, Trigger, wearContext } from "./triggers";

/** An actor keeps this many owed checks. Past that, the oldest is forgiven. */
const MOST_PROMPTS = 50;

function cardRoll(label: Text, roll: Roll, against: number | undefined, passed: boolean, outcome: Text): CardRoll {
  return {
    label,
    formula: roll.formula,
    total: roll.total,
    dice: shownDice(roll),
    against: against ?? null,
    margin: null,
    outcome,
    tone: passed ? "good" : "bad",
  };
}

async function rollRecoil(context: Context, uuid: string): Promise<Done> {
  const actor = actorOf(context, uuid);
  const roll = await context.dice.roll(recoilOf(context) ?? refuse("wear.noCheck", { name: actor.name }));
  const wounds = context.system.wounded?.(actor, roll.total);
  if (wounds) context.world.set(actor, wounds);
  const title = text("wear.recoil.title", { name: actor.name });
  const outcome = text("wear.recoil.damage", { count: roll.total });
  const lines = [text(wounds ? "wear.recoil.applied" : "wear.recoil.byHand")];
  post(
    context,
    { actor: uuid, title, lines, rolls: [cardRoll(text("wear.recoil.label"), roll, undefined, false, outcome)] },
    { records: [roll.record] },
  );
  return { summary: title, result: { passed: false } };
}

/** A unit that splits off a stack is not one that was thrown from it, so the counts in its owed checks follow. */
function countSplit(context: Context, actor: string, item: string): void {
  const { list } = promptsRecord.read(actorOf(context, actor));
  if (!list.some((owed) => owed.item === item && owed.left)) return;
  const lowered = list.map((owed) => (owed.item === item && owed.left ? { ...owed, left: owed.left - 1 } : owed));
  promptsRecord.write(context, actor, { list: lowered });
}

/** Rolls what the event calls for and applies it. With `quiet`, a pass posts nothing. */
async function rollCheck(
  context: Context,
  actor: string,
  trigger: Trigger,
  quiet: boolean,
  ruled?: boolean,
): Promise<Done> {
  if (trigger.item === null) return rollRecoil(context, actor);
  const item = ownedItem(context, actor, trigger.item) ?? refuse("workshop.noItem");
  const { name, img } = faceOf(context, item);
  const before = conditionOf(context, item);
  const { ruleset, rules, values } = before;
  const now = wearContext(context, item, before);
  const around = trigger.combat === undefined ? now : { ...now, combat: trigger.combat ?? undefined };
  const test = rules.test(values, trigger.event, around) ?? refuse("wear.noCheck", { name });
  const roll = test.formula === null || ruled !== undefined ? null : await context.dice.roll(test.formula);
  const ruling = ruled === undefined ? null : { total: ruled ? -Infinity : Infinity, dice: [] };
  const { condition, passed, notes } = rules.resolve(values, trigger.event, roll ?? ruling, around);

  const title = text(passed ? "wear.title.passed" : "wear.title.failed", { name });
  const lines = ruling ? [text("project.enteredByGM"), ...notes] : [...notes];
  let changed = item;
  if (!same(condition, values)) {
    // A unit that its thrower has since picked up is back on the stack.
    const away = trigger.left !== undefined && (context.system.facts(item)?.quantity ?? 0) <= trigger.left;
    const worn = conditionFrom(context, ruleset, condition) ?? refuse("stored.damaged", { what: name });
    changed = recondition(context, item, worn, notes.at(-1), { away });
    if (away) lines.push(text("wear.recovered"));
    else if (changed !== item) countSplit(context, actor, trigger.item);
    emit(context, "itemDamaged", { actor, item: changed.uuid, event: trigger.event.kind });
  }
  const rolls = roll
    ? [cardRoll(test.label, roll, test.against, passed, text(passed ? "wear.passed" : "wear.failed"))]
    : [];
  if (!(quiet && passed))
    post(
      context,
      { actor, title, img, lines, rolls, item: passed ? undefined : changed.source._id },
      { records: roll ? [roll.record] : [] },
    );
  return { summary: title, result: { passed } };
}

function prompt(context: Context, actor: string, trigger: Trigger): Done {
  const holder = actorOf(context, actor);
  const item = trigger.item === null ? undefined : ownedItem(context, actor, trigger.item);
  const { name, img } = item ? faceOf(context, item) : holder;
  const { id } = context.order;
  // A stack that is back at the same count has had its earlier throws picked up.
  const pickedUp = (owed: Trigger): boolean =>
    owed.item === trigger.item && (owed.left ?? Infinity) <= (trigger.left ?? -1);
  const earlier = promptsRecord.read(holder).list.map((owed) => (pickedUp(owed) ? { ...owed, left: undefined } : owed));
  const list = [...earlier, { id, ...trigger, combat: context.world.combat(actor) ?? null }];
  promptsRecord.write(context, actor, { list: list.slice(-MOST_PROMPTS) });
  const title = text(item ? "wear.title.prompt" : "wear.recoil.title", { name });
  post(context, { actor, title, img, lines: [], prompt: id }, { only: keepersOf(context, actor) });
  return { summary: title };
}

/** A check `byHand` always runs, and at once. Otherwise the world's settings decide. */
export const wear = command(
  "owner",
  v.object({ ...Trigger.entries, byHand: Flag }),
  (context, actor, { byHand, ...trigger }) => {
    const item = trigger.item === null ? null : ownedItem(context, actor, trigger.item);
    const barred =
      byHand && item && ["fired", "thrown", "used"].includes(trigger.event.kind) && unusable(context, item);
    if (barred) throw new Refused([barred]);
    if (byHand) return rollCheck(context, actor, trigger, false);
    if (!(item === null ? recoils(context) : item && isTriggered(context, item, trigger.event))) return null;
    return optionsOf(context).reliability === "auto"
      ? rollCheck(context, actor, trigger, true)
      : prompt(context, actor, trigger);
  },
);

/** The GM may give a `ruling` in place of the roll. */
export const answerPrompt = command(
  "owner",
  v.object({ prompt: Id, ruling: v.optional(v.picklist(["pass", "fail"])) }),
  (context, actor, input) => {
    const { list } = promptsRecord.read(actorOf(context, actor));
    const owed = list.find(({ id }) => id === input.prompt) ?? refuse("project.stale");
    if (input.ruling && !context.sender.isGM) refuse("workshop.gmOnly");
    promptsRecord.write(context, actor, {
      list: list.filter((other) => other !== owed && promptLabel(context, actor, other)),
    });
    if (!promptLabel(context, actor, owed) || (owed.item === null && input.ruling === "pass"))
      return { summary: text("wear.waived") };
    return rollCheck(context, actor, owed, false, input.ruling && input.ruling === "pass");
  },
);
