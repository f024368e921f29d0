/** An assistant GM can be denied the permission to change world settings, and the server enforces it. */
export function mayWriteSettings(user: FoundryUser): boolean {
  return user.isGM && user.can("SETTINGS_MODIFY");
}
