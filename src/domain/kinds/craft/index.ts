import { flagPath } from "../../../core/flags";
import { text } from "../../../core/text";
import { actorOf, type Env } from "../../../model/ports/env";
import { entryIn } from "../../../model/records/blueprint-key";
import type { JobInput } from "../../../model/records/job-input";
import type { Project } from "../../../model/records/project";
import type { WorkKind } from "../../../model/work/kind";
import type { StartedDraft } from "../../../model/work/project-draft";
import { bookkeeping } from "../../cards/bookkeeping";
import { knowsBlueprint } from "../../items/known-items";
import { markToChange, storedMark } from "../../items/marks";
import { permit } from "../../projects/consent";
import { goodsOf } from "../../projects/goods";
import { ofProject, projectRedaction } from "../../projects/known-projects";
import { createProduct, make } from "../../projects/make";
import { quoteOf } from "../../projects/read";
import { targetItem } from "../../projects/target";
import { redact } from "../../users/redaction";
import type { Viewer } from "../../users/secret";
import { WORK_ON_ITEM } from "./propose";

/** The ship, or whatever was worked on, remembers it. */
function recordOnTarget(draft: StartedDraft): void {
  const { context, lead, project } = draft;
  if (!project.target) return;
  const holder = project.target.actor ?? lead;
  const whole = permit(context, lead, project, holder) ? context.world.actor(holder) : undefined;
  const target = project.target.item ? targetItem(draft) : whole;
  if (!target) return;
  const worked = text("story.workedOn", { name: project.name, by: actorOf(context, lead).name });
  const told = redact(worked, projectRedaction(context, lead, project));
  const event = ofProject(context, lead, project, told, text("secret.step"));
  context.world.set(target, { [flagPath("mark")]: storedMark(markToChange(target, project.target.name), event) });
  draft.report.lines.push(bookkeeping(text("project.recorded", { name: project.target.name })));
}

function knowsProduct(env: Env, user: Viewer, { source }: Project): boolean {
  return !source || knowsBlueprint(env, user, source);
}

/** Makes new items. */
export const craftKind: WorkKind<typeof JobInput.entries> = {
  ...WORK_ON_ITEM,
  repeatableFrom: ({ source }) => source ?? undefined,
  itemUuid: (_lead, { source }) => (source ? entryIn(source) : undefined),
  productCount: (env, lead, project) =>
    quoteOf(project).quantity * goodsOf(actorOf(env, lead), project.id).recipe.yield,
  isKnownTo: knowsProduct,
  disguisedName: (_env, _lead, { name, unidentified }) => (unidentified ? name : undefined),
  deliver(draft, condition, outputs) {
    make(draft, outputs, (count) => createProduct(draft, count, condition));
    recordOnTarget(draft);
  },
};
