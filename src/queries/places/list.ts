import type { Json } from "../../core/json";
import { refuse } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import { placeMeant } from "../../domain/places/checking";
import { harvestRules } from "../../domain/places/creatures";
import { faultsOfPlaces } from "../../domain/places/faults";
import { drawablesOf, findName } from "../../domain/places/finds";
import type { SourceHome } from "../../domain/places/sources";
import { starterHarvest, starterPlaces } from "../../domain/places/starters";
import { placeHere, placesOf } from "../../domain/settings/places";
import { clipped } from "../../domain/typing/fields";
import { loosely } from "../../domain/typing/loosely";
import type { Viewer } from "../../domain/users/secret";
import type { Env } from "../../model/ports/env";
import type { Place } from "../../model/records/place";
import type { Source } from "../../model/records/source";
import { sourceDetail } from "../gather/sources";
import { button, commandButton, present, type Button, type CommandArgs } from "../kit/buttons";
import type { Control } from "../kit/form";
import type { Chip, Row } from "../kit/widgets";

const RULES_SHOWN = 50;

export interface PlacesView {
  faults: Text[];
  places: Row[];
  search?: Control;
  rules: Row[];
  rest?: Text;
  addRule: Button[];
  buttons: Button[];
}

function summaryOf({ sources, merchants, artisans }: Place): Value {
  const counts = Object.entries({ sources, merchants, artisans }).filter(([, list]) => list.length);
  return counts.length
    ? { list: counts.map(([name, list]) => text(`places.count.${name}`, { count: list.length })) }
    : text("places.onlyMarket");
}

function placeRow(env: Env, place: Place): Row {
  const { id, name, hidden, scene } = place;
  const isHere = id === placeHere(env).id;
  const order = (type: "goTo" | "deletePlace"): CommandArgs<typeof type> => ({
    type,
    actor: null,
    input: { place: id },
  });
  const confirm = text("places.deleteAsk", { name });
  return {
    id,
    name,
    detail: summaryOf(place),
    chips: present<Chip>(
      isHere && { label: text("places.here"), icon: "location-dot", tone: "accent" },
      hidden && { label: text("blueprint.field.hidden.label"), icon: "eye-slash" },
      scene && { label: env.world.scenes().find((found) => found.id === scene.id)?.name ?? scene.name, icon: "map" },
    ),
    buttons: present(
      !isHere && commandButton(text("places.go"), order("goTo"), { icon: "person-walking", about: name }),
      button(text("blueprint.edit"), "editPlace", { id }, { icon: "pen", about: name }),
    ),
    more: present(
      !isHere && commandButton(text("places.delete"), order("deletePlace"), { icon: "trash", about: name, confirm }),
    ),
  };
}

/** A source as its GM sees it listed. */
export function editableSource(env: Env, source: Source, home: SourceHome): Row {
  const { id, name, secret, house } = source;
  const rows = drawablesOf(env, source);
  const names = [
    ...new Set(
      rows.map((row) =>
        env.world.say(text("plain", { text: row.find.kind === "hazard" ? text("gather.hazard") : findName(env, row) })),
      ),
    ),
  ];
  return {
    id,
    name,
    detail: text("craft.effects", { a: sourceDetail(source), b: clipped(names.join(", ")) || text("places.noFinds") }),
    chips: present<Chip>(
      secret && { label: text("places.secret"), icon: "eye-slash" },
      house && { label: text("form.house") },
    ),
    buttons: [button(text("blueprint.edit"), "editSource", home, { icon: "pen", about: name })],
  };
}

export function placesView(env: Env, user: Viewer, search = ""): PlacesView {
  if (!user.isGM) refuse("workshop.gmOnly");
  const hasStarters = starterPlaces(env).length + starterHarvest(env).length > 0;
  const whomOf = ({ kinds, creatures = [] }: Source): string[] => [...creatures, ...kinds];
  const kindsOf = (rule: Source): Value =>
    whomOf(rule).length ? { list: whomOf(rule) } : text("places.harvest.anyKind");
  const all = harvestRules(env);
  const rules = all.filter((rule) => loosely([rule.name, ...whomOf(rule)].join()).includes(loosely(search)));
  const label = text("places.harvest.search");
  return {
    faults: faultsOfPlaces(env).slice(0, RULES_SHOWN),
    places: placesOf(env).map((place) => placeRow(env, place)),
    search: all.length > 10 ? { name: "search", label, placeholder: label, type: "search", value: search } : undefined,
    rest: rules.length > RULES_SHOWN ? text("supplies.more", { count: rules.length - RULES_SHOWN }) : undefined,
    rules: rules
      .slice(0, RULES_SHOWN)
      .map((rule) => ({ ...editableSource(env, rule, { id: rule.id }), status: kindsOf(rule) })),
    addRule: [button(text("places.harvest.add"), "editSource", {}, { icon: "plus" })],
    buttons: present(
      button(text("places.new"), "newPlace", {}, { icon: "plus", look: "primary" }),
      hasStarters && button(text("places.addStarters"), "addStarterPlaces", {}, { icon: "seedling" }),
    ),
  };
}

export function newNameProblems(env: Env, name: Json): Text[] {
  const namesake = placeMeant(env, { name });
  if (namesake) return [text("places.nameTaken", { name: namesake.name })];
  return name ? [] : [text("workshop.needsName")];
}
