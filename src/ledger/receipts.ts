import * as v from "valibot";
import { readShelf, type Entries } from "./shelf";
import { AnyJson, Id, readStored, toStored, Words } from "./stored";
import type { Reader } from "./store";

/** How many orders each actor remembers having carried out. */
const RECEIPTS_KEPT = 50;

export const Answer = v.union([v.object({ reasons: v.array(Words) }), v.object({ result: AnyJson })]);
export type Answer = v.InferOutput<typeof Answer>;

const Receipts = v.object({ list: v.array(v.tuple([Id, Answer])) });

function receipts(reader: Reader, place: string): [string, Answer][] {
  const raw = new Map(readShelf(reader, place, "receipts")).get("latest");
  return readStored("receipts", Receipts, raw).value?.list ?? [];
}

export function receiptFor(reader: Reader, place: string, id: string): Answer | undefined {
  return receipts(reader, place).find(([known]) => known === id)?.[1];
}

export function withReceipt(reader: Reader, place: string, id: string, answer: Answer): Entries {
  const list = [...receipts(reader, place).filter(([known]) => known !== id), [id, answer]];
  return { "receipts.latest": toStored({ list: list.slice(-RECEIPTS_KEPT) }) };
}
