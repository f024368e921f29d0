import * as v from "valibot";
import { isRecord } from "../../core/json";
import { stringAt } from "../../core/paths";
import { recordKind, type Migration } from "../../core/records";
import { Amount, AnyJson, AnyValues, Count, Id, wholeFrom, Words } from "../../core/schemas";
import type { Job, Subject } from "../../rules/contract/ruleset";
import { MOST_DAYS } from "../../rules/kit/days";
import { Booking } from "./calendar";
import { Lot } from "./material";
import { ShownPrice } from "./shown-price";
import { Seen } from "./verification";
import { Work } from "./work";

/** A check that was rolled or entered, and waits for the GM. */
const RolledCheck = v.object({
  ask: v.string(),
  who: Count,
  outcome: v.object({ id: v.string(), value: v.optional(v.number()) }),
  /** Null when only the outcome was entered. */
  total: v.nullable(v.number()),
  dice: v.array(v.number()),
  entered: v.boolean(),
});

const Member = v.object({ uuid: v.string(), name: v.string(), role: v.string(), gone: v.optional(v.boolean()) });

/** The figures of the quote that was accepted. They hold even if a later release would work out others, or refuse. */
const AcceptedQuote = v.object({
  materials: Amount,
  needs: v.union([v.literal("coins"), v.object({ kind: v.string(), grade: Count })]),
  fees: Amount,
  duration: v.object({ value: Amount, unit: v.picklist(["minutes", "hours", "days", "weeks"]) }),
  checks: Amount,
  difficulty: v.number(),
  difficultyLabel: Words,
  quantity: v.pipe(Count, v.maxValue(1_000_000)),
});

const WaitingChecks = v.object({
  results: v.array(RolledCheck),
  /** The players who may see the results; null for a public roll. */
  viewers: v.nullable(v.array(v.string())),
  bookings: v.array(Booking),
  banked: Count,
});

const IN_EVERY_PHASE = {
  id: Id,
  /** The actor that it was stored on, which an unlinked token's may not be. */
  home: v.string(),
  /** Its place among the actor's projects. */
  number: Count,
  name: v.string(),
  img: v.string(),
  /** The key of the product's blueprint, which grants about it are kept under. */
  source: v.nullable(v.string()),
  /** The job fields that were set by a blueprint or by hand. */
  given: AnyValues,
  job: v.custom<Job>((job) => v.is(v.object({ ruleset: v.string(), coin: v.pipe(v.number(), v.minValue(1e-9)) }), job)),
  /** Those beside the lead. One who is `gone` could not be spared, so the lead rolls in their place. */
  crew: v.array(Member),
  /** What is worked on: an item, or an actor such as a ship. `actor` is null for the lead. */
  target: v.nullable(
    v.object({
      actor: v.nullable(v.string()),
      item: v.nullable(Id),
      name: v.string(),
      condition: v.nullable(AnyValues),
      figures: v.optional(v.string()),
    }),
  ),
  /** What it makes or mends was unidentified at the start. */
  unidentified: v.optional(v.boolean()),
  work: Work,
  /** Goes up with every step. */
  turn: Count,
  /** The latest turns whose rolls were rejected or withdrawn, so that their cards can say so. */
  voidTurns: v.optional(v.array(Count)),
  tally: v.object({ checks: Count, minutes: Amount, lost: Count, returned: Count, paid: Count }),
};

const WHILE_OPEN = {
  ...IN_EVERY_PHASE,
  subject: v.nullable(v.custom<Subject>((subject) => v.is(AnyValues, subject))),
  /** By UUID, the crafter numbers that it began with and no GM had confirmed. */
  numbers: AnyValues,
  settings: AnyValues,
  /** The version of its ruleset that wrote `job`, `settings` and `state`. */
  rulesVersion: v.optional(Count, 1),
  /** Version 1 kept none. */
  quote: v.optional(AcceptedQuote),
  buyMissing: v.boolean(),
  fromStash: v.boolean(),
  toStash: v.boolean(),
  /** What the GM is asked to agree to: the start, or later the job fields in `asked`. */
  requests: v.array(Words),
  /** The place that it was given in the lead's queue for downtime. With none, it follows those that have one. */
  queued: v.nullable(Count),
  /** Shared by the steps of a chain. */
  chain: v.optional(Id),
  /** It is kept out of the queue. */
  setAside: v.optional(v.boolean()),
};

const ONCE_STARTED = {
  ...WHILE_OPEN,
  state: AnyJson,
  held: v.array(Lot),
  /** Those asked to join after the start, who have not yet agreed. */
  invited: v.array(Member),
  asked: AnyValues,
  /** The turn at which each open ask arose, which makes its token unique. */
  opened: v.record(v.string(), Count),
  /** Its latest check was a critical success. */
  critical: v.optional(v.boolean()),
  /** A check was rolled blind, and what comes of it may lie ahead. */
  rolledBlind: v.optional(v.boolean()),
  /** Minutes worked and units left, for the chart. */
  trail: v.array(v.tuple([v.number(), v.number()])),
  /** How far into the granted time its work has come. */
  reached: v.nullable(v.object({ grant: Id, tick: Count })),
  /** Minutes of granted time already put towards the next check. */
  banked: Count,
  /** The days of downtime that its player has asked the GM for. */
  daysAsked: v.optional(wholeFrom(1, MOST_DAYS)),
  /** The wages and fees, in all and in the job's coins, that a queue may pay where that is more than was quoted. */
  feesAgreed: v.optional(Count),
};

/** It holds nothing yet, and waits for the GM, for those asked to help, or for its lead. */
const ProposedProject = v.object({
  phase: v.literal("proposed"),
  ...WHILE_OPEN,
  /** The UUIDs of the items that the lead's player picked to be used up. */
  use: v.optional(v.array(v.string()), []),
  /** What the earlier steps of its chain made, as they made it. */
  passed: v.optional(v.array(Seen)),
  /** The players' items that the GM confirms by agreeing to the start. */
  doubted: v.optional(v.array(Seen), []),
  /** Whether "Always allow" would spare the GM any of its requests. */
  allowable: v.optional(v.boolean(), false),
  /** What its lead's player saw it would take. Null when the GM has changed their choices, so they are asked again. */
  agreed: v.optional(v.nullable(ShownPrice), {}),
});

const ActiveProject = v.object({ phase: v.literal("active"), ...ONCE_STARTED });

/** Checks have been rolled, and take effect when the GM approves them. */
const AwaitingProject = v.object({ phase: v.literal("awaiting-approval"), ...ONCE_STARTED, pending: WaitingChecks });

const ENDINGS = ["finished", "ruined", "cancelled"] as const;

export const EndedProject = v.object({
  phase: v.literal("ended"),
  ...IN_EVERY_PHASE,
  ending: v.picklist(ENDINGS),
  /** Set when the GM rejected its start: their reason, which may be blank. */
  rejection: v.optional(v.string()),
});

export type AcceptedQuote = v.InferOutput<typeof AcceptedQuote>;
export type WaitingChecks = v.InferOutput<typeof WaitingChecks>;
export type Member = v.InferOutput<typeof Member>;
export type RolledCheck = v.InferOutput<typeof RolledCheck>;

export type ProposedProject = v.InferOutput<typeof ProposedProject>;
export type ActiveProject = v.InferOutput<typeof ActiveProject>;
export type AwaitingProject = v.InferOutput<typeof AwaitingProject>;
export type EndedProject = v.InferOutput<typeof EndedProject>;
export type StartedProject = ActiveProject | AwaitingProject;
export type OpenProject = ProposedProject | StartedProject;
export type Project = OpenProject | EndedProject;

/** Version 1 had the fields of every phase at once, and a status. It queued only the projects that had a place. */
const intoPhase: Migration = ({ status, ...stored }) => {
  const project: typeof stored = { ...stored, setAside: stored.queued === null };
  if (ENDINGS.some((ending) => ending === status)) return { ...project, phase: "ended", ending: status };
  if (project.state === null) return { ...project, phase: "proposed" };
  return { ...project, phase: project.pending ? "awaiting-approval" : "active" };
};

/** Version 2 told the kinds of work apart by optional fields, and dropped a commission's once it had ended. */
const intoKind: Migration = ({ gathering, commission, ...project }) => {
  if (isRecord(gathering)) return { ...project, work: { kind: "gather", ...gathering } };
  if (stringAt(project, "job.ruleset") === "commission")
    return { ...project, work: { kind: "commission", artisan: "", name: "", ruleset: "", ...(commission as object) } };
  const isReworking = ["repair", "improve"].includes(stringAt(project, "job.task") ?? "");
  return { ...project, work: { kind: isReworking ? "repair" : "craft" } };
};

export const projectRecord = recordKind(
  v.variant("phase", [ProposedProject, ActiveProject, AwaitingProject, EndedProject]),
  intoPhase,
  intoKind,
);

export function isOpen(project: Project): project is OpenProject {
  return project.phase !== "ended";
}

export function isStarted(project: Project): project is StartedProject {
  return project.phase === "active" || project.phase === "awaiting-approval";
}
