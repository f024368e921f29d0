import { text, type Text, type Value } from "../../core/text";
import { daysLeft, downtimeOf } from "../../domain/crafters/calendar";
import { holdsUpQueue } from "../../domain/passing-days/stops";
import { daysOnClock, MOST_DAYS_UNASKED } from "../../domain/places/days";
import { optionsOf } from "../../domain/settings/options";
import { placeHere, placesOf } from "../../domain/settings/places";
import type { Env } from "../../model/ports/env";
import { MOST_DAYS } from "../../rules/kit/days";
import { button, commandButton, present, submitButton, type Button } from "../kit/buttons";
import { checkbox, controlsFor, field, readForm, select, type Control, type Typed } from "../kit/form";
import type { Notice } from "../kit/widgets";
import type { Crafter } from "./crafters";

const DAYS = [field("days", "downtime.days", "number", 7, { min: 0.1, max: MOST_DAYS })];

export const CLOCK_BOX = "clock";

/** What the GM has asked for. */
export interface Passing {
  days: number;
  actors: string[];
  clock: boolean;
}

export interface TimeControls {
  days: Control[];
  /** Where the party is, when there is a choice. */
  place?: Control;
  forWhom: Value;
  options: Control[];
  note?: Value;
  problems: Value[];
  buttons: Button[];
  more: Button[];
}

/** Until the GM says otherwise: those who had the last grant, or with none, the party. */
function isTicked(env: Env, { uuid, isPlayed }: Crafter, typed: Typed): boolean {
  const ticked = typed[`for ${uuid}`];
  return ticked ? ticked === "yes" : (downtimeOf(env)?.actors.includes(uuid) ?? isPlayed);
}

export function passingOf(env: Env, crafters: Crafter[], typed: Typed): Passing & { problems: Text[] } {
  const { values, problems } = readForm(env, DAYS, { typed });
  const actors = crafters.filter((crafter) => isTicked(env, crafter, typed)).map(({ uuid }) => uuid);
  return {
    days: Number(values.days),
    actors,
    clock: CLOCK_BOX in typed ? typed[CLOCK_BOX] === "yes" : optionsOf(env).moveClock,
    problems: actors.length ? problems : [...problems, text("downtime.nobody")],
  };
}

function withFreeTime(env: Env, crafters: Crafter[]): Crafter[] {
  const downtime = downtimeOf(env);
  return crafters.filter(({ uuid }) => downtime?.actors.includes(uuid) && daysLeft(env, downtime, uuid) > 0);
}

function couldWork({ projects }: Crafter): boolean {
  const first = projects.find(({ setAside, stop }) => !setAside && (!stop || holdsUpQueue(stop)));
  return first !== undefined && !first.stop;
}

function forWhom(crafters: Crafter[], { actors, clock }: Passing): Text {
  const list = crafters.filter(({ uuid }) => actors.includes(uuid)).map(({ name }) => name);
  if (!list.length) return text("overview.forNobody");
  return text(clock ? "overview.forWhomWithClock" : "overview.forWhom", { names: { list } });
}

export const PLACE_PICKER = "place";

function placePicker(env: Env): Control | undefined {
  const options = placesOf(env).map(({ id, name }) => ({ value: id, label: name }));
  return options.length > 1 ? select(PLACE_PICKER, text("places.where"), options, placeHere(env).id) : undefined;
}

/** Asks the GM about a clock that is far ahead of the days that were counted, or behind them. */
export function clockNotices(env: Env, actors: string[]): Notice[] {
  const days = daysOnClock(env);
  if (days >= 0 && days <= MOST_DAYS_UNASKED) return [];
  const reset = commandButton(text("downtime.resetMark"), { type: "resetClockMark", actor: null, input: {} });
  if (days < 0) return [{ id: "clock", line: text("downtime.clockBehind", { count: -days }), buttons: [reset] }];
  const pass = commandButton(
    text("overview.pass", { count: days }),
    { type: "followClock", actor: null, input: { actors, days } },
    { look: "primary" },
  );
  return [
    {
      id: "clock",
      line: text("downtime.clockAhead", { count: days }),
      buttons: present(days <= MOST_DAYS && pass, reset),
    },
  ];
}

export function timeControls(env: Env, crafters: Crafter[], typed: Typed, isPassing: boolean): TimeControls {
  const { problems, ...passing } = passingOf(env, crafters, typed);
  const { days, actors, clock } = passing;
  const disabled = isPassing || problems.length > 0;
  const free = withFreeTime(env, crafters);
  const label = problems.length ? text("overview.passTime") : text("overview.pass", { count: days });
  const grant = (words: string, input: Omit<Passing, "clock">, icon: string): Button =>
    commandButton(text(words), { type: "grantTime", actor: null, input }, { icon });
  const runQueues = { type: "runParty", actor: null, input: { clock } } as const;
  return {
    days: controlsFor(env, DAYS, { typed }),
    place: placePicker(env),
    forWhom: forWhom(crafters, passing),
    options: [
      ...crafters.map(({ uuid, name }) => checkbox(`for ${uuid}`, name, actors.includes(uuid))),
      checkbox(CLOCK_BOX, text("downtime.moveClock"), clock),
    ],
    note: free.some(({ projects }) => projects.length) ? text("overview.lapses") : undefined,
    problems,
    buttons: present(
      submitButton(isPassing ? text("overview.passing") : label, { disabled }),
      commandButton(
        text("downtime.plan.ask"),
        { type: "askToPlan", actor: null, input: { days, actors } },
        { disabled },
      ),
      free.some(couldWork) && commandButton(text("downtime.runParty"), runQueues, { disabled: isPassing }),
    ),
    more: present(
      !disabled && grant("overview.grantOnly", { days, actors }, "calendar-plus"),
      downtimeOf(env) && grant("downtime.end", { days: 0, actors: [] }, "stop"),
      button(text("activity.title"), "openActivities", {}, { icon: "calendar-days" }),
      button(text("places.title"), "openPlaces", {}, { icon: "map-location-dot" }),
      button(text("exchange.title"), "openBlueprints", {}, { icon: "scroll" }),
      button(text("settings.button"), "openSettings", {}, { icon: "gear" }),
    ),
  };
}
