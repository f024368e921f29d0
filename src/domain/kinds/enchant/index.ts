import { reasonsAgainst } from "../../../core/refusal";
import type { WorkKind } from "../../../model/work/kind";
import { storedTarget } from "../../items/work-on";
import { make } from "../../projects/make";
import { targetItem } from "../../projects/target";
import { craftKind } from "../craft";
import { enchantInPlace, mustBeEnchantable } from "./alter";

/** Puts an enchantment or rune on an item that someone carries. One that goes on a new item is a plain craft. */
export const enchantKind: WorkKind = {
  ...craftKind,
  changesTarget: true,
  obstacles: (env, lead, project) =>
    reasonsAgainst(() => mustBeEnchantable(env, lead, project, storedTarget(env, lead, project))),
  catchUp: (draft) => mustBeEnchantable(draft.context, draft.lead, draft.project, targetItem(draft)),
  deliver: (draft, _condition, outputs) => make(draft, outputs, (count) => enchantInPlace(draft, count)),
};
