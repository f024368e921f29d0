import { stringAt } from "../../core/paths";
import type { RecordKind } from "../../core/records";
import { text, type Text, type Value } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { SettingName } from "../../model/ports/world";
import { placeRecord, type Place } from "../../model/records/place";
import { allProjects } from "../../model/records/project-list";
import { harvestRuleRecord, type Find, type Source } from "../../model/records/source";
import { kindOfWork } from "../../model/work/kind";
import { entryAt, keysOf } from "../settings/entries";
import { placesOf, storedPlace } from "../settings/places";
import { harvestRules } from "./creatures";
import { isGone, isNew } from "./finds";

// What places point at and is no longer there. The GM is told, and all else goes on.

export function sourceFaults(env: Env, { name, finds, table, tool }: Source): Text[] {
  const lostFinds = finds.filter((find) => !isNew(find) && isGone(env, find));
  const nameOfFind = (find: Find): Value => (find.kind === "item" ? find.name : text("supplies.materials"));
  const lostTool = tool && "uuid" in tool && !env.world.peek(tool.uuid) ? [tool] : [];
  return [
    ...lostFinds.map((find) => text("places.gone.find", { source: name, name: nameOfFind(find) })),
    ...lostTool.map((lost) => text("places.gone.tool", { source: name, name: lost.name })),
    ...(table && !env.world.hasTable(table.uuid)
      ? [text("places.gone.table", { source: name, name: table.name })]
      : []),
  ];
}

export function placeFaults(env: Env, { name: place, scene, sources, merchants, artisans }: Place): Text[] {
  const { world } = env;
  const isSceneGone = scene && !world.scenes().some(({ id }) => id === scene.id);
  return [
    ...(isSceneGone ? [text("places.gone.scene", { place, name: scene.name })] : []),
    ...merchants
      .filter(({ actor }) => !world.actor(actor))
      .map(({ name }) => text("places.gone.merchant", { place, name })),
    ...artisans
      .filter(({ actor }) => actor && !world.actor(actor))
      .map(({ name }) => text("places.gone.artisan", { place, name })),
    ...sources.flatMap((source) => sourceFaults(env, source)),
  ];
}

export function damaged({ world }: Env, name: SettingName, kind: RecordKind<object>): Text[] {
  return keysOf(world, name).flatMap((key) => {
    const raw = entryAt(world, name, key);
    const { fault } = kind.read(raw);
    return fault ? text(`stored.${fault}`, { what: stringAt(raw, "name") ?? key }) : [];
  });
}

export function faultsOfPlaces(env: Env): Text[] {
  const [places, rules] = [placesOf(env), harvestRules(env)];
  const isAllRead = keysOf(env.world, "places").every((id) => storedPlace(env, id));
  return [
    ...(isAllRead ? [] : damaged(env, "places", placeRecord)),
    ...(rules.length === keysOf(env.world, "harvestRules").length
      ? []
      : damaged(env, "harvestRules", harvestRuleRecord)),
    ...places.flatMap((place) => placeFaults(env, place)),
    ...rules.flatMap((rule) => sourceFaults(env, rule)),
    ...allProjects(env).flatMap(({ project }) => kindOfWork(project).faults(env, project)),
  ];
}
