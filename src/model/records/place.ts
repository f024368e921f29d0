import * as v from "valibot";
import { recordKind } from "../../core/records";
import { AnyValues, Flag, Id, listOf, Short } from "../../core/schemas";
import { Name, Source } from "./source";

export const MOST_PLACES = 200;
export const MOST_SOURCES = 50;
export const MOST_TRADERS = 20;

/** The percentage that is added to a price. */
const Markup = v.optional(v.pipe(v.number(), v.integer(), v.minValue(-50), v.maxValue(10_000)), 0);

/** An actor who sells from its inventory. Its name serves once it is gone. */
export const Merchant = v.object({ actor: Short, name: Short, markup: Markup, endless: Flag });

/** `actor` only gives it a face: nothing of that actor's is used. */
export const Artisan = v.object({ id: Id, name: Name, actor: v.optional(Short), markup: Markup, house: Flag });

export const Place = v.object({
  id: Id,
  name: Name,
  /** Players know of it only while the party is there. */
  hidden: Flag,
  /** Activating this scene brings the party here. */
  scene: v.optional(v.nullable(v.object({ id: Id, name: Short })), null),
  /** By ruleset, those of its settings that describe a place and differ from the default. */
  rules: v.optional(v.record(Short, AnyValues), {}),
  sources: v.optional(listOf(Source, MOST_SOURCES), []),
  merchants: v.optional(listOf(Merchant, MOST_TRADERS), []),
  artisans: v.optional(listOf(Artisan, MOST_TRADERS), []),
});

export type Merchant = v.InferOutput<typeof Merchant>;
export type Artisan = v.InferOutput<typeof Artisan>;
export type Place = v.InferOutput<typeof Place>;

export const placeRecord = recordKind(Place);
