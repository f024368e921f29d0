// What the module uses of Foundry v14, which fvtt-types does not declare yet.

import type {} from "fvtt-types";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "core.messageMode": string;
  }
}

declare global {
  /** As a value in an update, it deletes the key. */
  const _del: unknown;
  /** As a value in an update, it replaces an object whole. */
  function _replace(value: unknown): unknown;
}
