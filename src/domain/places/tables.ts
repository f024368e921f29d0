import { decodeHTMLStrict } from "entities/decode";
import type { Values } from "../../core/json";
import { range, roundDown, roundUp } from "../../core/numbers";
import { refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData, TableData } from "../../model/ports/world";
import { MOST_FINDS, MOST_WEIGHT } from "../../model/records/source";
import { spreadOf, type Spread } from "../../rules/kit/dice";
import { outputProblem } from "../blueprints/options";
import { plainName } from "../items/marks";
import { clipped, singleSpaced } from "../typing/fields";
import { worldItemsNamed } from "../typing/names";

// A roll table's results as a source's finds, each weighted by the chance that the table's formula lands on it.

const MOST_NESTED_TABLES = 5;

/** A find before it has an id, with its chance in place of a weight. */
interface TableRow {
  find: Values;
  chance: number;
}

interface Reader {
  env: Env;
  /** Whether the item can be a find. A row for any other is only text. */
  accepts(item: ItemData): boolean;
  notes: Text[];
}

export interface TableReading {
  table: { uuid: string; name: string };
  /** Without ids. */
  finds: Values[];
  notes: Text[];
}

const LINK = /@UUID\[([^\]]+)\](?:\{([^}]*)\})?/g;
/** "2", "1d4 + 1", "2 x" or "[[/r 1d4]]", before a name or a link. */
const LEADING_COUNT = /^(?:\[\[(?:\/\w+ )?)?(\d*d?\d+(?: ?[+-] ?\d+)?)(?:\]\])?(?: ?[x×])? (.+)$/i;

function wordsOf({ name, description }: TableData["results"][number]): string {
  const plain = singleSpaced(decodeHTMLStrict(description.slice(0, 2000).replace(/<[^>]*>/g, " ")));
  return [name, plain].filter(Boolean).join(": ");
}

function itemFind(item: ItemData, count = "1"): Values {
  return { kind: "item", uuid: item.uuid, name: plainName(item), type: item.source.type, count };
}

/** Text that only names or links an item is a find of it. Any other is for the GM to read out. */
async function findInText({ env, accepts }: Reader, words: string): Promise<Values> {
  if (!words) return { kind: "nothing" };
  const [, count, rest = words] = LEADING_COUNT.exec(words) ?? [];
  const [link] = [...rest.matchAll(LINK)];

  const item =
    link?.[0] === rest.replace(/\.$/, "") ? await env.world.item(link[1] ?? "") : worldItemsNamed(env, rest)[0];
  if (item && accepts(item)) return itemFind(item, count);
  return {
    kind: "hazard",
    text: clipped(
      words.replace(LINK, (_, uuid: string, label?: string) => label ?? uuid),
      999,
    ),
  };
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
  const { env, accepts, notes } = reader;
  const { document, name } = result;
  if (!document) return [{ find: await findInText(reader, wordsOf(result)), chance: 1 }];
  const inner = await env.world.table(document);
  if (inner) return rowsOfTable(reader, inner, path);
  const item = await env.world.item(document);
  if (item && accepts(item)) return [{ find: itemFind(item), chance: 1 }];
  if (!item && /\b(Item|RollTable)\./.test(document)) notes.push(text("places.table.gone", { name: name || document }));
  return [{ find: { kind: "hazard", text: clipped(wordsOf(result) || document, 999) }, chance: 1 }];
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
    if (merged(rows).length > MOST_FINDS) refuse("places.invalid.finds", { limit: MOST_FINDS });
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

export async function readFinds(
  env: Env,
  uuid: string,
  accepts = (item: ItemData) => !outputProblem(env, item),
): Promise<TableReading> {
  const table = (await env.world.table(uuid)) ?? refuse("places.table.missing");
  if (!table.results.length) refuse("places.table.empty", { name: table.name });
  const notes: Text[] = [];
  const rows = await rowsOfTable({ env, accepts, notes }, table, []);
  const scale = exactScale(rows);
  if (!scale) notes.push(text("places.table.rounded"));
  const weightOf = ({ chance }: TableRow): number =>
    Math.max(1, Math.round(chance * (scale ?? MOST_WEIGHT - MOST_FINDS)));
  return {
    table: { uuid, name: table.name },
    finds: rows.map((row) => ({ ...row.find, weight: weightOf(row) })),
    notes,
  };
}
