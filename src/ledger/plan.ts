import type { Json, Text } from "../rules/text";

/** One field of a document. A path is dotted, and users' text is never part of one. */
export type Edit =
  /** An amount, as a difference. It may not take the number below 0; an absent number is 0. */
  | { path: string; by: number }
  /** A value replaced whole. Null stands for absent. */
  | { path: string; from: Json; to: Json };

/** An Item as it is stored. */
export type ItemSource = { _id: string; name: string; type: string } & { [key: string]: Json };

/** `actor` is the UUID of the actor that is, or holds, the document; null for a world Item. `name` is for messages. */
export type Change =
  | { kind: "update"; actor: string | null; uuid: string; name: string; edits: Edit[] }
  | { kind: "create"; actor: string | null; items: ItemSource[] }
  /** `expect` lists the fields that must still be as planned, such as the quantity. */
  | { kind: "delete"; actor: string; item: ItemSource; expect: { path: string; value: Json }[] }
  /** Entries of a world setting that holds a JSON object. Null stands for absent. */
  | { kind: "setting"; name: string; entries: { key: string; from: Json; to: Json }[] }
  | { kind: "clock"; seconds: number };

/** Something to show once the plan is done. The ledger keeps it with the plan and passes it on unread. */
export type Notice = { id: string; body: Json };

export interface Plan {
  /** What the audit trail says. */
  summary: Text;
  /** At most one update for each document. A plan with no changes writes nothing. */
  changes: Change[];
  notices: Notice[];
  /** The answer to the sender. Small. */
  result: Json;
  /** False for configuration, which is neither listed in the history nor taken back. */
  undoable: boolean;
}
