import { groupedBy } from "../../../core/groups";
import type { Values } from "../../../core/json";
import { text, type Text } from "../../../core/text";
import type { Field } from "../../../rules/contract/field";
import { readFields } from "../../../rules/contract/values";
import { GATHERED } from "../../items/blueprint-for";
import { countProblem } from "../../places/checking";
import { itemFind } from "../../places/tables";
import { clipped, readTyped, singleSpaced } from "../../typing/fields";
import { foldTypedName } from "../../typing/names";
import { skillMeant, type ImportFile, type ReadContext } from "./reader";
import type { SheetRow } from "./sheet";

// A spreadsheet of what monsters drop: one row for each part of each creature.

/** How long a harvest takes where another's data does not say. */
export const HARVEST_MINUTES = 30;

const DC: Field = {
  name: "dc",
  label: text("rules.check.dc.label"),
  type: "integer",
  initial: null,
  min: 1,
  max: 1000,
};
const PRICE: Field = { name: "price", label: text("rules.field.price.label"), type: "money", initial: null };

interface Drop {
  line: number;
  name: string;
  creature: string;
  skill: string;
  find: Values;
  item: ImportFile["items"][number];
  problems: Text[];
}

function dropOf(context: ReadContext, { cells, line }: SheetRow, columns: (string | undefined)[]): Drop {
  const cell = (name: string): string => singleSpaced(cells[columns.indexOf(name)] ?? "");
  const [name, creature] = [clipped(cell("name"), 99), clipped(cell("creature"), 99)];
  const [dc, price] = [DC, PRICE].map((field) => readTyped(field, cell(field.name), context.locale));
  const count =
    cell("count")
      .toLowerCase()
      .replace(/^[x×] ?/, "") || "1";
  const entry = context.named(name);
  const problems = [
    name && creature ? [] : text("exchange.noName"),
    dc?.problem ?? readFields([DC], { dc: dc?.value }).problems,
    price?.problem ?? [],
    countProblem({ kind: "item", count }) ?? [],
    entry || !name || context.creates ? [] : text("exchange.noItem", { name }),
  ].flat();
  const find = { ...(entry ? itemFind(entry) : { kind: "item", uuid: "", name }), count, dc: dc?.value ?? null };
  const about = { description: cell("description") || undefined, img: cell("img") || undefined };
  const item = { name, price: Number(price?.value ?? 0), ...about, tags: [GATHERED], ifNeeded: true };
  return { line, name, creature, skill: cell("skill"), find, item, problems };
}

/** A creature has one check, so its parts take the skill of the first. */
export function readDrops(
  context: ReadContext,
  body: SheetRow[],
  columns: (string | undefined)[],
): Partial<ImportFile> {
  const drops = body.map((row) => dropOf(context, row, columns));
  const sound = drops.filter(({ problems }) => !problems.length);
  const notes: Text[] = [];
  const harvestRules = [...groupedBy(sound, ({ creature }) => foldTypedName(creature)).values()].map((parts) => {
    const name = parts[0]?.creature ?? "";
    const [skill, other] = new Set(parts.flatMap((part) => (part.skill ? skillMeant(context, part.skill) : [])));
    if (skill && other) notes.push(text("exchange.oneSkill", { name, skill }));
    return {
      name,
      creatures: [name],
      mode: "every",
      minutes: HARVEST_MINUTES,
      skill: skill ?? null,
      finds: parts.map(({ find }) => find),
    };
  });
  const bad = drops
    .filter(({ problems }) => problems.length)
    .map(({ line, name, problems }) => ({ line, name, problems }));
  return { harvestRules, bad, notes, items: sound.map(({ item }) => item) };
}
