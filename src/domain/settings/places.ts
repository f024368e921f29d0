import * as v from "valibot";
import { isRecord, type Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { Context } from "../../model/ports/context";
import type { Env } from "../../model/ports/env";
import { Place, placeRecord } from "../../model/records/place";
import type { SettingField } from "../../rules/contract/field";
import type { Ruleset } from "../../rules/contract/ruleset";
import { rulesets } from "../../rules/registry";
import type { Viewer } from "../users/secret";
import { entryAt, keysOf, sectionOf } from "./entries";

// Where is the party? A world that has stored no place has one all the same: its market, as the options hold it.

const FIRST_PLACE = "first";

export function placeFields({ settings }: Ruleset): SettingField[] {
  return settings.filter(({ place }) => place);
}

/** A ruleset's stored settings, as those that describe a place and the rest. */
export function partedSettings(ruleset: Ruleset, values: Values): { ofPlace: Values; others: Values } {
  const names = placeFields(ruleset).map(({ name }) => name);
  const part = (wanted: boolean): Values =>
    Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name) === wanted));
  return { ofPlace: part(true), others: part(false) };
}

/** Undefined until a place has been stored. */
export function storedHere({ world }: Env): string | undefined {
  const id = entryAt(world, "options", "here");
  return typeof id === "string" ? id : undefined;
}

function firstPlace({ world }: Env): Place {
  const rules = rulesets()
    .map(
      (ruleset) =>
        [ruleset.id, partedSettings(ruleset, sectionOf(world, "options", `rules:${ruleset.id}`)).ofPlace] as const,
    )
    .filter(([, values]) => Object.keys(values).length);
  return v.parse(Place, { id: FIRST_PLACE, name: world.say(text("places.first")), rules: Object.fromEntries(rules) });
}

const readings = new WeakMap<object, Place | undefined>();

/** Undefined when there is none, or it is damaged. Places are shared between readings. */
export function storedPlace({ world }: Env, id: string): Place | undefined {
  const raw = entryAt(world, "places", id);
  if (!isRecord(raw)) return undefined;
  if (!readings.has(raw)) readings.set(raw, placeRecord.read(raw).value);
  return readings.get(raw);
}

export function placeHere(env: Env): Place {
  return storedPlace(env, storedHere(env) ?? FIRST_PLACE) ?? firstPlace(env);
}

/** By name. */
export function placesOf(env: Env): Place[] {
  const here = placeHere(env);
  const others = keysOf(env.world, "places").flatMap((id) => (id === here.id ? [] : (storedPlace(env, id) ?? [])));
  return [here, ...others].sort((a, b) => a.name.localeCompare(b.name));
}

export function findPlace(env: Env, id: string): Place | undefined {
  const here = placeHere(env);
  return id === here.id ? here : storedPlace(env, id);
}

export function knowsPlace(env: Env, user: Viewer, place: Place): boolean {
  return user.isGM || !place.hidden || place.id === placeHere(env).id;
}

export function knownPlaces(env: Env, user: Viewer): Place[] {
  return placesOf(env).filter((place) => knowsPlace(env, user, place));
}

/** Refuses rather than write over what cannot be read. */
function store(context: Context, place: Place): void {
  const raw = entryAt(context.world, "places", place.id);
  const fault = raw === undefined ? undefined : placeRecord.read(raw).fault;
  if (fault) refuse(`stored.${fault}`, { what: place.name });
  context.world.setEntry("places", place.id, placeRecord.fields(place));
}

/** From here on the first place is a record like any other, and the options no longer hold its market. */
function keepFirstPlace(context: Context): void {
  if (storedHere(context)) return;
  const first = placeHere(context);
  store(context, first);
  context.world.setEntry("options", "here", first.id);
}

export function writePlace(context: Context, place: Place): void {
  keepFirstPlace(context);
  store(context, place);
}

export function moveParty(context: Context, id: string): void {
  keepFirstPlace(context);
  context.world.setEntry("options", "here", id);
}
