import { dataAt, getProperty, numberAt, type Source } from "./data";

export const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 } as const;
export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 } as const;

export const isGM = (user: Source): boolean => numberAt(user, "role") >= ROLES.ASSISTANT;

const ASSISTANT_AND_GM = [ROLES.ASSISTANT, ROLES.GAMEMASTER];

/** The roles that have each permission until the setting `core.permissions` says otherwise. */
export const PERMISSIONS = {
  ACTOR_CREATE: ASSISTANT_AND_GM,
  ITEM_CREATE: ASSISTANT_AND_GM,
  TOKEN_CREATE: ASSISTANT_AND_GM,
  TOKEN_DELETE: ASSISTANT_AND_GM,
  SETTINGS_MODIFY: ASSISTANT_AND_GM,
};

export type Permission = keyof typeof PERMISSIONS;

/** `granted` is the setting. Nothing can be denied to a full GM. */
export function hasPermission(user: Source, permission: Permission, granted: unknown): boolean {
  if (!Object.hasOwn(PERMISSIONS, permission)) throw new Error(`The stand-in host has no permission ${permission}.`);
  const roles = (getProperty(granted, permission) ?? PERMISSIONS[permission]) as unknown[];
  return user.role === ROLES.GAMEMASTER || roles.includes(user.role);
}

/** For an embedded item, pass its actor. */
export function levelOf(user: Source, document: Source): number {
  if (isGM(user) || document.author === user._id || document._id === user._id) return LEVELS.OWNER;
  const ownership = dataAt(document, "ownership");
  return Number(ownership[user._id] ?? ownership.default ?? LEVELS.NONE);
}
