import type { Values } from "../../core/json";
import { text } from "../../core/text";
import { pathWarning, type MappedPath } from "../../domain/settings/path-warning";
import type { FieldProblem } from "../../rules/contract/field";
import { unwrapped } from "./fields";
import { listingOf } from "./price";
import { coinOfItem, purseFields } from "./purse";
import { ITEM_PATHS, readSetup, sumTerms, type Setup } from "./setup";
import { allItems, worldActors, worldItems } from "./world";

const WRITTEN = ["quantity", "weight", "health"];

function plainPath(field: string, path: string, on: MappedPath["on"]): MappedPath {
  return { field, path, on, written: WRITTEN.includes(field), resolve: (source) => [unwrapped(source, path)] };
}

function itemPaths(setup: Setup): MappedPath[] {
  const prices = [...setup.price].map(([coin, path]): MappedPath => {
    const alone = { ...setup, price: new Map([[coin, path]]) };
    const resolve = (source: object) => listingOf(source, alone).fields.map((field) => field.path);
    return { field: "price", path, on: "item", written: true, resolve };
  });
  const others = ITEM_PATHS.flatMap((name) => (setup.paths[name] ? plainPath(name, setup.paths[name], "item") : []));
  return [...prices, ...others];
}

function actorPaths({ purse, paths, currency }: Setup): MappedPath[] {
  const purses = [...purse].map(([coin, path]): MappedPath => {
    const resolve = (source: object) => purseFields(source, coin, path, currency).map((field) => field.path);
    return { field: "purse", path, on: "actor", written: true, resolve };
  });
  return paths.health ? [...purses, plainPath("health", paths.health, "actor")] : purses;
}

/** Holds a configuration against the world's items and actors. */
export function configWarnings(values: Values): FieldProblem[] {
  const setup = readSetup(values);
  const items = allItems();
  const actors = worldActors().map(({ _source }) => _source);
  // A skill is read after the system has worked it out.
  const prepared = worldActors().map(({ _source, system }) => ({ ..._source, system }));
  const inWorld = new Set(worldItems().map((item) => coinOfItem(item, setup)));
  return [
    ...itemPaths(setup).flatMap((path) => pathWarning(path, items)),
    ...actorPaths(setup).flatMap((path) => pathWarning(path, actors)),
    ...setup.skills
      .flatMap(([, sum]) => sumTerms(sum))
      .flatMap((path) => pathWarning(plainPath("skills", path, "actor"), prepared)),
    ...[...setup.coinItems]
      .filter(([coin]) => !inWorld.has(coin))
      .map(([, name]) => ({ ...text("systems.problems.noCoinItem", { name }), field: "coinItems" })),
  ];
}
