import { same, type Json, type Values } from "../../core/json";
import { reasonsAgainst, refuse, Refused, type Result } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { marketOf } from "../../domain/inventory/market";
import { keyOf, stackOf } from "../../domain/inventory/stacks";
import { loadedItem } from "../../domain/items/identity";
import { checkedSource, trialIds, whatIsFound, withIds } from "../../domain/places/checking";
import { harvestOf, harvestRules } from "../../domain/places/creatures";
import type { SourceHome } from "../../domain/places/sources";
import { readFinds, type TableReading } from "../../domain/places/tables";
import { gameRuleset } from "../../domain/settings/offered";
import { findPlace } from "../../domain/settings/places";
import { actorOf, type Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Option } from "../../model/records/blueprint";
import type { Material } from "../../model/records/material";
import { harvestRecord, SOURCE_MODES, type Source } from "../../model/records/source";
import type { Field } from "../../rules/contract/field";
import { CHECK_FIELDS } from "../../rules/kit/skill-check";
import { optionFromItem, type ListName } from "../blueprints/lists";
import { present } from "../kit/buttons";
import { field, readEdits, type Typed } from "../kit/form";
import { rulesetsInUse } from "../settings/general";
import { NAME_FIELD } from "./place-edits";

const hinted = (name: string, type: Field["type"], initial: Json, more?: Partial<Field>): Field =>
  field(name, `places.field.${name}.label`, type, initial, { hint: text(`places.field.${name}.hint`), ...more });

const RULE_FIELDS = [
  hinted("creatures", "words", [], { max: 30 }),
  hinted("kinds", "words", [], { max: 30 }),
  ...["minChallenge", "maxChallenge"].map((name) => field(name, `places.field.${name}.label`, "number", null)),
];

export function sourceFields(env: Env, { home: { place, creature } }: SourceEdits): Field[] {
  return present(
    !creature && NAME_FIELD,
    ...(creature || place ? [] : RULE_FIELDS),
    hinted("minutes", "integer", 60, { min: 0, unit: "minutes" }),
    hinted("mode", "select", "draw", {
      options: SOURCE_MODES.map((value) => ({ value, label: text(`places.mode.${value}`) })),
    }),
    ...CHECK_FIELDS,
    place && hinted("uses", "integer", null, { min: 0 }),
    place && hinted("renewDays", "integer", null, { min: 1 }),
    !place && gameRuleset(env)?.harvestWorth && hinted("byChallenge", "boolean", false),
    hinted("secret", "boolean", false),
  );
}

const WEIGHT = field("weight", "places.weight", "integer", 1, { min: 1 });
const COUNT = field("count", "places.amount", "text", "1");
const DC = field("dc", "rules.check.dc.label", "integer", null, { min: 1 });
const BY_SIZE = field("bySize", "places.bySize", "boolean", false);
const HAZARD = field("text", "places.hazardText", "text", "", { max: 1000 });

/** Its last is what decides whether it is found: its weight, or its DC. */
export function findFields({ kind }: Values, { isEvery, home }: SourceEdits): Field[] {
  const isCounted = kind === "item" || kind === "materials";
  return present(
    kind === "hazard" && HAZARD,
    isCounted && !home.place && BY_SIZE,
    isCounted && COUNT,
    isEvery ? DC : WEIGHT,
  );
}

export const findPrefix = ({ id }: Values): string => `find-${String(id)}-`;

/** As it is stored now. A creature has one only once the GM has given it its own. */
function storedSource(env: Env, { place, creature, id }: SourceHome): Source | null {
  if (creature) return harvestRecord.read(actorOf(env, creature)).source;
  const all = place ? (findPlace(env, place) ?? refuse("places.noPlace")).sources : harvestRules(env);
  return all.find((source) => source.id === id) ?? null;
}

/** A tool and a find may be what a blueprint's tool and further product may. */
export const listLike = (zone: string): ListName => (zone === "tool" ? "tools" : "outputs");

/** One source while it is being edited. */
export class SourceEdits {
  typed: Typed = {};
  /** The items that a typed name may mean. */
  catalogue: ItemData[] = [];
  finds: Values[];
  tool: Option | null;
  table?: Source["table"];
  /** Why the last thing could not be added, or what reading a table left out. */
  remarks: Text[] = [];
  readonly before: Source | null;
  /** What the form starts from, which for a creature may be the rule that it follows. */
  readonly base: Values;

  constructor(
    env: Env,
    readonly home: SourceHome,
    private readonly newId: () => string,
  ) {
    const creature = env.world.actor(home.creature ?? "");
    this.before = storedSource(env, home);
    const start = this.before ?? (creature && harvestOf(env, creature));
    this.base = {
      ...(start as Values | undefined),
      ...(creature && {
        name: creature.name.slice(0, 100),
        kinds: [],
        creatures: [],
        minChallenge: null,
        maxChallenge: null,
      }),
    };
    this.finds = [...(start?.finds ?? [])] as Values[];
    this.tool = start?.tool ?? null;
    this.table = start?.table;
  }

  get isEvery(): boolean {
    return (this.typed.mode ?? this.base.mode) === "every";
  }

  addFind(find: Values): void {
    this.remarks = [];
    this.finds.push({ ...find, id: this.newId() });
  }

  add(zone: string, option: Result<Option>): void {
    this.remarks = option.ok ? [] : [option.reason];
    if (option.ok && zone === "tool") this.tool = option.value;
    else if (option.ok) this.addFind({ kind: "item", ...(option.value as Values) });
  }

  async drop(env: Env, zone: string, uuid: string): Promise<void> {
    const item = await loadedItem(env, uuid);
    if (!item) return;
    const material = zone === "finds" ? stackOf(env, item)?.material : undefined;
    if (material) this.addFind({ kind: "materials", material });
    else this.add(zone, optionFromItem(env, listLike(zone), item));
  }

  /** `ask.keep` is given the finds that the table lacks, and answers with those that stay. */
  async readTable(
    env: Env,
    uuid: string,
    ask: { rows(questions: Field[]): Promise<Values | null>; keep(missing: Values[]): Promise<Values[] | undefined> },
  ): Promise<void> {
    try {
      const first = await readFinds(env, uuid);
      const answers = first.questions.length ? await ask.rows(first.questions) : {};
      if (!answers) return;
      const reading = await readFinds(env, uuid, { answers });
      const kept = await ask.keep(this.missingFrom(reading));
      if (kept) this.fillFrom(reading, kept);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.remarks = error.reasons;
    }
  }

  /** The finds that filling from the table would remove. */
  missingFrom({ finds }: TableReading): Values[] {
    const found = new Set(finds.map(whatIsFound));
    return this.finds.filter((own) => !found.has(whatIsFound(own)));
  }

  /** A find that the table had before keeps its id, so the players still know of it. `kept` stay as they are. */
  fillFrom({ table, finds, notes }: TableReading, kept: Values[] = []): void {
    const isStale = (name: string): boolean =>
      name.startsWith("find-") && !kept.some((find) => name.startsWith(findPrefix(find)));
    this.finds = [...withIds(finds, this.finds, whatIsFound, this.newId), ...kept];
    this.typed = Object.fromEntries(Object.entries(this.typed).filter(([name]) => !isStale(name)));
    this.table = table;
    this.remarks = notes;
  }

  #material(env: Env, find: Values): Values {
    const chosen = this.typed[`${findPrefix(find)}material`];
    if (chosen === undefined) return {};
    return { material: materialsOnOffer(env).find((material) => keyOf(material) === chosen) ?? null };
  }

  /** The source as the form has it, unchecked. */
  raw(env: Env): { source: Values; problems: Text[] } {
    const own = readEdits(env, sourceFields(env, this), { typed: this.typed });
    const rows = this.finds.map((find) => ({
      find,
      ...readEdits(env, findFields(find, this), { typed: this.typed, prefix: findPrefix(find) }),
    }));
    const finds = rows.map(({ find, values }) => ({ ...find, ...values, ...this.#material(env, find) }));
    const source = {
      ...this.base,
      ...own.values,
      finds,
      tool: this.tool as Json,
      ...(this.table && { table: this.table }),
    };
    return { source, problems: [...own.problems, ...rows.flatMap(({ problems }) => problems)] };
  }

  hasChanges(env: Env): boolean {
    const { source, problems } = this.raw(env);
    return problems.length > 0 || !same(source, { finds: [], ...this.base });
  }

  /** Once it has been edited, its numbers are the GM's own. */
  read(env: Env): { source: Values; problems: Text[] } {
    const { source, problems } = this.raw(env);
    const edited = this.hasChanges(env) ? { ...source, house: false } : source;
    return {
      source: edited,
      problems: problems.length ? problems : reasonsAgainst(() => checkedSource(env, edited, undefined, trialIds())),
    };
  }
}

export function materialsOnOffer(env: Env): Material[] {
  return rulesetsInUse(env, {}).flatMap(({ id }) => marketOf(env, id));
}

export type { SourceHome };
