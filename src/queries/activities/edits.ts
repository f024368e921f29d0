import type { Json, Values } from "../../core/json";
import { reasonsAgainst } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { activitiesOf, resultsOf, storedActivities, type Activity } from "../../domain/activities/activities";
import { activityMeant, checkedActivity } from "../../domain/activities/saving";
import { optionFor } from "../../domain/blueprints/options";
import { loadedItem } from "../../domain/items/identity";
import { trialIds } from "../../domain/places/checking";
import { placesOf } from "../../domain/settings/places";
import type { Env } from "../../model/ports/env";
import { MOST_NOTE_LENGTH, type StoredActivity } from "../../model/records/activity";
import { RESULT_LISTS, type ResultList } from "../../rules/contract/activity";
import type { Field } from "../../rules/contract/field";
import { MOST_DAYS } from "../../rules/kit/days";
import { CHECK_FIELDS } from "../../rules/kit/skill-check";
import { field, readEdits, type Typed } from "../kit/form";
import { NAME_FIELD } from "../places/place-edits";

const own = (name: string, type: Field["type"], initial: Json, more?: Partial<Field>): Field =>
  field(name, `activity.field.${name}.label`, type, initial, more);

const HIDDEN = own("hidden", "boolean", false);

const RESULT_FIELDS: Record<string, Field[]> = {
  coins: [own("amount", "text", "", { max: 30 }), own("perDay", "boolean", false)],
  item: [own("count", "integer", 1, { min: 1, max: 1000 })],
  note: [own("text", "text", "", { max: MOST_NOTE_LENGTH }), own("forGM", "boolean", false)],
  oneOf: [own("texts", "text", "", { max: 100 * MOST_NOTE_LENGTH })],
};

/** A result in the form. `key` tells it from the others while it is there. */
export interface EditedResult {
  key: number;
  list: ResultList;
  values: Values;
}

export const resultFields = ({ values }: EditedResult): Field[] => RESULT_FIELDS[String(values.kind)] ?? [];
export const resultPrefix = ({ key }: EditedResult): string => `result-${key}-`;
export const placeBox = (id: string): string => `place-${id}`;

/** One activity while it is being edited. */
export class ActivityEdits {
  typed: Typed = {};
  results: EditedResult[] = [];
  /** Why the last thing could not be added. */
  remarks: Text[] = [];
  readonly before: StoredActivity | null;
  readonly activity?: Activity;
  readonly base: Values;
  #lastKey = 0;

  constructor(env: Env, id?: string) {
    this.activity = activitiesOf(env).find((activity) => activity.id === id);
    this.before = storedActivities(env).find((activity) => activity.id === id) ?? null;
    this.base = JSON.parse(JSON.stringify(this.activity ?? { places: [] })) as Values;
    for (const list of RESULT_LISTS) {
      for (const result of this.activity?.[list] ?? [])
        this.add(list, { ...result, ...(result.kind === "oneOf" && { texts: result.texts.join("\n") }) });
    }
  }

  fields(): Field[] {
    if (this.activity?.origin === "game") return [HIDDEN];
    return [
      NAME_FIELD,
      own("description", "text", "", { max: MOST_NOTE_LENGTH }),
      own("days", "integer", null, { min: 1, max: MOST_DAYS, hint: text("activity.field.days.open") }),
      own("cost", "money", 0),
      own("costPerDay", "money", 0),
      ...CHECK_FIELDS.map((one) => ({ ...one, hint: undefined })),
      own("approval", "boolean", false),
      HIDDEN,
      own("img", "text", "", { max: 300 }),
    ];
  }

  add(list: ResultList, values: Values): void {
    this.remarks = [];
    this.#lastKey += 1;
    this.results.push({ key: this.#lastKey, list, values });
  }

  async drop(env: Env, list: ResultList, uuid: string): Promise<void> {
    const table = await env.world.table(uuid);
    const item = table ? undefined : await loadedItem(env, uuid);
    if (table) this.add(list, { kind: "table", uuid, name: table.name });
    else if (item) this.add(list, { kind: "item", ...(optionFor(env, item) as Values) });
    else this.remarks = [text("activity.invalid.drop")];
  }

  isAt(id: string): boolean {
    const ticked = this.typed[placeBox(id)];
    return ticked ? ticked === "yes" : (this.activity?.places.includes(id) ?? false);
  }

  hasChanges(): boolean {
    const stored = this.activity ? resultsOf(this.activity).length : 0;
    return Object.keys(this.typed).length > 0 || this.#lastKey > stored || this.results.length < stored;
  }

  read(env: Env): { activity: Values; problems: Text[] } {
    const edits = readEdits(env, this.fields(), { typed: this.typed });
    const rows = this.results.map((result) => {
      const { values, problems } = readEdits(env, resultFields(result), {
        typed: this.typed,
        prefix: resultPrefix(result),
      });
      const all = { ...result.values, ...values };
      const lines = String(this.typed[`${resultPrefix(result)}texts`] ?? all.texts).split("\n");
      return {
        list: result.list,
        problems,
        result: "texts" in all ? { ...all, texts: lines.filter((line) => line.trim()) } : all,
      };
    });
    const lists = RESULT_LISTS.map((list) => [
      list,
      rows.filter((row) => row.list === list).map(({ result }) => result),
    ]);
    const places = placesOf(env).flatMap(({ id }) => (this.isAt(id) ? id : []));
    const activity: Values = { ...this.base, ...edits.values, ...Object.fromEntries(lists), places };
    const typos = [...edits.problems, ...rows.flatMap(({ problems }) => problems)];
    const namesake = activityMeant(env, { name: activity.name ?? null });
    if (namesake && namesake.id !== activity.id) typos.push(text("places.nameTaken", { name: namesake.name }));
    return {
      activity,
      problems: typos.length ? typos : reasonsAgainst(() => checkedActivity(env, activity, trialIds())),
    };
  }
}
