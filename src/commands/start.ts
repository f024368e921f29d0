import * as v from "valibot";
import { Flag, Id } from "../core/schemas";
import { Agreed, mustKeepShownPrice } from "../domain/inventory/shown-price";
import { dropShoppingEntry } from "../domain/jobs/shopping";
import { advance, MOST_CHECKS } from "../domain/projects/advance";
import { byHand, isFollowUp } from "../domain/projects/asks";
import { beginOrPropose, draftFrom } from "../domain/projects/begin";
import { concludeOpening, concludeWork, isStartedDraft, openAsks } from "../domain/projects/draft";
import { overruleOrRefuse } from "../domain/users/overrule";
import type { Context, Done } from "../model/ports/context";
import type { WorkKind } from "../model/work/kind";
import { command, type Command } from "./command";

/** What any start may say beside its kind's own input. With `now`, the work is done in the same step, as far as it can be. */
const START_OPTIONS = { overrule: Flag, agreed: Agreed, shoppingEntry: v.optional(Id), now: Flag };

type StartOptions = v.InferOutput<v.ObjectSchema<typeof START_OPTIONS, undefined>>;

async function start(kind: WorkKind, context: Context, lead: string, asked: StartOptions): Promise<Done> {
  const proposal = await kind.propose(context, lead, asked);
  const overruled = overruleOrRefuse(context, proposal.obstacles, asked.overrule);
  mustKeepShownPrice(asked.agreed, proposal.project.agreed ?? {});
  if (asked.shoppingEntry) dropShoppingEntry(context, lead, asked.shoppingEntry);

  const proposed = draftFrom(context, lead, proposal);
  proposed.report.lines.unshift(...overruled);
  const draft = beginOrPropose(proposed);
  // Work that is done as it begins may leave a draw to make.
  const goesOn = asked.now || isFollowUp(openAsks(draft)[0]);
  if (!goesOn || !isStartedDraft(draft)) return concludeOpening(draft);

  // Work with no set end would never stop if its limits were overruled too.
  const hasEnd = !kind.goal(context, lead, draft.project);
  await advance(draft, byHand(draft, MOST_CHECKS, asked.overrule && hasEnd));
  return concludeWork(draft);
}

/** The command that starts work of one kind. */
export function starting<Input extends v.ObjectEntries>(
  kind: WorkKind<Input>,
): Command<v.ObjectSchema<Input & typeof START_OPTIONS, undefined>> {
  const input = v.object({ ...kind.input.entries, ...START_OPTIONS });
  return command("owner", input, (context, lead, asked) => start(kind, context, lead, asked as StartOptions));
}
