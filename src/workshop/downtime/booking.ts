import * as v from "valibot";
import { Count, Id } from "../../ledger/stored";

/** From one tick of the granted time to another. */
export const Span = v.tuple([Count, Count]);
export type Span = v.InferOutput<typeof Span>;

/** Time set aside for some people's work. */
export const Booking = v.object({ grant: Id, actors: v.array(v.string()), spans: v.array(Span) });
export type Booking = v.InferOutput<typeof Booking>;
