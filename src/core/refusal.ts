import { text, type Text, type Value } from "./text";

/** Thrown when something cannot be done. Nothing has changed, and `reasons` names every cause. */
export class Refused extends Error {
  constructor(readonly reasons: Text[]) {
    super(reasons.map((reason) => reason.key).join(", "));
  }
}

export function refuse(key: string, values?: Record<string, Value>): never {
  throw new Refused([text(key, values)]);
}
