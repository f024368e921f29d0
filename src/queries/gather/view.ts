import type { InputOf } from "../../commands";
import { text, type Text } from "../../core/text";
import { isMet, type Allotment } from "../../domain/blueprints/allotment";
import { hasFreeTime } from "../../domain/crafters/calendar";
import { stashFor } from "../../domain/inventory/stash";
import { mostAttempts, quoteGathering, type GatherInput, type GatherQuote } from "../../domain/kinds/gather/quote";
import { MOST_OF_MATERIALS } from "../../domain/places/checking";
import { findName, knownFinds } from "../../domain/places/finds";
import { knownSource, type Located, type SourceHome } from "../../domain/places/sources";
import { usesLeft } from "../../domain/places/uses";
import { isTooLongForNow } from "../../domain/projects/days-needed";
import { writeNumber } from "../../domain/typing/numbers";
import { ownedActor } from "../../domain/users/known-actors";
import type { Viewer } from "../../domain/users/secret";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import type { Until } from "../../model/records/gathering";
import type { Field } from "../../rules/contract/field";
import { workersAmong } from "../actors";
import type { Stepper } from "../craft/fields";
import type { FooterView } from "../craft/footer";
import { firstChecks, peopleView, type PeopleView } from "../craft/people";
import { button, present, type Button } from "../kit/buttons";
import { checkbox, controlsFor, field, readForm, type Control, type Option, type Typed } from "../kit/form";
import type { Figure, Head, Need, Notice } from "../kit/widgets";
import { attemptAt, attemptFigures, findTiles } from "./figures";
import { sourceName, sourcePicture } from "./sources";

export const GATHER_PREFIX = "gather.";

/** What has been chosen and typed so far. */
export interface GatherChoices {
  source: string;
  lead: string;
  crew: GatherInput["crew"];
  typed: Typed;
  /** The user's characters, and the actors that they know of. */
  own: Option[];
  known: Option[];
}

export interface GatherView {
  head: Head;
  stepper?: Stepper;
  people: PeopleView;
  figures: Figure[];
  until?: Control;
  controls: Control[];
  finds: Need[];
  tools: Need[];
  footer: FooterView;
}

/** What a start button showed. */
export type GatherOrder = InputOf<"gather">;

const UNTILS: Until["kind"][] = ["attempts", "time", "enough"];

function formFields(
  env: Env,
  user: Viewer,
  located: Located,
  typed: Typed,
): Record<"until" | "attempts" | "find" | "enough", Field> {
  const countable = knownFinds(env, user, located).filter(({ find }) => "count" in find);
  const finds = countable.map((row) => ({ value: row.id, label: text("plain", { text: findName(env, row) }) }));
  const sought = countable.find(({ id }) => id === typed[`${GATHER_PREFIX}find`]) ?? countable[0];
  const untils = UNTILS.filter((kind) => kind !== "enough" || sought).map((value) => ({
    value,
    label: text(`gather.until.${value}`),
  }));
  return {
    until: field("until", "gather.howLong", "select", "attempts", { options: untils }),
    attempts: field("attempts", "gathering.field.attempts.label", "integer", 1, { min: 1, max: mostAttempts() }),
    find: field("find", "gather.sought", "select", sought?.id ?? "", { options: finds }),
    enough: field("enough", "gather.enoughIs", sought?.entry ? "integer" : "money", 1, {
      min: sought?.entry ? 1 : 1e-6,
      max: MOST_OF_MATERIALS,
    }),
  };
}

function readUntil(env: Env, fields: ReturnType<typeof formFields>, typed: Typed): { until: Until; problems: Text[] } {
  const form = { typed, prefix: GATHER_PREFIX };
  const kind = readForm(env, [fields.until], form).values.until;
  if (kind === "time") return { until: { kind }, problems: [] };
  const { values, problems } = readForm(
    env,
    kind === "enough" ? [fields.find, fields.enough] : [fields.attempts],
    form,
  );
  if (kind === "enough") return { until: { kind, find: String(values.find), count: Number(values.enough) }, problems };
  return { until: { kind: "attempts", count: Number(values.attempts) }, problems };
}

function stepperOf(control: Control, count: number, most: number): Stepper {
  const step = (key: string, icon: string, value: number): Button =>
    button(
      text(key),
      "gatherSet",
      { value },
      { icon, look: "icon", repeats: true, disabled: value < 1 || value > most },
    );
  return { control, fewer: step("craft.fewer", "minus", count - 1), more: step("craft.more", "plus", count + 1) };
}

function startButtons(
  env: Env,
  user: Viewer,
  lead: string,
  input: GatherInput,
  gatherQuote: GatherQuote,
  disabled: boolean,
): Button[] {
  const start = (label: Text, now: boolean): Button =>
    button(label, "gatherStart", { ...input, now } satisfies GatherOrder, { disabled });
  const guests = input.crew
    .filter(({ uuid }) => !env.world.owns(user.id, uuid))
    .map(({ uuid }) => actorOf(env, uuid).name);
  if (gatherQuote.requests.length) return [start(text("craft.main.ask.free"), false)];
  if (guests.length) return [start(text("craft.main.invite.free", { names: { list: guests } }), false)];

  const { source, creature } = gatherQuote.located;
  const needsTime =
    isTooLongForNow(env, user, gatherQuote.quotedJob.quote.ok ? gatherQuote.quotedJob.quote.duration.value : 0) ||
    input.until.kind === "time" ||
    (source.uses === null && !gatherQuote.needsLeave);
  const canGoNow = usesLeft(env, source) > 0 && (!needsTime || hasFreeTime(env, lead));
  const queue = start(text("downtime.queue"), false);
  return canGoNow ? [start(text(creature ? "gather.harvestNow" : "gather.now"), true), queue] : [queue];
}

function footerOf(
  env: Env,
  user: Viewer,
  lead: string,
  input: GatherInput,
  gatherQuote: GatherQuote,
  typos: Text[],
): FooterView {
  const {
    quotedJob: { quote },
    obstacles,
    requests,
    located,
  } = gatherQuote;
  const faults = [...typos, ...gatherQuote.problems];
  const problems = [...faults, ...obstacles];
  const [main, ...others] = startButtons(env, user, lead, input, gatherQuote, problems.length > 0);
  const overruled: GatherOrder = { ...input, overrule: true, now: true };
  const mayOverrule = user.isGM && obstacles.length > 0 && !faults.length;
  const home: SourceHome = located.place ? { place: located.place.id, id: input.source } : { creature: input.source };
  return {
    problems,
    notices: present<Notice>(
      ...(quote.ok ? quote.warnings : []).map((line) => ({ line })),
      requests.length > 0 && { who: text("craft.gmMustAgree"), line: { sentences: requests } },
    ),
    buttons: present(
      main && { ...main, look: "primary" },
      ...others,
      mayOverrule && button(text("craft.overrule"), "gatherStart", overruled, { icon: "gavel" }),
    ),
    more: present(user.isGM && button(text("blueprint.edit"), "editSource", home, { icon: "pen" })),
  };
}

function toolTile(row: Allotment): Need {
  const detail = isMet(row) ? text("craft.toolKept") : text("craft.have", { have: row.have, need: row.need });
  return { id: "tool", icon: "screwdriver-wrench", name: row.name, detail, state: isMet(row) ? "met" : "missing" };
}

export async function gatherView(env: Env, user: UserData, choices: GatherChoices): Promise<GatherView> {
  const { source, lead, typed, known } = choices;
  ownedActor(env, user, lead);
  const located = knownSource(env, user, source);
  const fields = formFields(env, user, located, typed);
  const { until, problems: typos } = readUntil(env, fields, typed);
  const crew = choices.crew.filter(({ uuid }) => uuid !== lead && env.world.actor(uuid));
  const input: GatherInput = {
    source,
    until,
    crew,
    toStash: typed[`${GATHER_PREFIX}toStash`] === "yes",
    overrule: false,
  };
  const gatherQuote = await quoteGathering(env, user, lead, input);
  const attempt = attemptAt(env, user, lead, gatherQuote);

  const controls = (...some: Field[]): Control[] => controlsFor(env, some, { typed, prefix: GATHER_PREFIX });
  const [untilControl, attempts] = located.creature ? [] : controls(fields.until, fields.attempts);
  const stash = env.world.actor(stashFor(env, lead) ?? "")?.name;
  const leads = workersAmong(env, choices.own);
  const people = { env, user, lead, leads, known, quotedJob: gatherQuote.quotedJob };
  const checks = attempt?.forecast ? firstChecks(gatherQuote.quotedJob) : [];
  return {
    head: { name: sourceName(env, user, located), img: sourcePicture(env, user, located), line: located.place?.name },
    stepper: attempts && until.kind === "attempts" ? stepperOf(attempts, until.count, mostAttempts()) : undefined,
    people: peopleView(people, { prefix: GATHER_PREFIX, dismiss: "gatherDismiss" }, checks),
    figures: attempt ? attemptFigures(attempt, until) : [],
    until: untilControl,
    controls: [
      ...(until.kind === "enough" ? controls(fields.find, fields.enough) : []),
      ...present(stash && checkbox(`${GATHER_PREFIX}toStash`, text("craft.toStash", { name: stash }), input.toStash)),
    ],
    finds: attempt ? findTiles(attempt) : [],
    tools: gatherQuote.tools.map(toolTile),
    footer: footerOf(env, user, lead, input, gatherQuote, typos),
  };
}

/** The form as it opens for someone who is short of a find. */
export function typedForEnough({ find, count }: { find: string; count: number }): Typed {
  const chosen = { until: "enough", find, enough: writeNumber(count) };
  return Object.fromEntries(Object.entries(chosen).map(([name, value]) => [GATHER_PREFIX + name, value]));
}
