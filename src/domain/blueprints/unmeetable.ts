import type { Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { Blueprint } from "../../model/records/blueprint";
import { optionProblem } from "./options";
import { NEED_LISTS } from "./patch";

function uuidsIn(needs: Blueprint["tools"]): string[] {
  return needs.flatMap(({ any }) => any).flatMap((option) => ("uuid" in option && option.uuid) || []);
}

/** Why no character could meet the blueprint's needs. Those that it had `before` do not stop another change to it. */
export function unmeetable(env: Env, blueprint: Blueprint, before?: Blueprint | null): Text[] {
  return NEED_LISTS.flatMap((list) => {
    const had = uuidsIn(before?.[list] ?? []);
    const added = [...new Set(uuidsIn(blueprint[list]))].filter((uuid) => !had.includes(uuid));
    const items = added.flatMap((uuid) => env.world.peek(uuid) ?? []);
    return items.flatMap((item) => optionProblem(env, item, list === "tools") ?? []);
  });
}
