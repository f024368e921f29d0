import * as v from "valibot";
import { refuse } from "../core/refusal";
import { Flag, Id, Short } from "../core/schemas";
import { text } from "../core/text";
import { post } from "../domain/cards/post";
import { downtimeOf } from "../domain/crafters/calendar";
import { MOST_DAYS, runQueues } from "../domain/downtime/queue";
import { draftOf, save } from "../domain/projects/draft";
import { actorNamed } from "../domain/users/known-actors";
import { actorOf } from "../model/ports/env";
import { isOpen } from "../model/records/project";
import { projectsOf } from "../model/records/project-list";
import { command } from "./command";

const Grant = v.object({
  days: v.pipe(v.number(), v.minValue(0), v.maxValue(MOST_DAYS)),
  actors: v.pipe(v.array(Short), v.maxLength(100)),
});

/** A new grant takes the place of the last, and 0 days ends it. */
export const grantTime = command("world", Grant, (context, _world, { days, actors }) => {
  const names = actors.map((uuid) => actorNamed(context, actorOf(context, uuid)));
  if (days && !names.length) refuse("downtime.nobody");
  context.world.setEntry(
    "grants",
    "downtime",
    days ? { id: context.dice.newId(), days, actors, clocked: false } : null,
  );
  const title = text(days ? "downtime.granted" : "downtime.ended", { count: days });
  post(context, {
    actor: null,
    title,
    lines: days ? [text("downtime.grantedTo", { names: { list: names } })] : [],
    step: undefined,
  });
  return { summary: title, undoable: false };
});

/** `projects` is the whole queue, in order. */
export const enqueue = command(
  "owner",
  v.object({ projects: v.pipe(v.array(Id), v.maxLength(100)) }),
  (context, lead, input) => {
    for (const { id, queued } of projectsOf(actorOf(context, lead)).filter(isOpen)) {
      const place = input.projects.includes(id) ? input.projects.indexOf(id) : null;
      if (place === queued) continue;
      const draft = draftOf(context, lead, id);
      draft.project.queued = place;
      save(draft);
    }
    return { summary: text("downtime.queued") };
  },
);

export const runOwn = command("owner", v.object({}), (context, actor) => runQueues(context, [actor], false));

export const runParty = command("world", v.object({ clock: Flag }), (context, _world, { clock }) =>
  runQueues(context, downtimeOf(context)?.actors ?? [], clock),
);
