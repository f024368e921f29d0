import * as v from "valibot";
import { roundDown } from "../../core/numbers";
import { Refused } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import { ACTIVITY_IMG, isOfferedHere, knownActivities, type Activity } from "../../domain/activities/activities";
import { freeDaysOf } from "../../domain/crafters/calendar";
import {
  ActivityInput,
  optionsFor,
  quoteActivity,
  USUAL_DAYS,
  type ActivityQuote,
} from "../../domain/kinds/activity/quote";
import { whyNotLeftover } from "../../domain/passing-days/leftover";
import type { Viewer } from "../../domain/users/secret";
import { actorOf, type Env } from "../../model/ports/env";
import { leftoverRecord, type ActivityChoice } from "../../model/records/activity";
import type { Field } from "../../rules/contract/field";
import { DAYS_FIELDS, MOST_DAYS } from "../../rules/kit/days";
import { button, commandButton, present, type Button } from "../kit/buttons";
import { controlsFor, field, named, readEdits, readForm, type Control, type Typed } from "../kit/form";
import type { Chip, Empty, Head, Notice } from "../kit/widgets";
import { planFor } from "./plan";
import { checkWords, costWords, daysWords, givesLine } from "./summary";

/** One activity on the Downtime tab. */
interface ActivityCard {
  id: string;
  head: Head;
  chips: Chip[];
  lines: Value[];
  controls: Control[];
  problems: Text[];
  buttons: Button[];
  more: Button[];
}

export interface DowntimeView {
  /** What the character will do as things stand. */
  plan: Notice[];
  activities: ActivityCard[];
  empty?: Empty;
  buttons: Button[];
}

const prefixOf = ({ id }: Activity): string => `activity ${id} `;

function ownFields(env: Env, lead: string, activity: Activity): Field[] {
  const options = optionsFor(env, lead, activity)?.map(({ id, label }) => named(id, label)) ?? [];
  const days = Math.min(MOST_DAYS, roundDown(freeDaysOf(env, lead))) || USUAL_DAYS;
  return present(
    options[0] && field("option", "activity.option", "select", options[0].value, { options }),
    activity.isQuestion && field("question", "activity.questionField", "text", "", { max: 300 }),
    activity.days === null && !activity.isQuestion && { ...(DAYS_FIELDS[0] as Field), initial: days },
  );
}

function leftoverButton(env: Env, actor: string, quote: ActivityQuote, choice: ActivityChoice): Button | undefined {
  const { id, name } = quote.activity;
  const isChosen = leftoverRecord.read(actorOf(env, actor)).choice?.activity === id;
  if (!isChosen && whyNotLeftover(quote).length) return undefined;
  const order = { type: "setLeftover", actor, input: { choice: isChosen ? null : choice } } as const;
  return commandButton(text("activity.leftover.button"), order, { icon: "fill-drip", pressed: isChosen, about: name });
}

async function choosable(
  env: Env,
  user: Viewer,
  actor: string,
  activity: Activity,
  typed: Typed,
): Promise<Partial<ActivityCard>> {
  const form = { typed, prefix: prefixOf(activity) };
  const own = ownFields(env, actor, activity);
  const { values, problems } = readForm(env, own, form);
  const asked = v.parse(ActivityInput, { ...values, activity: activity.id });
  const { ruleset, job } = (await quoteActivity(env, user, actor, asked)).quotedJob;
  const choices = ruleset.fields(job).filter(({ from }) => from === "choice");
  const given = readEdits(env, choices, form);
  const input = { ...asked, given: given.values };
  const quoted = await quoteActivity(env, user, actor, input);
  const { terms, quotedJob, obstacles, requests } = quoted;
  const { quote } = quotedJob;
  const all = [...problems, ...given.problems, ...(quote.ok ? [] : quote.reasons), ...obstacles];

  const needsApproval = requests.length > 0 && !user.isGM;
  const agreed = quote.ok && !activity.isQuestion ? { fees: quote.fees } : {};
  const start = commandButton(
    text(needsApproval ? "craft.main.ask.free" : "activity.queue"),
    { type: "startActivity", actor, input: { ...input, agreed } },
    { look: "primary", about: activity.name, disabled: all.length > 0 },
  );
  const total =
    agreed.fees &&
    terms.costPerDay &&
    text("activity.inAll", { each: costWords(terms), total: { money: agreed.fees } });
  return {
    chips: present<Chip>(
      { icon: "calendar-days", label: daysWords(terms, activity) },
      { icon: "coins", label: total || costWords(terms) },
      quote.ok && checkWords(quotedJob) && { icon: "dice-d20", label: checkWords(quotedJob) ?? "" },
    ),
    lines: present<Value>(
      givesLine(env, user, terms),
      ...(quote.ok ? quote.lines : []).map((line) => line.figure === "other" && line.text),
    ),
    controls: [...controlsFor(env, own, form), ...controlsFor(env, choices, { ...form, current: job })],
    problems: all,
    buttons: present(
      start,
      leftoverButton(env, actor, quoted, { activity: activity.id, option: input.option, given: input.given }),
    ),
  };
}

async function activityCard(
  env: Env,
  user: Viewer,
  actor: string,
  activity: Activity,
  typed: Typed,
): Promise<ActivityCard> {
  const { id, name, img, description } = activity;
  const card: ActivityCard = {
    id,
    head: { name, img: img || ACTIVITY_IMG, line: description },
    chips: [],
    lines: [],
    controls: [],
    problems: [],
    buttons: [],
    more: present(user.isGM && button(text("blueprint.edit"), "editActivity", { id }, { icon: "pen", about: name })),
  };
  try {
    return { ...card, ...(await choosable(env, user, actor, activity, typed)) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { ...card, problems: error.reasons };
  }
}

export async function downtimeView(env: Env, user: Viewer, actor: string, typed: Typed): Promise<DowntimeView> {
  const offered = knownActivities(env, user).filter((activity) => !activity.hidden && isOfferedHere(env, activity));
  const plan = planFor(env, user, actor) ?? text("downtime.plan.nothingYet");
  return {
    plan: [{ id: "plan", who: text("downtime.plan.heading"), line: plan }],
    activities: await Promise.all(offered.map((activity) => activityCard(env, user, actor, activity, typed))),
    empty: offered.length ? undefined : { icon: "calendar-days", line: text("activity.noneHere") },
    buttons: user.isGM ? [button(text("activity.title"), "openActivities", {}, { icon: "calendar-days" })] : [],
  };
}
