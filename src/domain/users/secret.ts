import { isRecord } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";

// Who may see this? Words that not everyone may read carry their readers with them, wherever they are then shown.

export type Viewer = Pick<UserData, "id" | "isGM">;

/** As a plain `Text` it is what anyone may read. The GMs, and the players in `readers`, read `words` in its place. */
type Secret = Text & { secret: { readers: string[]; words: Text } };

/** Stands for any player who is named nowhere. */
export const STRANGER: Viewer = { id: "", isGM: false };

function asText(value: Value): Text {
  return typeof value === "object" && "key" in value ? value : text("plain", { text: value });
}

export function isSecret(value: unknown): value is Secret {
  return isRecord(value) && isRecord(value.secret) && Array.isArray(value.secret.readers);
}

/** With nothing `instead`, the others find it left out of its list. */
export function secret(words: Value, readers: string[], instead: Value = ""): Text {
  const kept: Secret = { ...text("plain", { text: instead }), secret: { readers, words: asText(words) } };
  return kept;
}

export function playersWho({ world }: Env, test: (user: UserData) => boolean): string[] {
  return world.users().flatMap((user) => (!user.isGM && test(user) ? user.id : []));
}

/** The words for the players who pass the test. They are no secret when all do. */
export function onlyFor<Words extends Value>(
  env: Env,
  mayRead: (user: UserData) => boolean,
  words: Words,
  instead?: Value,
): Words | Text {
  const isKept = playersWho(env, (user) => !mayRead(user)).length > 0;
  return isKept ? secret(words, playersWho(env, mayRead), instead) : words;
}

export function mayRead({ secret: { readers } }: Secret, { id, isGM }: Viewer): boolean {
  return isGM || readers.includes(id);
}

function read(value: unknown, viewers: Viewer[]): unknown {
  if (isSecret(value)) {
    const isOpen = viewers.every((viewer) => mayRead(value, viewer));
    const shown = isOpen ? value.secret.words : value.values?.text;
    return shown ? read(asText(shown), viewers) : undefined;
  }
  if (Array.isArray(value)) return value.map((entry) => read(entry, viewers)).filter((entry) => entry !== undefined);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, read(entry, viewers)]));
}

/** A copy of any words, list or card, with only what every one of the viewers may read. */
export function readBy<T extends object>(value: T, ...viewers: Viewer[]): T {
  return read(value, viewers) as T;
}
