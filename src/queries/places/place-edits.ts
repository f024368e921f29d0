import { same, type Values } from "../../core/json";
import { reasonsAgainst, refuse } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { checkedPlace, trialIds } from "../../domain/places/checking";
import { findPlace, placeFields } from "../../domain/settings/places";
import type { Env } from "../../model/ports/env";
import type { Place } from "../../model/records/place";
import type { Field } from "../../rules/contract/field";
import type { Ruleset } from "../../rules/contract/ruleset";
import { rulesets } from "../../rules/registry";
import { field, named, readEdits, type Typed } from "../kit/form";

export const NAME_FIELD = field("name", "craft.name", "text", "", { max: 100 });
const MARKUP = field("markup", "places.markup", "integer", 0, { min: -50, max: 10_000 });
const ENDLESS = field("endless", "places.endless", "boolean", false);

/** The fields of one merchant or artisan, whose controls begin with `traderPrefix`. */
export const TRADER_FIELDS = { merchants: [MARKUP, ENDLESS], artisans: [NAME_FIELD, MARKUP] };
export type TraderList = keyof typeof TRADER_FIELDS;

export const traderKey = ({ id, actor }: Values): string => String(id ?? actor).replaceAll(".", "");
export const traderPrefix = (list: TraderList, trader: Values): string => `${list}-${traderKey(trader)}-`;
export const rulesPrefix = ({ id }: Ruleset): string => `rules-${id}-`;

export function placeOwnFields({ world }: Env, { scene }: Place): Field[] {
  const scenes = [...world.scenes(), ...(scene && !world.scenes().some(({ id }) => id === scene.id) ? [scene] : [])];
  return [
    NAME_FIELD,
    field("scene", "places.scene.label", "select", null, {
      options: scenes.map(({ id, name }) => named(id, name)),
      hint: text("places.scene.hint"),
    }),
    field("hidden", "blueprint.field.hidden.label", "boolean", false, { hint: text("places.hiddenHint") }),
  ];
}

/** What has been changed in one place's editor. All else follows the saved place, whoever saves it meanwhile. */
export class PlaceEdits {
  typed: Typed = {};
  #added: Record<TraderList, Values[]> = { merchants: [], artisans: [] };
  #removed = new Set<string>();

  constructor(readonly id: string) {}

  saved(env: Env): Place {
    return findPlace(env, this.id) ?? refuse("places.noPlace");
  }

  traders(env: Env, list: TraderList): Values[] {
    const kept = (this.saved(env)[list] as Values[]).filter((trader) => !this.#removed.has(traderPrefix(list, trader)));
    return [
      ...kept,
      ...this.#added[list].filter((added) => !kept.some((trader) => traderKey(trader) === traderKey(added))),
    ];
  }

  add(list: TraderList, trader: Values): void {
    this.#added[list] = [...this.#added[list].filter((other) => traderKey(other) !== traderKey(trader)), trader];
  }

  remove(list: TraderList, key: string): void {
    this.#added[list] = this.#added[list].filter((trader) => traderKey(trader) !== key);
    this.#removed.add(`${list}-${key}-`);
  }

  /** The changes to save, and what is wrong with them. */
  read(env: Env): { changes: Values; problems: Text[] } {
    const place = this.saved(env);
    const problems: Text[] = [];
    const edits = (fields: Field[], prefix: string): Values => {
      const reading = readEdits(env, fields, { typed: this.typed, prefix });
      problems.push(...reading.problems);
      return reading.values;
    };
    const trader = (list: TraderList, stored: Values): Values => {
      const edited = { ...stored, ...edits(TRADER_FIELDS[list], traderPrefix(list, stored)) };
      return stored.house && !same(edited, stored) ? { ...edited, house: false } : edited;
    };

    const { scene: sceneId, ...own } = edits(placeOwnFields(env, place), "");
    const scene = env.world.scenes().find(({ id }) => id === sceneId);
    const rules = rulesets()
      .map(
        (ruleset) =>
          [ruleset.id, { ...place.rules[ruleset.id], ...edits(placeFields(ruleset), rulesPrefix(ruleset)) }] as const,
      )
      .filter(([, values]) => Object.keys(values).length);
    const whole: Values = {
      ...own,
      ...(sceneId !== undefined &&
        sceneId !== place.scene?.id && { scene: scene ? { id: scene.id, name: scene.name } : null }),
      rules: { ...place.rules, ...Object.fromEntries(rules) },
      merchants: this.traders(env, "merchants").map((stored) => trader("merchants", stored)),
      artisans: this.traders(env, "artisans").map((stored) => trader("artisans", stored)),
    };
    const changes = Object.fromEntries(
      Object.entries(whole).filter(([name, value]) => !same(value, (place as Values)[name])),
    );
    return {
      changes,
      problems: problems.length
        ? problems
        : reasonsAgainst(() => checkedPlace(env, { ...changes, id: this.id }, trialIds())),
    };
  }
}
