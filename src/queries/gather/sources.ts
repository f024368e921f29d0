import { text, type Value } from "../../core/text";
import { isSecretEntry } from "../../domain/items/known-items";
import { faceOf } from "../../domain/items/marks";
import { today } from "../../domain/places/days";
import { knownFinds, type Drawable } from "../../domain/places/finds";
import { CREATURE_IMG, knownSources, SOURCE_IMG, type Located } from "../../domain/places/sources";
import { starterPlaces } from "../../domain/places/starters";
import { nextUse, usesLeft } from "../../domain/places/uses";
import { knownPlaces, placeHere } from "../../domain/settings/places";
import { knowsOf, nameFor } from "../../domain/users/known-actors";
import type { Viewer } from "../../domain/users/secret";
import type { Env } from "../../model/ports/env";
import type { Source } from "../../model/records/source";
import { button, present } from "../kit/buttons";
import type { Empty, Row } from "../kit/widgets";

export interface SourcesView {
  groups: { id: string; name: Value; rows: Row[] }[];
  empty?: Empty;
}

/** A GM is told which creature it is. */
export function sourceName(env: Env, user: Viewer, { source, creature }: Located): string {
  return (creature && nameFor(env, user, creature)) ?? source.name;
}

/** Undefined for an item that the user is not to know of. */
export function pictureOfFind(env: Env, user: Viewer, { entry }: Drawable): string | undefined {
  return entry && (user.isGM || !isSecretEntry(env, entry)) ? faceOf(env, entry).img : undefined;
}

export function sourcePicture(env: Env, user: Viewer, located: Located): string {
  const { creature } = located;
  if (creature && knowsOf(env, user, creature.uuid)) return creature.img;
  const pictures = knownFinds(env, user, located).map((row) => pictureOfFind(env, user, row));
  return pictures.find(Boolean) ?? (creature ? CREATURE_IMG : SOURCE_IMG);
}

export function usesStatus(env: Env, source: Source): Pick<Row, "status" | "tone"> {
  const left = usesLeft(env, source);
  if (left === Infinity) return {};
  if (left) return { status: text("gather.left", { count: left }) };
  const next = nextUse(env, source);
  const status =
    next === undefined ? text("gather.usedUp") : text("gather.backIn", { count: Math.ceil(next - today(env)) });
  return { status, tone: "bad" };
}

export function sourceDetail({ minutes, skill }: Source): Value {
  return skill ? text("craft.effects", { a: { minutes }, b: skill }) : { minutes };
}

function sourceRow(env: Env, user: Viewer, located: Located, chosen: string | undefined): Row {
  const { id } = located.source;
  const name = sourceName(env, user, located);
  return {
    id,
    img: sourcePicture(env, user, located),
    name,
    detail: sourceDetail(located.source),
    ...(!located.creature && usesStatus(env, located.source)),
    open: button(name, "chooseSource", { source: id }, { pressed: chosen === id }),
  };
}

/** What is at hand, and then what the user knows of other places. */
export function sourcesView(env: Env, user: Viewer, chosen?: string): SourcesView {
  const known = knownSources(env, user);
  const here = placeHere(env);
  const group = (id: string, name: Value, members: Located[]): SourcesView["groups"] =>
    members.length ? [{ id, name, rows: members.map((located) => sourceRow(env, user, located, chosen)) }] : [];
  const at = (id: string): Located[] => known.filter(({ place }) => place?.id === id);
  const fallen = known.filter(({ creature, source }) => creature && usesLeft(env, source));
  const atHand = [...group("fallen", text("gather.fallen"), fallen), ...group(here.id, here.name, at(here.id))];
  const elsewhere = knownPlaces(env, user).flatMap(({ id, name }) =>
    id === here.id ? [] : group(id, text("gather.away", { name }), at(id)),
  );
  const starters =
    user.isGM &&
    starterPlaces(env).length > 0 &&
    button(text("places.addStarters"), "addStarterPlaces", {}, { icon: "seedling" });
  const edit = user.isGM && button(text("places.title"), "openPlaces", {}, { icon: "map-location-dot" });
  const empty = {
    icon: "leaf",
    line: text(user.isGM ? "gather.noneForGM" : "gather.none", { name: here.name }),
    buttons: present(
      user.isGM && button(text("welcome.content"), "addStarterContent", {}, { icon: "leaf" }),
      starters,
      edit,
    ),
  };
  return { groups: [...atHand, ...elsewhere], empty: atHand.length ? undefined : empty };
}
