import * as v from "valibot";
import { recordKind, renaming } from "../../core/records";
import { AnyJson, AnyValues, Count, Id, Words } from "../../core/schemas";
import type { Value } from "../../core/text";

const Tone = v.picklist(["great", "good", "bad", "awful"]);

export const CardRoll = v.object({
  label: Words,
  formula: v.string(),
  /** Null for an outcome that was entered. */
  total: v.nullable(v.number()),
  dice: v.array(v.number()),
  against: v.nullable(v.number()),
  /** Which side of `against` passes. Version 1 did not say. */
  passes: v.optional(v.picklist(["under", "over"])),
  /** By how much it passed; below 0, by how much it failed. */
  margin: v.nullable(v.number()),
  outcome: Words,
  tone: Tone,
  /** A draw or a count, which is never shown large. */
  minor: v.optional(v.boolean()),
  /** Of a team's rolls, the one that the card leads with. */
  decisive: v.optional(v.boolean()),
});

/** What a chat card shows. It only points at things: its buttons are drawn from the world as it is now. */
export const Card = v.object({
  actor: v.nullable(v.string()),
  /** It tells of the whole party. Its actor does not speak it, and is only where its step can be undone. */
  party: v.optional(v.boolean()),
  /** On a card with a picture, its `name` is that of the thing pictured. */
  title: Words,
  img: v.optional(v.string()),
  /** The UUID of the item pictured. */
  link: v.optional(v.string()),
  /** A "reward" shows its item large and folds its rolls away. A "verdict" says how a gear check went. */
  layout: v.optional(v.picklist(["reward", "verdict"])),
  quality: v.optional(v.object({ label: Words, tone: Tone })),
  lines: v.array(Words),
  /** A few short figures, such as time and cost, under which the bookkeeping is folded. */
  facts: v.optional(v.array(v.custom<Value>((fact) => fact !== null))),
  rolls: v.optional(v.array(CardRoll), []),
  /** The step in the history that it reports. */
  step: v.optional(Id),
  projects: v.optional(v.array(v.object({ actor: v.string(), id: Id, turn: Count })), []),
  /** The owed check that it asks for, or answers. A later card of the same check takes its place in the log. */
  prompt: v.optional(Id),
  /** An item of the actor's whose salvage may wait for the GM. */
  salvage: v.optional(Id),
  /** An item of the actor's that may call for an action or a repair. */
  item: v.optional(Id),
  /** A check ("wear") or a "reaction" that the actor's owner may take up. */
  offer: v.optional(v.object({ kind: v.string(), input: AnyValues })),
  /** For one blow to many: on each actor, the check that is owed, or what came of it and the item that failed. */
  checks: v.optional(
    v.array(v.object({ actor: v.string(), owed: v.optional(Id), failed: v.optional(Id), told: v.optional(Words) })),
  ),
  /** The characters whose players are asked to plan their downtime. */
  plan: v.optional(v.array(v.string())),
  /** A transaction may be waiting for the GM's answer. */
  question: v.optional(v.boolean()),
  /** A player's client had to post it for others, so it is drawn only for those that it is whispered to. */
  sealed: v.optional(v.boolean()),
});

export const Posting = v.object({
  card: Card,
  author: v.string(),
  whisper: v.array(v.string()),
  blind: v.boolean(),
  /** The host's own records of the rolls. */
  records: v.array(AnyJson),
});

export type Tone = v.InferOutput<typeof Tone>;
export type CardRoll = v.InferOutput<typeof CardRoll>;
export type Card = v.InferOutput<typeof Card>;
export type CardInput = v.InferInput<typeof Card>;
export type Posting = v.InferOutput<typeof Posting>;

export const storedCard = recordKind(Card, renaming("halt", "question"));
