import * as v from "valibot";
import { flagEntries, inherited } from "../../ledger/paths";
import { Amount, AnyJson, AnyValues, Count, Id, readStored, Words, type Reading } from "../../ledger/stored";
import { findRuleset } from "../../rules/registry";
import type { Ask, Job, Subject } from "../../rules/ruleset";
import { text, type Text } from "../../rules/text";
import { Booking } from "../downtime/booking";
import { Lot } from "../goods/stacks";
import { Seen } from "../items/belief";
import { Terms } from "../orders/terms";
import { rulesetOf } from "../settings/options";
import type { ActorData } from "../world";

/** A check that was rolled or entered, and waits for the GM. */
const Result = v.object({
  ask: v.string(),
  who: Count,
  outcome: v.object({ id: v.string(), value: v.optional(v.number()) }),
  /** Null when only the outcome was entered. */
  total: v.nullable(v.number()),
  dice: v.array(v.number()),
  entered: v.boolean(),
});

const Member = v.object({ uuid: v.string(), name: v.string(), role: v.string(), gone: v.optional(v.boolean()) });

const Project = v.object({
  id: Id,
  /** The actor that it was stored on, which an unlinked token's may not be. */
  home: v.string(),
  /** Its place among the actor's projects. */
  number: Count,
  name: v.string(),
  img: v.string(),
  /** The UUID that grants about the product are kept under. */
  source: v.nullable(v.string()),
  status: v.picklist(["active", "awaiting-approval", "finished", "ruined", "cancelled"]),
  subject: v.nullable(v.custom<Subject>((subject) => v.is(AnyValues, subject))),
  /** The job fields that were set by a blueprint or by hand. */
  given: AnyValues,
  /** By UUID, the crafter numbers that it began with and no GM had confirmed. */
  numbers: AnyValues,
  job: v.custom<Job>((job) => v.is(v.object({ ruleset: v.string(), coin: v.pipe(v.number(), v.minValue(1e-9)) }), job)),
  settings: AnyValues,
  /** Null until it starts. */
  state: AnyJson,
  /** Those beside the lead. One who is `gone` could not be spared, so the lead rolls in their place. */
  crew: v.array(Member),
  /** Those asked to join after the start, who have not yet agreed. */
  invited: v.array(Member),
  /** What is worked on: an item, or an actor such as a ship. `actor` is null for the lead. */
  target: v.nullable(
    v.object({
      actor: v.nullable(v.string()),
      item: v.nullable(Id),
      name: v.string(),
      condition: v.nullable(AnyValues),
    }),
  ),
  /** The UUIDs of the items that the lead's player picked to be used up. */
  use: v.optional(v.array(v.string()), []),
  /** The players' items that the GM confirms by agreeing to the start. */
  doubted: v.optional(v.array(Seen), []),
  /** Whether "Always allow" would spare the GM any of its requests. */
  allowable: v.optional(v.boolean(), false),
  /** What it makes or mends was unidentified at the start. */
  unidentified: v.optional(v.boolean()),
  /** A check was rolled blind, and what comes of it may lie ahead. */
  rolledBlind: v.optional(v.boolean()),
  /** What its lead's player saw it would take. Null when the GM has changed their choices, so they are asked again. */
  agreed: v.optional(v.nullable(Terms), {}),
  buyMissing: v.boolean(),
  fromStash: v.boolean(),
  toStash: v.boolean(),
  held: v.array(Lot),
  /** Goes up with every step. `opened` says at which turn each open ask arose, which makes its token unique. */
  turn: Count,
  opened: v.record(v.string(), Count),
  /** What the GM is asked to agree to: the start, or later the job fields in `asked`. */
  requests: v.array(Words),
  asked: AnyValues,
  pending: v.nullable(
    v.object({
      results: v.array(Result),
      /** The players who may see the results; null for a public roll. */
      viewers: v.nullable(v.array(v.string())),
      bookings: v.array(Booking),
      banked: Count,
    }),
  ),
  tally: v.object({ checks: Count, minutes: Amount, lost: Count, returned: Count, paid: Count }),
  /** Minutes worked and units left, for the chart. */
  trail: v.array(v.tuple([v.number(), v.number()])),
  /** Its place in the lead's queue for downtime, and how far into the granted time its work has come. */
  queued: v.nullable(Count),
  reached: v.nullable(v.object({ grant: Id, tick: Count })),
  /** Minutes of granted time already put towards the next check. */
  banked: Count,
});

export type Project = v.InferOutput<typeof Project>;
export type Result = v.InferOutput<typeof Result>;

const readings = new Map<unknown, Reading<Project>>();

function parse(raw: unknown): Reading<Project> {
  const reading = readStored("projects", Project, raw);
  const ruleset = reading.value && findRuleset(reading.value.job.ruleset);
  if (!reading.value || !ruleset || !isOpen(reading.value)) return reading;
  const { state, job, settings, status } = reading.value;
  const sound = state === null ? status !== "active" : ruleset.readState(state) !== undefined;
  return sound && ruleset.quote(job, settings).ok ? reading : { fault: "damaged" };
}

/** Readings are shared, so a project is copied before it is changed. */
function read(raw: unknown): Reading<Project> {
  if (readings.size > 300) readings.clear();
  const reading = readings.get(raw) ?? parse(raw);
  readings.set(raw, reading);
  return reading;
}

export function projectReadings(actor: ActorData): { id: string; project?: Project; fault?: Text }[] {
  // A system copies an actor's flags to its passing shape, and a project lives once.
  if (actor.trueForm) return [];
  return flagEntries(actor.source, "projects").flatMap(([id, raw]) => {
    const { value: project, fault } = read(raw);
    const what = text("stored.project", { id, name: actor.name });
    if (!project || project.id !== id) return { id, fault: text(`stored.${fault ?? "damaged"}`, { what }) };
    if (inherited(actor.uuid, project.home)) return [];
    const { ruleset } = project.job;
    return findRuleset(ruleset) ? { id, project } : { id, fault: text("workshop.noRuleset", { id: ruleset }) };
  });
}

/** Oldest first. */
export function projectsOf(actor: ActorData): Project[] {
  return projectReadings(actor)
    .flatMap(({ project }) => project ?? [])
    .sort((a, b) => a.number - b.number);
}

export function isOpen({ status }: Project): boolean {
  return status === "active" || status === "awaiting-approval";
}

export function asksOf({ state, job, settings, status }: Project): Ask[] {
  return status === "active" ? rulesetOf(job.ruleset).asks(state, job, settings) : [];
}

/** Names one ask at one moment. Once it is answered, the same token finds nothing. */
export function tokenOf(project: Project, ask: Ask): string {
  return `${ask.id}@${project.opened[ask.id] ?? 0}`;
}
