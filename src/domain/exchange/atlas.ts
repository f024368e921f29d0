import { isRecord, same, type Values } from "../../core/json";
import { reasonsAgainst } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { Place } from "../../model/records/place";
import type { Source } from "../../model/records/source";
import { plainName } from "../items/marks";
import { foldName } from "../items/names";
import { checkedPlace, placeMeant } from "../places/checking";
import { harvestRules } from "../places/creatures";
import { placeFaults, sourceFaults } from "../places/faults";
import { entryOfFind } from "../places/finds";
import { checkedRule, ruleMeant } from "../places/saving";
import { placesOf, storedHere } from "../settings/places";
import { clipped } from "../typing/fields";
import type { Effect, Preview } from "./preview";

/** A world's places and harvest rules, as a file holds them. */
export interface Atlas {
  places: unknown[];
  harvestRules: unknown[];
}

export interface AtlasChanges {
  places: Values[];
  harvestRules: Values[];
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
export function atlasOf(env: Env): Atlas | undefined {
  const places = (storedHere(env) ? placesOf(env) : []).map((place) => ({
    ...place,
    sources: place.sources.map((source) => withLiveFinds(env, source)),
    merchants: place.merchants.map((merchant) => ({
      ...merchant,
      name: env.world.actor(merchant.actor)?.name ?? merchant.name,
    })),
  }));
  const rules = harvestRules(env).map((rule) => withLiveFinds(env, rule));
  return places.length || rules.length ? { places, harvestRules: rules } : undefined;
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

/** How one kind of entry is read. */
interface EntryKind<Entry> {
  /** The words for the kind. */
  key: string;
  stored(raw: Values): Entry | undefined;
  checked(raw: Values): Entry;
  faults(entry: Entry): Text[];
}

function previewEach<Entry extends Place | Source>(
  preview: Preview,
  entries: unknown[],
  reader: EntryKind<Entry>,
): Values[] {
  return entries.flatMap((entry, index) => {
    const raw = (isRecord(entry) ? entry : {}) as Values;
    const row = { line: index + 1, name: clipped(String(raw.name ?? "")), kind: text(reader.key) };
    const problems = reasonsAgainst(() => reader.checked(raw));
    if (problems.length) {
      preview.bad.push({ ...row, problems });
      return [];
    }
    const [before, after] = [reader.stored(raw), reader.checked(raw)];
    const differs: Effect = before ? "changed" : "added";
    const effect = same(before, after) ? "unchanged" : differs;
    preview.counts[effect]++;
    if (effect === "unchanged") return [];
    preview.changes.push({ ...row, effect, fields: reader.faults(after) });
    return [JSON.parse(JSON.stringify({ ...after, id: before?.id })) as Values];
  });
}

/** Adds to a preview what importing these would do. One with a place's id or name replaces that place. */
export function previewAtlas(
  env: Env,
  preview: Preview,
  atlas: Atlas,
  actors: Named[],
  newId: () => string,
): AtlasChanges {
  return {
    places: previewEach<Place>(preview, atlas.places, {
      key: "places.one",
      stored: (raw) => placeMeant(env, raw),
      checked: (raw) => checkedPlace(env, atHome(env, checkedPlace(env, raw, newId), actors) as Values, newId),
      faults: (place) => placeFaults(env, place),
    }),
    harvestRules: previewEach<Source>(preview, atlas.harvestRules, {
      key: "places.harvest.one",
      stored: (raw) => ruleMeant(env, raw),
      checked: (raw) => checkedRule(env, raw, newId),
      faults: (rule) => sourceFaults(env, rule),
    }),
  };
}
