import * as v from "valibot";
import { cached } from "../core/cache";
import { recordKind } from "../core/records";
import { AnyJson, Count, Id, Words } from "../core/schemas";
import { readSection, type Entries } from "./sections";
import type { Reader } from "./store";

// Each site remembers at least the last 50 orders that it carried out, on a ring of small pages.
const PAGES = 6;
const PAGE_LENGTH = 10;

export const Answer = v.union([v.object({ reasons: v.array(Words) }), v.object({ result: AnyJson })]);
export type Answer = v.InferOutput<typeof Answer>;

/** Format 1 had one page, with no number. */
const Page = v.object({ number: v.optional(Count, 0), list: v.array(v.tuple([Id, Answer])) });
type Page = v.InferOutput<typeof Page>;

const storedPage = recordKind(Page);
const readPage = cached(200, storedPage.read);

/** Oldest first. */
function pagesOf(reader: Reader, site: string): Page[] {
  return readSection(reader, site, "receipts")
    .flatMap(([, raw]) => readPage(raw).value ?? [])
    .sort((a, b) => a.number - b.number);
}

export function answerFor(reader: Reader, site: string, id: string): Answer | undefined {
  return pagesOf(reader, site)
    .flatMap(({ list }) => list)
    .findLast(([known]) => known === id)?.[1];
}

export function withAnswer(reader: Reader, site: string, id: string, answer: Answer): Entries {
  const last = pagesOf(reader, site).at(-1) ?? { number: 0, list: [] };
  const hasRoom = last.number > 0 && last.list.length < PAGE_LENGTH;
  const { number, list } = hasRoom ? last : { number: last.number + 1, list: [] };
  return { [`receipts.${number % PAGES}`]: storedPage.json({ number, list: [...list, [id, answer]] }) };
}
