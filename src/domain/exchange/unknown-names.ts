import { cached, cachedPer } from "../../core/cache";
import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Blueprint, Option } from "../../model/records/blueprint";
import type { Source } from "../../model/records/source";
import { findRuleset } from "../../rules/registry";
import { isSkill } from "../crafters/crafter";
import { blueprintAt, blueprintKeys, tagsOf } from "../items/blueprint-for";
import { skillsToLookUp } from "../settings/job-fields";

// A misspelt skill would roll a bare die, and a misspelt tag would never be met. Both may yet be meant, so they only warn.

export interface NameCheck {
  blueprint(blueprint: Blueprint): Text[];
  source(source: Partial<Pick<Source, "skill" | "tool">>): Text[];
}

/** `entries` are the items that there are, and `moreTags` those that are about to be given. */
export function nameCheck(env: Env, entries: ItemData[], moreTags: string[] = []): NameCheck {
  const characters = env.world.characters().flatMap((uuid) => env.world.actor(uuid) ?? []);
  // Gathering the tags reads every item, so it is done only when one is asked for.
  const allTags = cachedPer(
    (items: ItemData[]) =>
      new Set([
        ...moreTags,
        ...blueprintKeys(env).flatMap((key) => blueprintAt(env, key)?.tags ?? []),
        ...[...items, ...characters.flatMap((actor) => actor.items)].flatMap((item) => tagsOf(env, item)),
      ]),
  );
  const isKnown = cached(Infinity, (name: string) => isSkill(env, name));
  const check = (named: string[], options: Option[]): Text[] => {
    const asked = new Set(options.flatMap((option) => ("tag" in option ? option.tag : [])));
    return [
      ...[...new Set(named)].filter((name) => !isKnown(name)).map((name) => text("blueprint.unknownSkill", { name })),
      ...[...asked].filter((tag) => !allTags(entries).has(tag)).map((tag) => text("blueprint.unknownTag", { tag })),
    ];
  };
  return {
    blueprint: ({ byRuleset, ingredients, tools }) =>
      check(
        Object.entries(byRuleset).flatMap(([id, values]) => {
          const ruleset = findRuleset(id);
          return ruleset ? skillsToLookUp(ruleset, values) : [];
        }),
        [...ingredients, ...tools].flatMap(({ any }) => any),
      ),
    source: ({ skill, tool }) => check(skill ? [skill] : [], tool ? [tool] : []),
  };
}
