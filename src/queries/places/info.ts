import { text } from "../../core/text";
import { entryNamed, isSecretEntry } from "../../domain/items/known-items";
import { plainName } from "../../domain/items/marks";
import { hasSecrets, knownFinds } from "../../domain/places/finds";
import { usesLeft } from "../../domain/places/uses";
import { merchantsOf } from "../../domain/places/wares";
import { knownPlaces, placeHere } from "../../domain/settings/places";
import { readBy, type Viewer } from "../../domain/users/secret";
import type { FindInfo, PlaceInfo, SourceInfo } from "../../model/ports/api-info";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Place } from "../../model/records/place";
import type { Find, Source } from "../../model/records/source";

function findInfo(env: Env, user: Viewer, find: Find, entry: ItemData | undefined, knowsWeights: boolean): FindInfo {
  const common = { id: find.id, ...(knowsWeights && { weight: find.weight, ...(find.dc && { dc: find.dc }) }) };
  if (find.kind === "nothing") return { ...common, nothing: true };
  if (find.kind === "hazard")
    return { ...common, hazard: user.isGM ? find.text : env.world.say(text("gather.hazard")) };
  const count = /^\d+$/.test(find.count) ? Number(find.count) : find.count;
  if (find.kind === "materials") return { ...common, count, materials: find.material ?? true };
  if (!entry || user.isGM) return { ...common, count, item: find.uuid, name: entry ? plainName(entry) : find.name };
  const name = env.world.say(readBy(text("plain", { text: entryNamed(env, entry) }), user));
  return { ...common, count, name, ...(name === plainName(entry) && { item: find.uuid }) };
}

function toolInfo(env: Env, user: Viewer, { tool }: Source): string | null {
  if (!tool || "tag" in tool) return tool && `#${tool.tag}`;
  const entry = env.world.peek(tool.uuid);
  return user.isGM || !entry || !isSecretEntry(env, entry) ? tool.uuid : "";
}

function sourceInfo(env: Env, user: Viewer, place: Place, source: Source): SourceInfo {
  const { id, name, minutes, skill, dc, uses, renewDays, secret } = source;
  const located = { source, place, lore: id };
  const known = knownFinds(env, user, located);
  const knowsWeights = user.isGM || !hasSecrets(env, located);
  const finds = source.finds.flatMap((find) => {
    const row = known.find((drawable) => drawable.find === find);
    return row || user.isGM ? findInfo(env, user, find, row?.entry, knowsWeights) : [];
  });
  return {
    ...{ id, name, minutes, skill, uses, renewDays, secret, finds },
    ...((knowsWeights || known.length > 0) && { dc }),
    mode: source.mode ?? "draw",
    ...(user.isGM && source.table && { table: source.table.uuid }),
    tool: toolInfo(env, user, source),
    usesLeft: uses === null ? null : usesLeft(env, source),
  };
}

function placeInfo(env: Env, user: Viewer, place: Place): PlaceInfo {
  const { id, name, hidden, rules, artisans } = structuredClone(place);
  const merchants = user.isGM ? place.merchants : merchantsOf(env, place);
  return {
    ...{ id, name, hidden, rules, artisans },
    here: id === placeHere(env).id,
    scene: (user.isGM && place.scene?.id) || null,
    merchants: merchants.map(({ actor, name: called, markup, endless }) => ({ actor, name: called, markup, endless })),
    sources: place.sources.map((source) => sourceInfo(env, user, place, source)),
  };
}

export function placeInfos(env: Env, user: Viewer): PlaceInfo[] {
  return knownPlaces(env, user).map((place) => placeInfo(env, user, place));
}
