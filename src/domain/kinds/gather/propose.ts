import { Refused } from "../../../core/refusal";
import { text } from "../../../core/text";
import type { Context } from "../../../model/ports/context";
import type { Env } from "../../../model/ports/env";
import type { HeldFind } from "../../../model/records/gathering";
import type { ProposedProject } from "../../../model/records/project";
import type { ProposedWork } from "../../../model/work/kind";
import { isSecretEntry } from "../../items/known-items";
import { faceOf } from "../../items/marks";
import { asSeen } from "../../items/verification";
import { sourceFaults } from "../../places/faults";
import { hasSecrets, knownFinds, type Drawable } from "../../places/finds";
import { CREATURE_IMG, SOURCE_IMG } from "../../places/sources";
import { copiesOf } from "../../projects/goods";
import { newProject } from "../../projects/propose";
import { knowsPlace } from "../../settings/places";
import { STRANGER } from "../../users/secret";
import { quoteGathering, type GatherInput, type GatherQuote } from "./quote";

function heldFind({ id, find, material = null }: Drawable): HeldFind {
  if (find.kind === "materials") return { kind: "materials", id, material };
  return find.kind === "hazard" ? { kind: "hazard", id, text: find.text } : { kind: find.kind, id };
}

/** Everyone sees a project's picture, so it is that of a find that everyone may know. */
function pictureOf(env: Env, { located }: GatherQuote): string {
  const entries = knownFinds(env, STRANGER, located).flatMap(({ entry }) => entry ?? []);
  const open = entries.find((entry) => !isSecretEntry(env, entry));
  return (open && faceOf(env, open).img) || (located.creature ? CREATURE_IMG : SOURCE_IMG);
}

export async function proposeGathering(context: Context, lead: string, input: GatherInput): Promise<ProposedWork> {
  const gatherQuote = await quoteGathering(context, context.sender, lead, input);
  const { located, rows, recipe, quotedJob, problems, obstacles } = gatherQuote;
  if (problems.length) throw new Refused([...problems, ...obstacles]);

  const { source, place, creature } = located;
  const name = context.world.say(
    text(creature ? "project.named.harvest" : "project.named.gather", { name: source.name }),
  );
  const project: ProposedProject = {
    ...newProject(context, lead, quotedJob, name),
    img: pictureOf(context, gatherQuote),
    work: {
      kind: "gather",
      source: source.id,
      until: input.until,
      leave: gatherQuote.needsLeave,
      secret: hasSecrets(context, located),
      unknownPlace: place && !knowsPlace(context, STRANGER, place) ? place.id : undefined,
    },
    doubted: gatherQuote.tools.flatMap(({ renamed }) => renamed).map((item) => asSeen(context, item)),
    fromStash: true,
    toStash: input.toStash,
    requests: gatherQuote.requests,
  };
  const outputs = await Promise.all(rows.map(({ entry }) => copiesOf(context, entry)));
  const goods = { product: [], recipe, outputs, finds: rows.map(heldFind), taken: [] };
  return { project, goods, obstacles, forGM: sourceFaults(context, { ...source, table: undefined }) };
}
