import * as v from "valibot";
import { isRecord, type Json, type Values } from "./json";
import type { Text } from "./text";

export const Id = v.pipe(v.string(), v.regex(/^[A-Za-z0-9]{1,40}$/));
export const AnyJson = v.custom<Json>((value) => value !== undefined);
export const AnyValues = v.custom<Values>(isRecord);
export const Words = v.custom<Text>((words) => isRecord(words) && typeof words.key === "string");
export const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
export const Amount = v.pipe(v.number(), v.finite(), v.minValue(0));

export const Flag = v.optional(v.boolean(), false);
export const Short = v.pipe(v.string(), v.maxLength(300));

/** A list whose length is checked before any of its entries is, since checking a huge one would take all the memory. */
export function listOf<Entry extends v.GenericSchema>(
  entry: Entry,
  most: number,
  least = 0,
): v.GenericSchema<v.InferInput<Entry>[], v.InferOutput<Entry>[]> {
  const list = v.custom<v.InferInput<Entry>[]>(Array.isArray);
  return v.lazy((input) =>
    Array.isArray(input) && (input.length > most || input.length < least)
      ? v.pipe(list, v.minLength(least), v.maxLength(most))
      : v.array(entry),
  );
}

export function wholeFrom(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}
