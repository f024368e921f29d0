import { shownInput } from "../../commands/dispatch/input";
import { isRecord, type Json, type Values } from "../../core/json";
import { refuse } from "../../core/refusal";
import { uuidOf } from "../../core/uuids";
import { knownActivities } from "../../domain/activities/activities";
import { optionFor } from "../../domain/blueprints/options";
import { loadedItem } from "../../domain/items/identity";
import { knownPlaces } from "../../domain/settings/places";
import type { Viewer } from "../../domain/users/secret";
import type { ActivityInfo, ResultInfo } from "../../model/ports/api-info";
import type { Env } from "../../model/ports/env";
import { MOST_RESULTS, StoredActivity } from "../../model/records/activity";
import { RESULT_LISTS, type ActivityResult } from "../../rules/contract/activity";
import { isFixedCount } from "../../rules/kit/count";
import { plainValues, type Given } from "./place-input";

type Document = Parameters<typeof uuidOf>[0];

function resultInfo(result: ActivityResult): ResultInfo[] {
  switch (result.kind) {
    case "coins":
      return [{ coins: isFixedCount(result.amount) ? Number(result.amount) : result.amount, perDay: result.perDay }];
    case "item":
      return [{ item: result.uuid, count: result.count }];
    case "table":
      return [{ table: result.uuid }];
    case "note":
      return [{ note: result.text, forGM: result.forGM }];
    default:
      return result.kind === "oneOf" ? [{ oneOf: result.texts }] : [];
  }
}

/** Only a GM is given their results. */
export function activityInfos(env: Env, user: Viewer): ActivityInfo[] {
  const known = knownPlaces(env, user).map(({ id }) => id);
  return knownActivities(env, user).map((activity) => {
    const { id, name, img, description, days, cost, costPerDay, skill, dc, approval, hidden } = activity;
    const results = user.isGM ? RESULT_LISTS.map((list) => [list, activity[list].flatMap(resultInfo)]) : [];
    const places = activity.places.filter((place) => known.includes(place));
    return {
      id,
      name,
      img,
      description,
      days,
      cost,
      costPerDay,
      skill,
      dc,
      approval,
      hidden,
      places,
      ...Object.fromEntries(results),
    };
  });
}

async function resultOf(env: Env, given: Given): Promise<Values> {
  const { coins, item, table, note, oneOf } = given;
  const rest = plainValues(given, ["perDay", "count", "forGM"]);
  if (coins !== undefined) return { ...rest, kind: "coins", amount: String(coins) };
  if (note !== undefined) return { ...rest, kind: "note", text: note as Json };
  if (oneOf !== undefined) return { kind: "oneOf", texts: oneOf as Json };
  if (!item && !table) refuse("activity.invalid.results", { limit: MOST_RESULTS });
  const uuid = uuidOf((item ?? table) as Document);
  const found = item ? await loadedItem(env, uuid) : await env.world.table(uuid);
  if (!found) refuse(item ? "activity.invalid.item" : "activity.invalid.table", { typed: shownInput(uuid) });
  return "source" in found
    ? { ...rest, kind: "item", ...optionFor(env, found) }
    : { kind: "table", uuid, name: found.name };
}

/** An activity as a macro gives it, turned into what the command takes. */
export async function activityChanges(env: Env, activity: unknown): Promise<Values> {
  const given: Given = isRecord(activity) ? activity : {};
  const own = Object.keys(StoredActivity.entries).filter((name) => !RESULT_LISTS.some((list) => list === name));
  const values = plainValues(given, own);
  for (const list of RESULT_LISTS) {
    const results = given[list] ?? [];
    if (!Array.isArray(results) || results.length > MOST_RESULTS || !results.every(isRecord))
      refuse("activity.invalid.results", { limit: MOST_RESULTS });
    values[list] = await Promise.all(results.map((result) => resultOf(env, result)));
  }
  return values;
}
