import * as v from "valibot";
import { groupedBy } from "../../core/groups";
import { hasMoreKeysThan, isRecord, type Json, type Values } from "../../core/json";
import { refuse, Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import { MOST_PLACES, MOST_SOURCES, MOST_TRADERS, Place } from "../../model/records/place";
import { MOST_FINDS, MOST_OF_AN_ITEM, MOST_WEIGHT, Source, type Find } from "../../model/records/source";
import { weightOf } from "../../rules/contract/draw";
import { totalsIn } from "../../rules/kit/dice";
import { findRuleset } from "../../rules/registry";
import { outputProblem } from "../blueprints/options";
import { foldName } from "../items/names";
import { findPlace, placeFields, placesOf } from "../settings/places";
import { valueProblems } from "../settings/problems";
import { clipped, singleSpaced } from "../typing/fields";

// Places and sources as a form, a file or a macro gives them. What is wrong is refused by name.

export const MOST_OF_MATERIALS = 1_000_000;

/** The most rulesets that a place has settings for, and the most settings for each. */
const MOST_RULES = 100;

/** The parts that a message can name, each with the limit that it states. */
const PARTS: Record<string, number> = {
  name: 100,
  minutes: 10_000_000,
  skill: 100,
  dc: 1000,
  tool: 0,
  uses: 100_000,
  renewDays: 100_000,
  weight: MOST_WEIGHT,
  text: 1000,
  kinds: 30,
  creatures: 30,
  mode: 0,
  markup: 10_000,
  rules: MOST_RULES,
  finds: MOST_FINDS,
  sources: MOST_SOURCES,
  merchants: MOST_TRADERS,
  artisans: MOST_TRADERS,
};

function problemAt(path: unknown[]): Text {
  const part = path.findLast((key) => typeof key === "string");
  if (typeof part !== "string" || !Object.hasOwn(PARTS, part))
    return text("places.invalid.other", { name: clipped(String(part ?? "")) });
  return text(`places.invalid.${part}`, { limit: PARTS[part] ?? 0 });
}

function parsed<T>(schema: v.GenericSchema<unknown, T>, raw: unknown): T {
  const result = v.safeParse(schema, raw, { abortEarly: true });
  if (!result.success) throw new Refused([problemAt(result.issues[0].path?.map(({ key }) => key) ?? [])]);
  return result.output;
}

/** A list that is too long is refused before any of it is read. */
function listAt(raw: Values, name: string): Values[] {
  const list = raw[name] ?? [];
  const fits = Array.isArray(list) && list.length <= (PARTS[name] ?? 0) && list.every(isRecord);
  if (!fits) throw new Refused([problemAt([name])]);
  return list as Values[];
}

export function countProblem(find: { kind: Find["kind"]; count?: string }): Text | undefined {
  if (find.count === undefined) return undefined;
  const limit = find.kind === "item" ? MOST_OF_AN_ITEM : MOST_OF_MATERIALS;
  const totals = /^[\dd+\- ]+$/.test(find.count) ? totalsIn(find.count) : [];
  const most = Math.max(0, ...totals);
  return most >= 1 && most <= limit ? undefined : text("places.invalid.count", { typed: find.count, limit });
}

function findProblems(env: Env, find: Find): Text[] {
  const entry = find.kind === "item" ? env.world.peek(find.uuid) : undefined;
  return [countProblem(find) ?? [], (entry && outputProblem(env, entry)) ?? []].flat();
}

const byName = ({ name }: Values): Json | undefined => name;

export const whatIsFound = ({ kind, uuid, name, text: words }: Values): string =>
  JSON.stringify([kind, uuid || name, words]);

/** Gives each its own id, which is that of its like among the `old` where it has none. */
export function withIds(
  list: Values[],
  old: Values[],
  likeness: (entry: Values) => Json | undefined,
  newId: () => string,
  taken = new Set<Json>(),
): Values[] {
  const olds = groupedBy(old, likeness);
  return list.map((entry) => {
    const wanted = entry.id ?? olds.get(likeness(entry))?.find(({ id = null }) => !taken.has(id))?.id;
    const id = wanted && !taken.has(wanted) ? wanted : newId();
    taken.add(id);
    return { ...entry, id };
  });
}

/** Ids for something that is only being checked. */
export function trialIds(): () => string {
  let count = 0;
  return () => {
    count += 1;
    return `trial${count}`;
  };
}

function plainCount({ count, ...find }: Values): Values {
  if (typeof count !== "string" && typeof count !== "number") return find;
  return { ...find, count: singleSpaced(String(count)).toLowerCase().replace("−", "-") };
}

export function checkedSource(env: Env, raw: Values, old: Source | undefined, newId: () => string): Source {
  const finds = withIds(listAt(raw, "finds").map(plainCount), (old?.finds ?? []) as Values[], whatIsFound, newId);
  const source = parsed(Source, { ...raw, id: raw.id ?? newId(), finds });
  const problems = source.finds.flatMap((find) => findProblems(env, find));
  if (weightOf(source.finds) > MOST_WEIGHT) problems.push(problemAt(["weight"]));
  if (problems.length) throw new Refused(problems);
  return source;
}

function rulesProblems({ rules }: Place): Text[] {
  return Object.entries(rules).flatMap(([id, values]) => {
    const ruleset = findRuleset(id);
    if (!ruleset) return [];
    const fields = placeFields(ruleset);
    const unknown = Object.keys(values).filter((name) => !fields.some((field) => field.name === name));
    return [
      ...unknown.map((name) => text("workshop.noSuchField", { name: clipped(name), ruleset: ruleset.name })),
      ...fields.flatMap((field) => valueProblems(field, fields, values)),
    ];
  });
}

/** The place that some changes are to: the one with their id, else with their name. */
export function placeMeant(env: Env, { id, name }: Values): Place | undefined {
  const isNamed = (place: Place): boolean => typeof name === "string" && foldName(place.name) === foldName(name);
  return (typeof id === "string" ? findPlace(env, id) : undefined) ?? placesOf(env).find(isNamed);
}

/** The place with the changes made. What they leave out stays as it is. */
export function checkedPlace(env: Env, changes: Values, newId: () => string): Place {
  if (hasMoreKeysThan(changes.rules, MOST_RULES, 1)) throw new Refused([problemAt(["rules"])]);
  const old = placeMeant(env, changes);
  const raw: Values = { ...(old as Values | undefined), ...changes, id: old?.id ?? newId() };
  const others = placesOf(env).filter(({ id }) => id !== raw.id);
  // Two sources with one id would share their uses.
  const taken = new Set<Json>(others.flatMap(({ sources }) => sources.map(({ id }) => id)));
  const sources = withIds(listAt(raw, "sources"), (old?.sources ?? []) as Values[], byName, newId, taken).map(
    (source) =>
      checkedSource(
        env,
        source,
        old?.sources.find(({ id }) => id === source.id),
        newId,
      ),
  );
  const artisans = withIds(listAt(raw, "artisans"), (old?.artisans ?? []) as Values[], byName, newId);
  const merchants = [...new Map(listAt(raw, "merchants").map((merchant) => [merchant.actor, merchant])).values()];
  const place = parsed(Place, { ...raw, sources, artisans, merchants });

  if (others.length >= MOST_PLACES) refuse("places.tooMany", { limit: MOST_PLACES });
  const namesake = others.find(({ name }) => foldName(name) === foldName(place.name));
  if (namesake) refuse("places.nameTaken", { name: namesake.name });
  const rival = place.scene && others.find(({ scene }) => scene?.id === place.scene?.id);
  if (rival) refuse("places.sceneTaken", { name: rival.name });
  if (rulesProblems(place).length) throw new Refused(rulesProblems(place));
  return place;
}
