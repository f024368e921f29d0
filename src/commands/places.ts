import * as v from "valibot";
import { same, type Json, type Values } from "../core/json";
import { refuse } from "../core/refusal";
import { AnyValues, Id, Short } from "../core/schemas";
import { text } from "../core/text";
import { postToAll } from "../domain/cards/post";
import { checkedSource } from "../domain/places/checking";
import { harvestRules, isMarked } from "../domain/places/creatures";
import { itemMaker } from "../domain/places/item-maker";
import { addStarterPlaces, ruleFinder, saveHarvestRules, savePlaceChanges, withItems } from "../domain/places/saving";
import { refill } from "../domain/places/uses";
import { findPlace, moveParty, placeHere } from "../domain/settings/places";
import { isPartyMember } from "../domain/users/users";
import type { Done } from "../model/ports/context";
import { actorOf, type Env } from "../model/ports/env";
import type { Place } from "../model/records/place";
import { harvestRecord, type Source } from "../model/records/source";
import { command } from "./command";

function placeWith(env: Env, id: string): Place {
  return findPlace(env, id) ?? refuse("places.noPlace");
}

const saved = (result: Json = null): Done => ({ summary: text("places.saved"), result, undoable: false });

/** Changes the place with that id or name, or else makes a new one. With an id that is gone, it makes none. */
export const savePlace = command("world", AnyValues, (context, _world, changes) => {
  if (changes.id !== undefined) placeWith(context, String(changes.id));
  return saved(savePlaceChanges(context, changes).id);
});

export const deletePlace = command("world", v.object({ place: Id }), (context, _world, input) => {
  const { id, name, sources } = placeWith(context, input.place);
  if (id === placeHere(context).id) refuse("places.partyIsThere", { name });
  context.world.setEntry("places", id, null);
  for (const source of sources) refill(context, source.id);
  return saved();
});

export const goTo = command("world", v.object({ place: Short }), (context, _world, input) => {
  const { id, name } = placeWith(context, input.place);
  if (id === placeHere(context).id) return null;
  moveParty(context, id);
  const title = text("places.arrived", { name });
  postToAll(context, { title, lines: [] });
  return { summary: title, undoable: false };
});

/** `before` is the source as the editor found it, so that a later save is never written over. Null deletes it. */
const SourceEdit = { source: v.nullable(AnyValues), before: v.nullable(AnyValues) };

function mustBeAsFound(found: Source | null | undefined, before: Values | null): void {
  if (!same(found, before)) refuse("places.stale");
}

export const saveSource = command(
  "world",
  v.object({ place: Id, ...SourceEdit }),
  (context, _world, { place: id, source, before }) => {
    const all = placeWith(context, id).sources as Values[];
    const index = all.findIndex((other) => other.id === before?.id);
    mustBeAsFound(all[index] as Source | undefined, before);
    const edited = source ? [{ ...source, id: before?.id ?? context.dice.newId() }] : [];
    savePlaceChanges(context, { id, sources: index < 0 ? [...all, ...edited] : all.toSpliced(index, 1, ...edited) });
    if (!source && before) refill(context, String(before.id));
    return saved();
  },
);

export const saveHarvest = command("world", v.object(SourceEdit), async (context, _world, { source, before }) => {
  const old = harvestRules(context).find(({ id }) => id === before?.id);
  mustBeAsFound(old, before);
  const namesake = source && ruleFinder(context)({ name: source.name ?? null });
  if (namesake && namesake.id !== old?.id) refuse("places.nameTaken", { name: namesake.name });
  if (source) await saveHarvestRules(context, [{ ...source, id: old?.id ?? null }]);
  else if (old) context.world.setEntry("harvestRules", old.id, null);
  return saved();
});

/** Sets a creature's own finds, or whether it is marked. What is left out stays. */
export const setHarvest = command(
  "gm",
  v.object({ source: v.optional(v.nullable(AnyValues)), marked: v.optional(v.boolean()) }),
  (context, uuid, input) => {
    const actor = actorOf(context, uuid);
    if (isPartyMember(context, uuid)) refuse("places.playersOwn", { name: actor.name });
    const old = harvestRecord.read(actor);
    const { newId } = context.dice;
    const given =
      input.source &&
      checkedSource(context, { ...input.source, id: old.source?.id ?? newId() }, old.source ?? undefined, newId);
    const marked = (input.marked ?? isMarked(actor)) ? uuid : "";
    harvestRecord.write(context, uuid, {
      source: given === undefined ? old.source : given && withItems(context, given, itemMaker(context)),
      marked,
    });
    return saved();
  },
);

/** Gives a source all its uses back, or lets a creature be harvested again. */
export const refillSource = command("world", v.object({ source: Short }), (context, _world, { source }) => {
  refill(context, source);
  return saved();
});

/** `sample` is a character, whose sheet shows which skills the game system has. */
export const addPlaces = command(
  "world",
  v.object({ sample: v.optional(Short, "") }),
  async (context, _world, { sample }) => saved(await addStarterPlaces(context, context.world.actor(sample))),
);
