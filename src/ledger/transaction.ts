import * as v from "valibot";
import { CAN_STACK, MODULE_ID, PRESERVE_GEAR } from "../core/flags";
import type { ItemSource } from "../core/item-source";
import { AnyJson, AnyValues, Id, Words } from "../core/schemas";

export const StoredItem = v.custom<ItemSource>((item) =>
  v.is(v.object({ _id: Id, name: v.string(), type: v.string() }), item),
);

// Ownership, tokens and embedded collections are out of an update's reach, even of a forged one.
const OPEN_FIELDS = new RegExp(`^(system|flags\\.${MODULE_ID})(\\.(?![-=]=)[^.]+)+$`);
const SINGLE_FIELDS = ["name", "_stats.compendiumSource", CAN_STACK, PRESERVE_GEAR];

function isWritable(path: string): boolean {
  return OPEN_FIELDS.test(path) || SINGLE_FIELDS.includes(path);
}

/** Null takes these away, where it would be stored in any other field: flags, and the entries of a map of activities. */
export function isRemovable(path: string): boolean {
  return /^(flags\.|system\.activities\.[^.]+$)/.test(path);
}

const Path = v.pipe(v.string(), v.check(isWritable));

const Edit = v.union([
  // An amount, as a difference. It may not take the number below 0; an absent number is 0.
  v.object({ path: Path, by: v.pipe(v.number(), v.finite()) }),
  // A value replaced whole. Null stands for absent.
  v.object({ path: Path, from: AnyJson, to: AnyJson }),
]);

/** The UUID of the actor that is, or holds, the document; null for a world Item. */
const Holder = v.nullable(v.string());

/** What messages call the items, where their own names are not for everyone. */
const Alias = v.optional(v.string());

const Change = v.union([
  // `item` is null for the actor itself. `name` is for messages.
  v.object({ kind: v.literal("update"), actor: Holder, item: v.nullable(Id), name: v.string(), edits: v.array(Edit) }),
  // `watch` lists the fields, such as the quantity, that must be unchanged for the item to be taken away again.
  // When an `optional` create is refused, the GM is told and the rest goes on.
  v.object({
    kind: v.literal("create"),
    actor: Holder,
    items: v.array(StoredItem),
    watch: v.array(v.string()),
    optional: v.optional(v.boolean()),
    name: Alias,
  }),
  v.object({ kind: v.literal("delete"), actor: Holder, item: StoredItem, watch: v.array(v.string()), name: Alias }),
  // An Active Effect on an item, replaced whole. Null stands for absent. With no `id`, it is the module's own.
  v.object({
    kind: v.literal("effect"),
    actor: Holder,
    item: Id,
    id: v.optional(Id),
    name: v.string(),
    from: v.nullable(AnyValues),
    to: v.nullable(AnyValues),
  }),
  // Entries of a world setting that holds a JSON object.
  v.object({
    kind: v.literal("setting"),
    name: v.string(),
    entries: v.array(v.object({ key: v.string(), from: AnyJson, to: AnyJson })),
  }),
  v.object({ kind: v.literal("clock"), seconds: v.number() }),
]);

export const Changes = v.array(Change);

export const Transaction = v.object({
  /** What the audit trail says. */
  summary: Words,
  /** Kept in the history beside the summary, for whoever shows it. Small. */
  details: v.optional(AnyJson),
  /** At most one update for each document. */
  changes: Changes,
  /** Shown once the changes are made, each under its id so that recovery never shows one twice. */
  notices: v.array(v.object({ id: Id, body: AnyJson })),
  /** Passed on once the transaction is done. */
  events: v.array(AnyJson),
  /** The answer to the sender. Small. */
  result: AnyJson,
  /** False for what is neither listed in the history nor taken back, such as configuration. */
  undoable: v.boolean(),
  /** The step in the history that this transaction takes back. */
  undoes: v.optional(Id),
});

export type Edit = v.InferOutput<typeof Edit>;
export type Change = v.InferOutput<typeof Change>;
export type Transaction = v.InferOutput<typeof Transaction>;

/** Stands, beside actors' UUIDs, for settings, world Items and the clock. */
export const WORLD = "world";

export function siteOf(change: Change): string {
  return ("actor" in change && change.actor) || WORLD;
}

/** What must be claimed for the changes. Reaching past one actor takes the world, where the record then goes. */
export function scopeOf(home: string, changes: Change[]): string[] {
  const scope = new Set([home, ...changes.map(siteOf)]);
  if (scope.size > 1) scope.add(WORLD);
  return [...scope];
}
