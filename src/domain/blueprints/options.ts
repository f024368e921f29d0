import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Option } from "../../model/records/blueprint";
import { entryOf } from "../items/identity";
import { plainName } from "../items/marks";

/** What a blueprint stores for an item that it needs. A character's copy stands for its entry, and for its namesakes. */
export function optionFor(env: Env, item: ItemData): Option {
  const entry = entryOf(env, item) ?? item;
  return { uuid: entry.uuid, name: plainName(entry), type: entry.source.type };
}

export function outputProblem(env: Env, item: ItemData): Text | undefined {
  const facts = env.system.facts(item);
  return facts && !facts.money ? undefined : text("blueprint.notAnOutput", { name: plainName(item) });
}

/** Why no character could ever meet a need for this item. */
export function optionProblem(env: Env, item: ItemData, asTool: boolean): Text | undefined {
  const facts = env.system.facts(item);
  const name = plainName(item);
  if (facts?.money) return text("blueprint.coinsNeeded", { name });
  return facts || asTool ? undefined : text("blueprint.onlyATool", { name });
}
