import { text, type Text } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Blueprint } from "../../model/records/blueprint";
import { needsBlueprint } from "../items/blueprint-for";
import { optionProblem, outputProblem } from "./options";
import { NEED_LISTS } from "./patch";

function uuidsIn(needs: Blueprint["tools"]): string[] {
  return needs.flatMap(({ any }) => any).flatMap((option) => ("uuid" in option && option.uuid) || []);
}

/** Why no character could meet its needs, or make its outputs. Those that it had `before` do not stop another change. */
export function unmeetable(env: Env, blueprint: Blueprint, before?: Blueprint | null): Text[] {
  const added = (now: string[], had: string[]): ItemData[] =>
    [...new Set(now)].filter((uuid) => uuid && !had.includes(uuid)).flatMap((uuid) => env.world.peek(uuid) ?? []);
  const needs = NEED_LISTS.flatMap((list) => {
    const items = added(uuidsIn(blueprint[list]), uuidsIn(before?.[list] ?? []));
    return items.flatMap((item) => optionProblem(env, item, list === "tools") ?? []);
  });
  const outputsOf = (one?: Blueprint | null): string[] => one?.outputs?.map(({ uuid }) => uuid) ?? [];
  const outputs = added(outputsOf(blueprint), outputsOf(before)).flatMap((item) => outputProblem(env, item) ?? []);
  const isDrawn = blueprint.outputs?.some(({ role }) => role === "drawn");
  return [
    ...needs,
    ...outputs,
    ...(isDrawn && !needsBlueprint(env, blueprint) ? [text("blueprint.drawnNeedsRecipe")] : []),
  ];
}
