import { decodeHTMLStrict } from "entities/decode";
import type { Values } from "../../core/json";
import { range, roundDown, roundUp } from "../../core/numbers";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData, TableData } from "../../model/ports/world";
import { MOST_FINDS, MOST_WEIGHT } from "../../model/records/source";
import type { Field } from "../../rules/contract/field";
import { spreadOf, type Spread } from "../../rules/kit/dice";
import { outputProblem } from "../blueprints/options";
import { plainName } from "../items/marks";
import { foldName } from "../items/names";
import { clipped, singleSpaced } from "../typing/fields";
import { loosely } from "../typing/loosely";
import { itemInText, itemNamer, splitCount, withoutLinks, type ItemNamer } from "./named-in-text";

// A roll table's results as a source's finds, each weighted by the chance that the table's formula lands on it.

const MOST_NESTED_TABLES = 5;

/** A find before it has an id, with its chance in place of a weight. */
interface TableRow {
  find: Values;
  chance: number;
}

export interface TableOptions {
  /** Whether the item can be a find. A row for any other is only text. */
  accepts(item: ItemData): boolean;
  /** To the `questions` of an earlier reading. */
  answers: Values;
  /** What a row that names no item is, until the GM says. */
  usual(words: string): RowKind;
  named: ItemNamer;
}

interface Reader extends TableOptions {
  env: Env;
  notes: Text[];
  questions: Map<string, Field>;
}

const ROW_KINDS = ["event", "item", "nothing"] as const;
type RowKind = (typeof ROW_KINDS)[number];

/** Past so many, the rest of the rows are asked about together. */
const MOST_QUESTIONS = 30;
const NOTHING = /^(nothing|none|empty|nothing (found|here|useful|of value)|no result|)$/;

export interface TableReading {
  table: { uuid: string; name: string };
  /** Without ids. */
  finds: Values[];
  notes: Text[];
  /** One for each row that names no item. */
  questions: Field[];
}

function wordsOf({ name, description }: TableData["results"][number]): string {
  const plain = singleSpaced(decodeHTMLStrict(description.slice(0, 2000).replace(/<[^>]*>/g, " ")));
  return [name, plain].filter(Boolean).join(": ");
}

export function itemFind(item: ItemData, count = "1"): Values {
  return { kind: "item", uuid: item.uuid, name: plainName(item), type: item.source.type, count };
}

function kindOfRow({ questions, answers, usual }: Reader, words: string): RowKind {
  const isOwn = questions.has(`row ${words}`) || questions.size < MOST_QUESTIONS;
  const name = isOwn ? `row ${words}` : "row";
  const label = isOwn ? text("plain", { text: clipped(words) }) : text("places.table.rows.rest");
  const options = ROW_KINDS.map((value) => ({ value, label: text(`places.table.rows.${value}`) }));
  const question = questions.get(name) ?? { name, label, type: "select", initial: usual(words), options };
  questions.set(name, question);
  return ROW_KINDS.find((kind) => kind === (answers[name] ?? question.initial)) ?? "event";
}

/** Text that only names or links an item is a find of it. The GM is asked about any other. */
async function findInText(reader: Reader, result: TableData["results"][number]): Promise<Values> {
  const { env, named, accepts } = reader;
  const words = wordsOf(result);
  const saysNothing = [
    NOTHING.test(foldName(words).replace(/[.!\p{Pd}]/gu, "")),
    loosely(words) === loosely(env.world.say(text("gather.nothing"))),
  ];
  if (saysNothing.includes(true)) return { kind: "nothing" };
  const found =
    (await itemInText(env, named, words)) ?? (result.name ? await itemInText(env, named, result.name) : undefined);
  if (found && accepts(found.item)) return itemFind(found.item, found.count);

  const plain = clipped(withoutLinks(words), 999);
  const kind = kindOfRow(reader, plain);
  const { name, count } = splitCount(result.name || plain);
  if (kind === "item") return { kind, uuid: "", name: clipped(name, 99), count };
  return kind === "nothing" ? { kind } : { kind: "hazard", text: plain };
}

function totalsOfTable({ name, formula, results }: TableData): Spread {
  const highest = Math.max(1, ...results.map(({ high }) => high));
  const [, faces = formula.trim() ? undefined : highest] = /^\s*1?d(\d+)\s*$/i.exec(formula) ?? [];
  // One die is even, however many faces it has.
  if (faces && Number(faces) <= MOST_WEIGHT)
    return new Map(range(Number(faces)).map((face) => [face + 1, 1 / Number(faces)]));
  return spreadOf(formula) ?? refuse("places.table.formula", { name, formula });
}

async function rowsOfResult(
  reader: Reader,
  result: TableData["results"][number],
  path: TableData[],
): Promise<TableRow[]> {
  const { env, accepts, named, notes } = reader;
  const { document, name } = result;
  if (!document) return [{ find: await findInText(reader, result), chance: 1 }];
  const inner = await env.world.table(document);
  if (inner) return rowsOfTable(reader, inner, path);
  const item = (await env.world.item(document)) ?? named(name);
  if (item && accepts(item)) return [{ find: itemFind(item), chance: 1 }];
  if (!item && !/\b(Actor|JournalEntry|Scene|Macro)\./.test(document))
    notes.push(text("places.table.gone", { name: name || document }));
  return [{ find: await findInText(reader, { ...result, name: name || document }), chance: 1 }];
}

async function rowsOfTable(reader: Reader, table: TableData, outer: TableData[]): Promise<TableRow[]> {
  const path = [...outer, table];
  const names = { list: path.map(({ name }) => name) };
  if (outer.some(({ uuid }) => uuid === table.uuid)) refuse("places.table.cycle", { names });
  if (path.length > MOST_NESTED_TABLES) refuse("places.table.tooDeep", { names, limit: MOST_NESTED_TABLES });
  if (table.results.length > MOST_FINDS) refuse("places.invalid.finds", { limit: MOST_FINDS });

  const totals = [...totalsOfTable(table)];
  const hitsAt = (total: number): number =>
    table.results.filter(({ low, high }) => total >= low && total <= high).length;
  const chanceThat = (holds: (total: number) => boolean): number =>
    totals.reduce((sum, [total, chance]) => sum + (holds(total) ? chance : 0), 0);
  const rows: TableRow[] = [{ find: { kind: "nothing" }, chance: chanceThat((total) => !hitsAt(total)) }];
  for (const result of table.results) {
    const chance = chanceThat((total) => total >= result.low && total <= result.high);
    const inner = chance ? await rowsOfResult(reader, result, path) : [];
    rows.push(...inner.map((row) => ({ ...row, chance: row.chance * chance })));
    if (rows.length > MOST_FINDS + 1 && merged(rows).length > MOST_FINDS)
      refuse("places.invalid.finds", { limit: MOST_FINDS });
  }
  if (chanceThat((total) => hitsAt(total) > 1)) reader.notes.push(text("places.table.overlap", { name: table.name }));
  const sum = rows.reduce((total, { chance }) => total + chance, 0);
  return merged(rows).map((row) => ({ ...row, chance: row.chance / sum }));
}

function merged(rows: TableRow[]): TableRow[] {
  const byFind = new Map<string, TableRow>();
  for (const { find, chance } of rows.filter((row) => row.chance > 0)) {
    const key = JSON.stringify(find);
    byFind.set(key, { find, chance: chance + (byFind.get(key)?.chance ?? 0) });
  }
  return [...byFind.values()];
}

/** The smallest total weight at which every row's is whole. */
function exactScale(rows: TableRow[]): number | undefined {
  const isWhole = (weight: number): boolean => roundUp(weight) === roundDown(weight);
  return range(MOST_WEIGHT + 1).find((scale) => scale > 0 && rows.every(({ chance }) => isWhole(chance * scale)));
}

export async function readFinds(env: Env, uuid: string, options?: Partial<TableOptions>): Promise<TableReading> {
  return findsOfTable(env, (await env.world.table(uuid)) ?? refuse("places.table.missing"), options);
}

export async function findsOfTable(
  env: Env,
  table: TableData,
  options: Partial<TableOptions> = {},
): Promise<TableReading> {
  if (!table.results.length) refuse("places.table.empty", { name: table.name });
  const reader: Reader = {
    env,
    accepts: (item) => !outputProblem(env, item),
    answers: {},
    usual: () => "event",
    named: options.named ?? itemNamer(env, await env.world.catalogue()),
    notes: [],
    questions: new Map(),
    ...options,
  };
  const { notes, questions } = reader;
  const rows = await rowsOfTable(reader, table, []);
  const scale = exactScale(rows);
  if (!scale) notes.push(text("places.table.rounded"));
  const weightOf = ({ chance }: TableRow): number =>
    Math.max(1, Math.round(chance * (scale ?? MOST_WEIGHT - MOST_FINDS)));
  return {
    table: { uuid: table.uuid, name: table.name },
    questions: [...questions.values()],
    finds: rows.map((row) => ({ ...row.find, weight: weightOf(row) })),
    notes,
  };
}
