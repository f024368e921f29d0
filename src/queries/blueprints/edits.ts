import type { Json } from "../../core/json";
import { Refused, type Result } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { addressOf, valuesByAddress } from "../../domain/blueprints/addresses";
import { deletedAt } from "../../domain/blueprints/archive";
import { differences, type Difference } from "../../domain/blueprints/compare";
import { labelProblems, titleOf } from "../../domain/blueprints/labels";
import { blankBlueprint, ownFields, patched, type Patch } from "../../domain/blueprints/patch";
import { storedAt } from "../../domain/blueprints/saving";
import { unmeetable } from "../../domain/blueprints/unmeetable";
import { blueprintAt, keyToEdit, withLiveNames } from "../../domain/items/blueprint-for";
import { loadedItem } from "../../domain/items/identity";
import { hasOnlyHidden } from "../../domain/items/known-items";
import { plainName } from "../../domain/items/marks";
import { drawnOutputs } from "../../domain/places/drawn-outputs";
import { optionsOf } from "../../domain/settings/options";
import { localeOf } from "../../domain/typing/fields";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Blueprint, Option } from "../../model/records/blueprint";
import { entryIn, numberIn } from "../../model/records/blueprint-key";
import type { JobField } from "../../rules/contract/field";
import type { Ruleset } from "../../rules/contract/ruleset";
import { rulesets } from "../../rules/registry";
import { readEdits, type Typed } from "../kit/form";
import { changedLists, LIST_NAMES, listsOf, newRow, optionFromItem, rowsOf, type ListName, type Lists } from "./lists";

/** What goes before the names of the editor's controls, for each group of a patch. */
export const PREFIX = { own: "own-", fields: "job-" };

/** Why the editor cannot simply follow the saved blueprint. While it `blocks`, nothing can be saved. */
export type Conflict =
  | { kind: "damaged"; blocks: true }
  | { kind: "deleted"; blocks: boolean }
  | { kind: "clash"; blocks: true; clashes: Difference[] };

/** A ruleset's job fields, named by address. A blueprint says only what it corrects, so each may be left blank. */
export function optionalFields(ruleset: Ruleset, blueprint: Blueprint): JobField[] {
  const set = valuesByAddress(blueprint);
  return ruleset
    .fields()
    .map((field) => ({ ...field, name: addressOf(ruleset.id, field.name), initial: null }))
    .filter(({ name, from, type }) => from !== "crafter" || type === "skills" || name in set);
}

/** What an editor starts from where nothing is saved. Most who list ingredients mean those and nothing more. */
export function savedOrNew(env: Env, key: string, name: string): Blueprint {
  const number = numberIn(key);
  const label = number > 1 ? env.world.say(text("blueprint.numbered", { number })) : "";
  const fresh = { ...blankBlueprint(name), label, replacesBill: true, hidden: hasOnlyHidden(env, entryIn(key)) };
  return withLiveNames(env, key, blueprintAt(env, key) ?? fresh);
}

/** `named` is a blueprint's key, or an item's UUID. */
export async function blueprintToEdit(env: Env, named: string): Promise<{ key: string; base: Blueprint }> {
  const item = await loadedItem(env, entryIn(named));
  const key = item && named === item.uuid ? keyToEdit(env, item) : named;
  return { key, base: savedOrNew(env, key, item ? plainName(item) : key) };
}

/** What has been changed in one editor. All else follows the saved blueprint, whoever saves it meanwhile. */
export class BlueprintEdits {
  typed: Typed = {};
  /** The items that a typed name may mean. */
  catalogue: ItemData[] = [];
  lists: Lists;
  /** What is typed under each list, and why the last thing could not be added to it. */
  entries: Partial<Record<ListName, { typed: string; problem?: Text }>> = {};
  /** Only the boxes that were clicked here, so that a save leaves the others as they are by then. */
  learned = new Map<string, boolean>();
  allowed?: boolean;
  /** The blueprint as it was stored when the editor last looked. */
  before: Json = null;
  #existed = false;

  constructor(
    readonly key: string,
    /** The saved blueprint that the changes are made to. */
    public base: Blueprint,
  ) {
    this.lists = listsOf(base);
  }

  async drop(env: Env, list: ListName, uuid: string, rowId?: string): Promise<void> {
    const item = await loadedItem(env, uuid);
    if (item) this.add(list, optionFromItem(env, list, item), rowId);
    else if (list === "outputs" && env.world.hasTable(uuid)) await this.#drawFrom(env, uuid);
  }

  async #drawFrom(env: Env, table: string): Promise<void> {
    try {
      const { outputs, notes } = await drawnOutputs(env, table);
      const kept = this.lists.outputs.filter(({ role }) => role !== "drawn");
      this.lists.outputs = [...kept, ...rowsOf({ ...this.base, outputs }, "outputs")];
      this.entries.outputs = { typed: "", problem: notes[0] };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.entries.outputs = { typed: "", problem: error.reasons[0] };
    }
  }

  get title(): string {
    return titleOf(this.base);
  }

  #patch(env: Env): Patch & { problems: Text[] } {
    const { typed, base } = this;
    const own = readEdits(env, ownFields(), { typed, prefix: PREFIX.own });
    const jobFields = rulesets().flatMap((ruleset) => optionalFields(ruleset, base));
    const job = readEdits(env, [...new Map(jobFields.map((one) => [one.name, one])).values()], {
      typed,
      prefix: PREFIX.fields,
    });
    return {
      own: { ...own.values, ...changedLists(this.lists, base) },
      fields: job.values,
      problems: [...own.problems, ...job.problems],
    };
  }

  /** The blueprint to save, or else what is wrong with it. */
  read(env: Env): { blueprint?: Blueprint; problems: Text[] } {
    const patch = this.#patch(env);
    const { blueprint, problems: invalid } = patched(this.base, patch);
    const problems = [
      ...patch.problems,
      ...invalid,
      ...(blueprint ? [...labelProblems(env, this.key, blueprint), ...unmeetable(env, blueprint, this.base)] : []),
    ];
    problems.push(...this.unadded().map((name) => text("blueprint.unadded", { name })));
    return problems.length ? { problems } : { blueprint, problems };
  }

  unadded(): string[] {
    return Object.values(this.entries).flatMap(({ typed }) => typed.trim() || []);
  }

  /** Whether saving would change the blueprint itself, or something is typed that cannot be saved. */
  hasChanges(env: Env): boolean {
    const { own, fields, problems } = this.#patch(env);
    if (problems.length || this.unadded().length) return true;
    if (!Object.keys({ ...own, ...fields }).length) return false;
    const { blueprint } = patched(this.base, { own, fields });
    return !blueprint || this.#differences(env, blueprint).length > 0;
  }

  #differences(env: Env, other: Blueprint): Difference[] {
    return differences(this.base, other, optionsOf(env).ruleset, localeOf(env));
  }

  #saved(env: Env): Blueprint {
    return savedOrNew(env, this.key, this.base.name);
  }

  /** Takes in what has been saved elsewhere, or else says why the GM must decide. */
  catchUp(env: Env): Conflict | undefined {
    const stored = blueprintAt(env, this.key);
    this.before = storedAt(env, this.key);
    if (stored === null) return { kind: "damaged", blocks: true };
    if (!stored && deletedAt(env, this.key)) {
      if (!this.#existed) this.follow(env);
      return { kind: "deleted", blocks: this.#existed };
    }
    this.#existed = stored !== undefined;
    const lists = changedLists(this.lists, this.base);
    const isEdited = ({ group, name }: Difference): boolean =>
      PREFIX[group] + name in this.typed || (group === "own" && name in lists);
    const clashes = this.#differences(env, this.#saved(env)).filter(isEdited);
    if (clashes.length) return { kind: "clash", blocks: true, clashes };
    this.follow(env);
    return undefined;
  }

  /** Keeps the changes, and takes all else from the saved blueprint. */
  follow(env: Env): void {
    const saved = this.#saved(env);
    const edited = changedLists(this.lists, this.base);
    const outdated = changedLists(this.lists, saved);
    for (const list of LIST_NAMES) {
      if (list in outdated && !(list in edited)) this.lists[list] = rowsOf(saved, list);
    }
    this.base = saved;
  }

  discard(env: Env): void {
    this.base = this.#saved(env);
    this.lists = listsOf(this.base);
    this.typed = {};
  }

  /** Adds a row, or with `rowId` an alternative to that row. */
  add(list: ListName, option: Result<Option>, rowId?: string): void {
    if (!option.ok) {
      this.entries[list] = { typed: this.entries[list]?.typed ?? "", problem: option.reason };
      return;
    }
    const row = list === "outputs" ? undefined : this.lists[list].find(({ id }) => id === rowId);
    if (row) row.any.push(option.value);
    else this.lists[list].push(newRow([option.value]));
    delete this.entries[list];
  }

  remove(list: ListName, rowId: string, place: number): void {
    this.lists[list].find(({ id }) => id === rowId)?.any.splice(place, 1);
    this.lists[list] = this.lists[list].filter(({ any }) => any.length);
  }
}
