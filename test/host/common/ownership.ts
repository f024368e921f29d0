import { dataAt, numberAt, type Source } from "./data";

export const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 } as const;
export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 } as const;

export const isGM = (user: Source): boolean => numberAt(user, "role") >= ROLES.ASSISTANT;

/** For an embedded item, pass its actor. */
export function levelOf(user: Source, document: Source): number {
  if (isGM(user) || document.author === user._id || document._id === user._id) return LEVELS.OWNER;
  const ownership = dataAt(document, "ownership");
  return Number(ownership[user._id] ?? ownership.default ?? LEVELS.NONE);
}
