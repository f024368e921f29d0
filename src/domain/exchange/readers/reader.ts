// A reader knows one format, and turns it into what the preview takes.

import type { Values } from "../../../core/json";
import { refuse } from "../../../core/refusal";
import type { Text } from "../../../core/text";
import type { Env } from "../../../model/ports/env";
import type { ItemData } from "../../../model/ports/world";
import type { Field } from "../../../rules/contract/field";
import { MOST_ROWS } from "../../blueprints/saving";
import { skillNamed } from "../../crafters/crafter";
import type { ItemToCreate } from "../../places/item-maker";
import type { ItemNamer } from "../../places/named-in-text";
import type { Locale } from "../../typing/fields";
import { likeliest } from "../../typing/names";
import type { PlacesFile } from "../places-file";
import type { Preview } from "../preview";
import type { Row } from "../rows";

export const MOST_BYTES = 20_000_000;

/** What a GM has brought, before anything is made of it. `name` is blank for text that came from no file. */
export type ImportInput = { name: string } & (
  { text: string } | { sheets: { name: string; cells: string[][] }[] } | { documents: unknown[] } | { starter: true }
);

export interface ReadContext {
  env: Env;
  locale: Locale;
  /** To the `questions` of an earlier reading. */
  answers: Values;
  creates: boolean;
  /** The items of the catalogue and of the game system's equipment. */
  entries: ItemData[];
  named: ItemNamer;
}

export interface ImportFile extends PlacesFile {
  rows: Row[];
  /** What is known of the items that may have to be created. Those that are not `ifNeeded` are created anyway. */
  items: (ItemToCreate & { ifNeeded?: boolean })[];
  /** What could not be converted. */
  bad: Preview["bad"];
  /** About the file as a whole; they do not prevent the import. */
  notes: Text[];
  /** Why none of it can be imported until the GM has answered differently. */
  problems: Text[];
  /** What the GM can decide about how it is read. Each starts at what the reader took. */
  questions: Field[];
}

export function importFile(...parts: Partial<ImportFile>[]): ImportFile {
  const all = <Name extends keyof ImportFile>(name: Name): ImportFile[Name] =>
    parts.flatMap((part): unknown[] => part[name] ?? []) as ImportFile[Name];
  return {
    rows: all("rows"),
    items: all("items"),
    places: all("places"),
    harvestRules: all("harvestRules"),
    activities: all("activities"),
    bad: all("bad"),
    notes: all("notes"),
    problems: all("problems"),
    questions: all("questions"),
  };
}

export function mustNotBeHuge(bytes: number): void {
  if (bytes > MOST_BYTES) refuse("exchange.tooLarge", { megabytes: MOST_BYTES / 1e6 });
}

export function mustFit(count: number): void {
  if (count > MOST_ROWS) refuse("exchange.tooManyRows", { count: MOST_ROWS });
}

/** The item that another world's data points at: by its UUID if that leads anywhere here, else by its name. */
export function itemMeantBy(
  { env, named }: ReadContext,
  { uuid = "", name = "", type = "" }: { uuid?: string; name?: string; type?: string },
): ItemData | undefined {
  const [namesake] = likeliest(env, env.world.namesakes(type, name));
  const linked = env.world.peek(uuid.replace(/^(Compendium\.[^.]+\.[^.]+)\.(\w+)$/, "$1.Item.$2"));
  return (linked?.actor ? undefined : linked) ?? namesake ?? named(name);
}

/** The name that the game system gives a skill, which another module may know by its key. */
export function skillMeant({ env }: ReadContext, typed: string): string {
  return skillNamed(env, typed) ?? typed;
}
