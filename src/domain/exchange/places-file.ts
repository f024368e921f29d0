import { isRecord, same, type Values } from "../../core/json";
import { reasonsAgainst, refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { StoredActivity } from "../../model/records/activity";
import type { Place } from "../../model/records/place";
import type { Source } from "../../model/records/source";
import { activityFaults, resultsOf, storedActivities } from "../activities/activities";
import { activityMeant, checkedActivity } from "../activities/saving";
import { plainName } from "../items/marks";
import { foldName } from "../items/names";
import { checkedPlace, placeMeant } from "../places/checking";
import { harvestRules } from "../places/creatures";
import { placeFaults, sourceFaults } from "../places/faults";
import { entryOfFind, isGone } from "../places/finds";
import { checkedRule, MOST_HARVEST_RULES, ruleFinder } from "../places/saving";
import { placesOf, storedHere } from "../settings/places";
import { clipped } from "../typing/fields";
import type { ImportOutcome, Preview } from "./preview";
import type { NameCheck } from "./unknown-names";

/** A world's places, harvest rules and activities, as a file holds them. */
export interface PlacesFile {
  places: unknown[];
  harvestRules: unknown[];
  activities: unknown[];
}

/** The places and harvest rules among the changes, as the import command takes them. */
export function placesIn(changes: Preview["changes"]): Record<keyof PlacesFile, Values[]> {
  const listed = (list: keyof PlacesFile): Values[] =>
    changes.flatMap(({ entry }) => (entry?.list === list ? [entry.values] : []));
  return { places: listed("places"), harvestRules: listed("harvestRules"), activities: listed("activities") };
}

/** An actor of this world. */
type Named = { value: string; label: string };

function withLiveFinds(env: Env, source: Source): Source {
  const finds = source.finds.map((find) => {
    const entry = find.kind === "item" && entryOfFind(env, find);
    return entry ? { ...find, name: plainName(entry) } : find;
  });
  return { ...source, finds };
}

/** With present names, by which another world finds its own items and actors. Undefined while no place is stored. */
export function placesFileOf(env: Env): PlacesFile | undefined {
  const places = (storedHere(env) ? placesOf(env) : []).map((place) => ({
    ...place,
    sources: place.sources.map((source) => withLiveFinds(env, source)),
    merchants: place.merchants.map((merchant) => ({
      ...merchant,
      name: env.world.actor(merchant.actor)?.name ?? merchant.name,
    })),
  }));
  const rules = harvestRules(env).map((rule) => withLiveFinds(env, rule));
  const activities = storedActivities(env);
  return places.length + rules.length + activities.length ? { places, harvestRules: rules, activities } : undefined;
}

/** A scene or actor of another world is taken for the one here that has its name. */
function atHome({ world }: Env, place: Place, actors: Named[]): Place {
  const scenes = world.scenes();
  const scene =
    scenes.find(({ id }) => id === place.scene?.id) ?? scenes.find(({ name }) => name === place.scene?.name);
  const uuidOf = (uuid: string, name: string): string =>
    world.actor(uuid) ? uuid : (actors.find(({ label }) => foldName(label) === foldName(name))?.value ?? uuid);
  return {
    ...place,
    scene: scene ? { id: scene.id, name: scene.name } : place.scene,
    merchants: place.merchants.map((merchant) => ({ ...merchant, actor: uuidOf(merchant.actor, merchant.name) })),
    artisans: place.artisans.map((artisan) => ({
      ...artisan,
      actor: artisan.actor && uuidOf(artisan.actor, artisan.name),
    })),
  };
}

function findsOf({ name: source, finds }: Source): Text[] {
  return finds.flatMap((find) => (find.kind === "item" ? text("exchange.part.find", { name: find.name, source }) : []));
}

function partsOfPlace({ sources, merchants, artisans }: Place): Text[] {
  return [
    ...merchants.map(({ name }) => text("exchange.part.merchant", { name })),
    ...artisans.map(({ name }) => text("exchange.part.artisan", { name })),
    ...sources.flatMap((source) => [text("exchange.part.source", { name: source.name }), ...findsOf(source)]),
  ];
}

function partsLacking(key: string, parts: Text[], others: Text[]): Text[] {
  const there = new Set(others.map((other) => JSON.stringify(other)));
  const list = parts.filter((part) => !there.has(JSON.stringify(part)));
  return list.length ? [text(key, { list: { list } })] : [];
}

/** How one kind of entry is read. */
interface EntryKind<Entry> {
  /** The words for the kind. */
  key: string;
  list: keyof PlacesFile;
  /** What it holds, each in words that tell it from the rest. */
  parts(entry: Entry): Text[];
  stored(raw: Values): Entry | undefined;
  checked(raw: Values): Entry;
  faults(entry: Entry): Text[];
}

function previewEach<Entry extends { id: string }>(
  preview: Preview,
  entries: unknown[],
  reader: EntryKind<Entry>,
): void {
  const seen = new Map<string, number>();
  for (const [index, entry] of entries.entries()) {
    const raw = (isRecord(entry) ? entry : {}) as Values;
    const row = { line: index + 1, name: clipped(String(raw.name ?? "")), kind: text(reader.key) };
    const first = seen.get(foldName(row.name));
    const problems = first
      ? [text("exchange.rowTwice", { line: String(first) })]
      : reasonsAgainst(() => reader.checked(raw));
    if (!problems.length) seen.set(foldName(row.name), row.line);
    if (problems.length) {
      preview.bad.push({ ...row, problems });
      continue;
    }
    const [before, after] = [reader.stored(raw), reader.checked(raw)];
    const differs: ImportOutcome = before ? "changed" : "added";
    const effect = same(before, after) ? "unchanged" : differs;
    preview.counts[effect]++;
    if (effect === "unchanged") continue;
    const [had, has] = [before ? reader.parts(before) : [], reader.parts(after)];
    const lost = partsLacking("exchange.removes", had, has);
    const values = JSON.parse(
      JSON.stringify({ ...after, id: before?.id ?? (reader.list === "activities" ? after.id : undefined) }),
    ) as Values;
    const warnings = [...lost, ...reader.faults(after)];
    const fields = [...warnings, ...partsLacking("exchange.adds", has, had)];
    preview.changes.push({ ...row, effect, fields, entry: { list: reader.list, values, warnings } });
  }
}

/** Adds to a preview what importing these would do. One with a place's id or name replaces that place. */
export function previewPlaces(
  env: Env,
  preview: Preview,
  placesFile: PlacesFile,
  { actors, check, newId, creates }: { actors: Named[]; check: NameCheck; newId(): string; creates: boolean },
): void {
  if (placesFile.harvestRules.length > MOST_HARVEST_RULES) refuse("places.tooManyRules", { limit: MOST_HARVEST_RULES });
  const ruleMeant = ruleFinder(env);
  // A find whose item is not in this world is created like any other.
  const creating = (source: Source): Source => ({
    ...source,
    finds: source.finds.map((find) =>
      creates && find.kind === "item" && isGone(env, find) ? { ...find, uuid: "" } : find,
    ),
  });
  previewEach<Place>(preview, placesFile.places, {
    key: "places.one",
    list: "places",
    stored: (raw) => placeMeant(env, raw),
    checked(raw) {
      const place = checkedPlace(env, atHome(env, checkedPlace(env, raw, newId), actors) as Values, newId);
      return { ...place, sources: place.sources.map(creating) };
    },
    parts: partsOfPlace,
    faults: (place) => [...placeFaults(env, place), ...place.sources.flatMap(check.source)],
  });
  previewEach<Source>(preview, placesFile.harvestRules, {
    key: "places.harvest.one",
    list: "harvestRules",
    stored: ruleMeant,
    checked: (raw) => creating(checkedRule(env, raw, ruleMeant(raw), newId)),
    parts: findsOf,
    faults: (rule) => [...sourceFaults(env, rule), ...check.source(rule)],
  });
  previewEach<StoredActivity>(preview, placesFile.activities, {
    key: "activity.one",
    list: "activities",
    stored: (raw) => storedActivities(env).find(({ id }) => id === activityMeant(env, raw)?.id),
    checked: (raw) => checkedActivity(env, raw, newId),
    parts: (activity) =>
      resultsOf(activity).flatMap((result) => ("name" in result ? text("plain", { text: result.name }) : [])),
    faults: (activity) => activityFaults(env, activity),
  });
}
