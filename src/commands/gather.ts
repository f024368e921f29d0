import * as v from "valibot";
import type { ItemSource } from "../core/item-source";
import { refuse, Refused } from "../core/refusal";
import { Flag } from "../core/schemas";
import { text } from "../core/text";
import { isSecretEntry } from "../domain/items/known-items";
import { faceOf } from "../domain/items/marks";
import { asSeen } from "../domain/items/verification";
import { withContents } from "../domain/jobs/load";
import { GatherInput, quoteGathering, type GatherQuote } from "../domain/kinds/gather/quote";
import { sourceFaults } from "../domain/places/faults";
import { hasSecrets, knownFinds, type Drawable } from "../domain/places/finds";
import { CREATURE_IMG, SOURCE_IMG } from "../domain/places/sources";
import { advance, MOST_CHECKS } from "../domain/projects/advance";
import { byHand } from "../domain/projects/asks";
import { beginOrPropose } from "../domain/projects/begin";
import { consentForOwn } from "../domain/projects/consent";
import { conclude, concludeOpening, isStartedDraft, newDraft } from "../domain/projects/draft";
import { asNew, saveGoods } from "../domain/projects/goods";
import { newProject } from "../domain/projects/propose";
import { waitingChecks } from "../domain/projects/read";
import { knowsPlace } from "../domain/settings/places";
import { overruleOrRefuse } from "../domain/users/overrule";
import { STRANGER } from "../domain/users/secret";
import type { Context } from "../model/ports/context";
import type { Env } from "../model/ports/env";
import type { HeldFind } from "../model/records/gathering";
import type { ProposedProject } from "../model/records/project";
import { command } from "./command";

function heldFind({ id, find, material = null }: Drawable): HeldFind {
  if (find.kind === "materials") return { kind: "materials", id, material };
  return find.kind === "hazard" ? { kind: "hazard", id, text: find.text } : { kind: find.kind, id };
}

async function copiesOf(env: Env, { entry }: Drawable): Promise<ItemSource[]> {
  if (!entry) return [];
  const loaded = (await env.world.item(entry.uuid)) ?? refuse("workshop.noItem");
  return (await withContents(env, loaded)).map((part) => asNew(env, part));
}

/** Everyone sees a project's picture, so it is that of a find that everyone may know. */
function pictureOf(env: Env, { located }: GatherQuote): string {
  const entries = knownFinds(env, STRANGER, located).flatMap(({ entry }) => entry ?? []);
  const open = entries.find((entry) => !isSecretEntry(env, entry));
  return (open && faceOf(env, open).img) || (located.creature ? CREATURE_IMG : SOURCE_IMG);
}

function proposeGathering(
  context: Context,
  lead: string,
  input: GatherInput,
  gatherQuote: GatherQuote,
): ProposedProject {
  const { located, quotedJob, requests, needsLeave } = gatherQuote;
  const name = context.world.say(
    text(located.creature ? "project.named.harvest" : "project.named.gather", { name: located.source.name }),
  );
  return {
    ...newProject(context, lead, quotedJob, name),
    img: pictureOf(context, gatherQuote),
    work: {
      kind: "gather",
      source: located.source.id,
      until: input.until,
      leave: needsLeave,
      secret: hasSecrets(context, located),
      unknownPlace: located.place && !knowsPlace(context, STRANGER, located.place) ? located.place.id : undefined,
    },
    doubted: gatherQuote.tools.flatMap(({ renamed }) => renamed).map((item) => asSeen(context, item)),
    fromStash: true,
    toStash: input.toStash,
    requests,
  };
}

/** With `now`, the attempts are made in the same step, as far as they can be. */
export const gather = command(
  "owner",
  v.object({ ...GatherInput.entries, now: Flag }),
  async (context, lead, input) => {
    const gatherQuote = await quoteGathering(context, context.sender, lead, input);
    const { located, rows, recipe, problems } = gatherQuote;
    if (problems.length) throw new Refused([...problems, ...gatherQuote.obstacles]);
    const overruled = overruleOrRefuse(context, gatherQuote.obstacles, input.overrule);

    const proposed = newDraft(context, lead, proposeGathering(context, lead, input, gatherQuote));
    const { project, report } = proposed;
    const outputs = await Promise.all(rows.map((row) => copiesOf(context, row)));
    saveGoods(context, lead, project.id, { product: [], recipe, outputs, finds: rows.map(heldFind), taken: [] });
    consentForOwn(context, lead, project);
    report.lines.push(...overruled, ...project.requests);
    report.forGM.push(...sourceFaults(context, { ...located.source, table: undefined }));

    const draft = beginOrPropose(proposed);
    if (!input.now || !isStartedDraft(draft)) return concludeOpening(draft);
    await advance(draft, byHand(draft, MOST_CHECKS, input.overrule && input.until.kind === "attempts"));
    return conclude(draft, waitingChecks(draft.project) ? "rolled" : "worked");
  },
);
