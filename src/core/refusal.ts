import { text, type Text, type Value } from "./text";

/**
 * The causes that a caller acts on. Nothing branches on a language key.
 * - `stale`: what was clicked has been answered already.
 * - `needs-gm`, `needs-settings`: no GM is online, or none who may write world settings.
 * - `no-answer`: the order may still go through, and sending it again is safe.
 * - `may-overrule`: the GM who asked can waive the other reasons.
 * - `no-downtime`: a player can ask the GM for some.
 */
const CODED = {
  "no-downtime": "downtime.noTime",
  stale: "project.stale",
  "needs-gm": "ledger.needsGM",
  "needs-settings": "ledger.needsSettings",
  "no-answer": "workshop.noAnswer",
  "may-overrule": "workshop.mayOverrule",
};

export type ReasonCode = keyof typeof CODED;

/** Why something cannot be done. A ruleset may give its reasons codes of its own. */
export type Reason = Text & { code?: string };

/** A value, or why there is none. */
export type Result<T> = { ok: true; value: T } | { ok: false; reason: Reason };

export function succeeded<T>(value: T): Result<T> {
  return { ok: true, value };
}

export function failed(key: string, values?: Record<string, Value>): Result<never> {
  return { ok: false, reason: text(key, values) };
}

export function reasonFor(code: ReasonCode): Reason {
  return { ...text(CODED[code]), code };
}

/** Thrown when something cannot be done. Nothing has changed, and `reasons` names every cause. */
export class Refused extends Error {
  constructor(readonly reasons: Reason[]) {
    super(reasons.map((reason) => reason.key).join(", "));
  }

  has(code: ReasonCode): boolean {
    return this.reasons.some((reason) => reason.code === code);
  }
}

export function refuse(key: string, values?: Record<string, Value>): never {
  throw new Refused([text(key, values)]);
}

export function refuseAs(code: ReasonCode): never {
  throw new Refused([reasonFor(code)]);
}

export function valueOf<T>(result: Result<T>): T {
  if (!result.ok) throw new Refused([result.reason]);
  return result.value;
}

/** Why something would be refused; empty when it would not. */
export function reasonsAgainst(attempt: () => unknown): Reason[] {
  try {
    attempt();
    return [];
  } catch (error) {
    if (error instanceof Refused) return error.reasons;
    throw error;
  }
}
