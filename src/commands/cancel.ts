import * as v from "valibot";
import { Id } from "../core/schemas";
import { Agreed, mustKeepTerms } from "../domain/inventory/terms";
import { abandon, cancelTerms } from "../domain/projects/cancel";
import { conclude, draftOf } from "../domain/projects/draft";
import { mustBeIdle } from "../domain/projects/revise";
import { command } from "./command";

export const cancel = command("owner", v.object({ project: Id, agreed: Agreed }), (context, lead, input) => {
  const draft = draftOf(context, lead, input.project);
  mustBeIdle(draft);
  mustKeepTerms(input.agreed, cancelTerms(context, lead, draft.project));
  abandon(draft);
  return conclude(draft, "amended");
});
