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
