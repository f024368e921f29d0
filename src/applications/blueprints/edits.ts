import { same, type Values } from "../../core/json";
import type { Text } from "../../core/text";
import { addressOf } from "../../domain/blueprints/addresses";
import { differences, sameNeeds, type Difference } from "../../domain/blueprints/compare";
import { NEED_LISTS, ownFields, patched, type Patch } from "../../domain/blueprints/patch";
import { rulesetOf } from "../../domain/settings/options";
import type { Blueprint } from "../../model/records/blueprint";
import type { Field } from "../../rules/contract/field";
import type { Ruleset } from "../../rules/contract/ruleset";
import { findRuleset } from "../../rules/registry";
import { Form, userLocale } from "../kit/form";
import { needsOf, rowsOf, type Row } from "./needs";

/** A blueprint says only what it corrects, so every field may be left blank. */
export function optionalFields(ruleset: Ruleset): Field[] {
  return ruleset
    .fields()
    .filter(({ from, type }) => from !== "crafter" || type === "skills")
    .map((field) => ({ ...field, initial: null }));
}

/** What has been changed in one editor. All else follows the saved blueprint, whoever saves it meanwhile. */
export class Edits {
  readonly own: Form;
  readonly job: Form;
  readonly lists: Record<(typeof NEED_LISTS)[number], Row[]>;

  constructor(
    /** The saved blueprint that the changes are made to. */
    public base: Blueprint,
    private readonly usualRuleset: string,
    refresh: () => void,
  ) {
    this.own = new Form(refresh);
    this.job = new Form(refresh);
    this.lists = { ingredients: rowsOf(base.ingredients), tools: rowsOf(base.tools) };
  }

  get ruleset(): Ruleset {
    return findRuleset(this.own.raw("ruleset") ?? this.base.ruleset) ?? rulesetOf(this.usualRuleset);
  }

  #patch(): Patch & { problems: Text[] } {
    const own = this.own.read(ownFields());
    const job = this.job.read(optionalFields(this.ruleset));
    const lists: Values = {};
    for (const name of NEED_LISTS) {
      const needs = needsOf(this.lists[name]);
      if (!sameNeeds(needs, this.base[name])) lists[name] = needs;
    }
    return {
      own: { ...own.values, ...lists },
      fields: Object.fromEntries(
        Object.entries(job.values).map(([name, value]) => [addressOf(this.ruleset.id, name), value]),
      ),
      problems: [...own.problems, ...job.problems],
    };
  }

  /** The blueprint to save, or else what is wrong with it. */
  read(): ReturnType<typeof patched> {
    const patch = this.#patch();
    const result = patched(this.base, patch);
    return patch.problems.length ? { problems: [...patch.problems, ...result.problems] } : result;
  }

  /** The parts that a later save changed, and that were changed here too. */
  clashesWith(saved: Blueprint): Difference[] {
    const patch = this.#patch();
    const typedIn = ({ group, name }: Difference): boolean =>
      name in patch[group] || (group === "own" ? this.own : this.job).raw(name) !== undefined;
    return differences(this.base, saved, this.usualRuleset, userLocale()).filter(typedIn);
  }

  /** Keeps the changes, and takes all else from a later save. */
  follow(saved: Blueprint): void {
    const { own } = this.#patch();
    for (const name of NEED_LISTS) {
      if (!(name in own) && !same(this.base[name], saved[name])) this.#load(name, saved);
    }
    this.base = saved;
  }

  discard(saved: Blueprint): void {
    this.own.clear();
    this.job.clear();
    for (const name of NEED_LISTS) this.#load(name, saved);
    this.base = saved;
  }

  /** In place, since the list's own editor holds the same rows. */
  #load(name: (typeof NEED_LISTS)[number], saved: Blueprint): void {
    this.lists[name].splice(0, Infinity, ...rowsOf(saved[name]));
  }
}
