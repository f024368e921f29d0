interface FoundryUser {
  can(permission: "SETTINGS_MODIFY"): boolean;
}
